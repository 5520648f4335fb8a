"""Reading the `give` that is not of cards."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.gifts.rules import Gift
from rollbook.domain.features.lists.rules import GEAR, LISTED
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.state import AnyTable, Character


def read_gift(reader: Reader[Any], giver: Character, to: Character, *, has_cards: bool) -> Gift | None:
    """`5 gold`, or a piece of gear. Anything else is left to be cards, at a table that has any."""
    words = [word.text for word in reader.words]
    item, stat = tidy_name(" ".join(words)), fold(" ".join(words[1:]))
    stat = reader.own_stats.get(stat, stat)
    gear = next((each for each in LISTED.of(giver).get(GEAR, ()) if fold(each) == fold(item)), None)
    if gear:
        gift = Gift(giver.id, to.id, gear)
    elif stat and WHOLE.fullmatch(words[0]) and (stat in giver.stats or not has_cards):
        gift = Gift(giver.id, to.id, stat, whole(words[0], tr("The amount")))
    elif item and not has_cards:
        gift = Gift(giver.id, to.id, item)
    else:
        return None
    reader.words = []
    return gift


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    return [item for each in table.cast.values() for item in LISTED.of(each).get(GEAR, ())] if verb == "give" else ()


LANGUAGE: Language[Any] = Language(completions=_completions)

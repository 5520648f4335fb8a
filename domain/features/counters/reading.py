"""Reading `spend` and `rest`."""

from collections.abc import Iterable, Sequence
from typing import Any

from rollbook.domain.features.counters.rules import Rest, Spend
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.language.settings import only_begins
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader, spread_range
from rollbook.domain.table.commands import Command
from rollbook.domain.table.state import AnyTable, Character


def _counters(cast: Iterable[Character]) -> dict[str, str]:
    """By folded name."""
    return {key: stat.name for each in cast for key, stat in each.stats.items() if stat.maximum is not None}


def _counter(reader: Reader[Any], cast: Sequence[Character]) -> str:
    """A word that names no counter is left for the table to refuse."""
    word = reader.take(tr("a counter"))
    key, counters = reader.own_stats.get(fold(word), fold(word)), _counters(cast)
    if key in counters or any(key in each.stats for each in cast):
        return counters.get(key, word)
    if name := match(word, counters):
        raise only_begins(word, name)
    return word


def read_spend(reader: Reader[Any]) -> Command:
    character = reader.table.sheet(reader.who().id)
    if WHOLE.fullmatch(reader.peek()):
        reader.misuse(tr("The counter comes before the number"))
    if reader and reader.named_exactly(reader.words[0].text) and match(reader.peek(), _counters([character])) is None:
        raise Refusal(tr("spend takes one name. Give each their own line, or type: set WHO... COUNTER-=N"))
    return Spend(character.id, _counter(reader, [character]), reader.number(tr("the amount")) if reader else 1)


def read_rest(reader: Reader[Any]) -> Command:
    counters = _counters(reader.table.cast.values())

    def ends_the_names(word: str) -> bool:
        """A counter's exact name beats the start of someone's."""
        if word in counters:
            return True
        return not (word == "party" or spread_range(word) or any(fold(name).startswith(word) for name in reader.names))

    # Where a counter and someone share a name, the last word can only be the counter.
    last = [reader.words.pop()] if len(reader.words) > 1 and fold(reader.words[-1].text) in counters else []
    who = reader.several(ends_the_names)
    reader.words += last
    cast = [reader.table.sheet(each) for each in who]
    if not reader and (theirs := _counters(cast)):
        raise Refusal(tr("Say which counters to fill. {choices}", choices=suggestion("", theirs.values())))
    names = [_counter(reader, cast) for _ in range(len(reader.words) or 1)]
    return Rest(who, tuple({fold(name): name for name in names}.values()))


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    return _counters(table.cast.values()).values() if verb in ("spend", "rest") else ()


LANGUAGE: Language[Any] = Language(verbs={"spend": read_spend, "rest": read_rest}, completions=_completions)

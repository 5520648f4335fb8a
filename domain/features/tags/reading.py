"""Reading `tag` and `untag`."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.tags.holding import Release
from rollbook.domain.features.tags.rules import ClearTag, SetTag
from rollbook.domain.features.tags.state import TAGS
from rollbook.domain.features.tags.words import read_lasting
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, nearly_spells
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader, spread_range
from rollbook.domain.syntax.words import is_option
from rollbook.domain.table.commands import Command
from rollbook.domain.table.effects import is_effect
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.state import AnyTable


def _names_and_tag(reader: Reader[Any]) -> tuple[tuple[int, ...], str]:
    """The tag is the last word, so it may begin as someone's name does."""
    if len(reader.words) < 2 or is_option(reader.words[-1]):
        reader.misuse(tr("{verb} needs a name and then a word", verb=reader.line.verb))
    word = reader.words.pop()
    for each in reader.words[1:]:
        if not (is_option(each) or spread_range(each.text) or _may_be_a_name(reader, each.text)):
            raise Refusal(
                tr(
                    '{word} is not a name. A line takes one tag; quote one with spaces, as in: tag Ana "on fire" 2',
                    word=short(each.text),
                )
            )
    return reader.several(), tidy_name(word.text)


def _may_be_a_name(reader: Reader[Any], word: str) -> bool:
    return (
        fold(word) == "party" or match(word, reader.names) is not None or nearly_spells(word, reader.names) is not None
    )


def read_tag(reader: Reader[Any]) -> Command:
    lasting = read_lasting(reader.words, 2)
    reader.words = list(lasting.rest)
    if "" in (lasting.until, lasting.held_by):
        reader.misuse(tr("until and held by need a name after them"))
    until, holder = (None if name is None else reader.find(name).id for name in (lasting.until, lasting.held_by))
    if (
        len(reader.words) > 1
        and not reader.words[-1].quoted
        and (WHOLE.fullmatch(last := reader.words[-1].text) or is_effect(last))
    ):
        reader.misuse(tr("{verb} needs a name and then a word", verb=reader.line.verb))
    if len(reader.words) > 1 and not reader.words[-1].quoted and reader.named_exactly(last := reader.words[-1].text):
        reader.misuse(tr("{word} is a name, and the tag must follow the names", word=short(last)))
    return SetTag(*_names_and_tag(reader), lasting.turns, until, holder, lasting.effects)


def read_untag(reader: Reader[Any]) -> Command:
    who, word = _names_and_tag(reader)
    known = {tag.name: key for each in who for key, tag in TAGS.of(reader.table.character(each)).items()}
    key = match(word, known)
    return ClearTag(who, next((name for name in known if known[name] == key), word))


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    if verb not in ("tag", "untag"):
        return ()
    return dict.fromkeys(tag.name for character in table.cast.values() for tag in TAGS.of(character).values())


LANGUAGE: Language[Any] = Language(
    verbs={"tag": read_tag, "untag": read_untag, "release": lambda reader: Release(reader.who().id)},
    completions=_completions,
)

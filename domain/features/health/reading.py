"""Reading `damage` and `heal`."""

import re
from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.health.rules import RollDamage, RollHealing, check_sheet_named
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.rolls import is_amount, read_expression
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command, Damage, Heal
from rollbook.domain.table.sheet import saved_roll
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Character
from rollbook.domain.table.versions import DEALERS_SINCE


class Blow(Value):
    """A `damage` or `heal` line, read as far as its amount."""

    who: tuple[int, ...]
    by: Character
    amount: int | str
    """A number, or an expression."""


def dealer(reader: Reader[Any], blow: Blow) -> int:
    """Of a plain number. Older rules have no place for one."""
    return blow.by.id if reader.table.rules_version >= DEALERS_SINCE else GM


def read_blow(reader: Reader[Any], what: str) -> Blow:
    reader.faces()
    by = _take_by(reader)
    who = reader.several(lambda word: _starts_amount(word) or _is_saved_roll(reader, word))
    reader.unquote()
    if not reader or (len(reader.words) == 1 and WHOLE.fullmatch(reader.peek())):
        return Blow(who, by, reader.number(what))
    first = reader.words[0]
    if _is_saved_roll(reader, first.text):
        reader.words[0] = replace(first, text=f"@{first.text}")
    text = read_expression(reader, by)
    check_sheet_named(text, by.id)
    return Blow(who, by, text)


def _starts_amount(word: str) -> bool:
    return is_amount(word) or re.match(r"[@({]|-?(?:d[%(]|df$|max\(|min\()", word) is not None


def _is_amount(reader: Reader[Any], word: str) -> bool:
    return _starts_amount(fold(word)) and not reader.named_exactly(word)


def _is_saved_roll(reader: Reader[Any], word: str) -> bool:
    """Perhaps with more after it, as in `axe+2`. Only as the last word does it beat the start of a name."""
    stem = re.split(r"[+*/]|-(?=[0-9@d])", word)[0]
    if any(fold(name).startswith(fold(word)) for name in reader.names) and fold(word) != fold(reader.words[-1].text):
        return False
    return any(saved_roll(character, stem) for character in reader.table.cast.values())


def _take_by(reader: Reader[Any]) -> Character:
    """`by WHO`, wherever it stands outside a label."""
    words = reader.words
    for at, word in enumerate(words[1:], 1):
        before = " ".join(each.text for each in words[:at])
        if word.quoted or fold(word.text) != "by" or before.count("[") > before.count("]"):
            continue
        if at + 1 == len(words) or _is_amount(reader, words[at + 1].text):
            reader.misuse(tr("by needs a name after it"))
        reader.words = [*words[:at], *words[at + 2 :]]
        return reader.find(words[at + 1].text)
    return THE_GM


def read_damage(reader: Reader[Any]) -> Command:
    blow = read_blow(reader, tr("the damage"))
    return (
        Damage(blow.who, blow.amount, dealer(reader, blow))
        if isinstance(blow.amount, int)
        else RollDamage(blow.who, blow.amount, blow.by.id)
    )


def read_heal(reader: Reader[Any]) -> Command:
    blow = read_blow(reader, tr("the healing"))
    if isinstance(blow.amount, int):
        return Heal(blow.who, blow.amount, dealer(reader, blow))
    return RollHealing(blow.who, blow.amount, blow.by.id)


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    if verb not in ("damage", "heal", "unset"):
        return ()
    return [saved.name for character in table.cast.values() for saved in character.rolls.values()]


def _after_word(table: AnyTable, verb: str, word: str) -> list[str] | None:
    is_dealer = word == "by" and verb in ("damage", "heal")
    return [each.name for each in table.known if not each.removed] if is_dealer else None


LANGUAGE: Language[Any] = Language(
    verbs={"damage": read_damage, "heal": read_heal}, completions=_completions, after_word=_after_word
)

"""Reading Athkri's lines."""

from collections.abc import Iterable
from typing import cast

from rollbook.domain.dice.expression import Dice, Number
from rollbook.domain.dice.parser import parse
from rollbook.domain.games.athkri.commands import Check, DrawDamage, JokerUse, Keep, PlayChip, SpendJoker
from rollbook.domain.games.athkri.state import AthkriState, AthkriTable
from rollbook.domain.language.play import read_grant
from rollbook.domain.language.reader import Reader
from rollbook.domain.language.rolls import is_amount, read_expression
from rollbook.domain.messages import short, tr
from rollbook.domain.numbers import WHOLE, whole
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import keyword
from rollbook.domain.table.commands import Command, Damage

_KEEPS = ("high", "low")
_USES = ("face", "succeed", "fail")


def _keep(word: str) -> Keep:
    return cast(Keep, keyword(word, _KEEPS, tr("a card to keep")))


def _open_check(reader: Reader[AthkriState]) -> int:
    if reader.table.game.check is None:
        raise Refusal(tr("No check is open. For one that was played on an earlier check, add --on N."))
    return reader.table.game.check.roll


def read_check(reader: Reader[AthkriState]) -> Command:
    reader.faces()
    side, own = reader.side(reader.who(), ["keep="])
    return Check(side, reader.target(), _keep(own["keep"]) if own else None, reader.line.secret)


def read_chip(reader: Reader[AthkriState]) -> Command:
    reader.faces()
    return PlayChip(reader.who().id, _open_check(reader), _keep(reader.take("")) if reader else None)


def read_joker(reader: Reader[AthkriState]) -> Command:
    who = reader.who().id
    use = cast(JokerUse, keyword(reader.take(tr("face, succeed or fail")), _USES, tr("a use for a Joker")))
    return SpendJoker(who, use, None if use == "face" else _open_check(reader))


def read_damage(reader: Reader[AthkriState]) -> Command:
    reader.faces()
    who = reader.several(is_amount)
    reader.unquote()
    if not reader or (len(reader.words) == 1 and WHOLE.fullmatch(reader.peek())):
        return Damage(who, reader.number(tr("the damage")))
    text = read_expression(reader)
    cards = bonus = 0
    for summand in parse(text).summands:
        match summand.factors:
            case [(_, Dice(count, 6) as dice)] if dice.is_plain and summand.sign == 1:
                cards += count
            case [(_, Number(int(number)))]:
                bonus += summand.sign * number
            case _:
                raise Refusal(
                    tr("Damage is a number, or d6 with a flat bonus such as 2d6+1, not {typed}.", typed=short(text))
                )
    return DrawDamage(who, cards, whole(str(bonus), tr("The bonus")))


def completions(table: AthkriTable, verb: str) -> Iterable[str]:
    return {"check": ("keep=high", "keep=low"), "chip": _KEEPS, "joker": _USES}.get(verb, ())


VERBS = {
    "check": read_check,
    "chip": read_chip,
    "joker": read_joker,
    "damage": read_damage,
    "grant": read_grant,
}

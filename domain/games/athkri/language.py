"""Reading Athkri's lines."""

from collections.abc import Iterable
from typing import cast

from rollbook.domain.chance.tally import total_of
from rollbook.domain.features.health.reading import dealer, read_blow
from rollbook.domain.games.athkri import spanish
from rollbook.domain.games.athkri.commands import Check, DrawDamage, DrawDamageBy, JokerUse, Keep, PlayChip, SpendJoker
from rollbook.domain.games.athkri.rules.blows import dice_in_text
from rollbook.domain.games.athkri.state import AthkriState, AthkriTable
from rollbook.domain.kernel.messages import alternatives, tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import keyword
from rollbook.domain.language.play import read_grant
from rollbook.domain.language.respelling import respell_next, respell_sides
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command, Damage
from rollbook.domain.table.state import GM, Character

_KEEPS = ("high", "low")
_USES = ("face", "succeed", "fail")


def _keep(word: str) -> Keep:
    return cast(Keep, spanish.KEEPS.english(word) or keyword(word, _KEEPS, tr("a card to keep")))


def _respell_cards(reader: Reader[AthkriState]) -> None:
    reader.typed = tuple(tuple(spanish.cards_in(group)) for group in reader.typed)


def _open_check(reader: Reader[AthkriState], player: Character, *, own: bool) -> int:
    """Among checks that are open together, a play that can be for the player's `own` is for no other."""
    checks = list(reader.table.game.checks.values())
    if not checks:
        raise Refusal(tr("No check is open. For one that was played on an earlier check, add --on N."))
    if reader.on is not None:
        return reader.on
    if checks[-1].together is None:
        return checks[-1].roll
    meant = [each.roll for each in checks if (each.side.who == player.id) == own]
    if meant and (own or len(meant) == 1):
        return meant[-1]
    choices = [f"--on {each.roll} ({reader.table.character(each.side.who).called})" for each in checks]
    raise Refusal(tr("Say which check that is played on: add {choices}.", choices=alternatives(choices)))


def read_check(reader: Reader[AthkriState]) -> Command:
    reader.faces()
    _respell_cards(reader)
    respell_sides(reader, spanish.KEYS, spanish.ON_A_SIDE)
    side, own = reader.side(reader.who(), ["keep="])
    return Check(side, reader.target(), _keep(own["keep"]) if own else None, reader.line.secret)


def read_chip(reader: Reader[AthkriState]) -> Command:
    reader.faces()
    _respell_cards(reader)
    payer = reader.who()
    respell_next(reader, spanish.KEEPS)
    check = _open_check(reader, payer, own=payer.id != GM)
    return PlayChip(payer.id, check, _keep(reader.take("")) if reader else None)


def read_joker(reader: Reader[AthkriState]) -> Command:
    who = reader.who()
    respell_next(reader, spanish.USES)
    use = cast(JokerUse, keyword(reader.take(tr("face, succeed or fail")), _USES, tr("a use for a Joker")))
    return SpendJoker(who.id, use, None if use == "face" else _open_check(reader, who, own=use == "succeed"))


def read_damage(reader: Reader[AthkriState]) -> Command:
    blow = read_blow(reader, tr("the damage"))
    _respell_cards(reader)
    if isinstance(blow.amount, int):
        return Damage(blow.who, blow.amount, dealer(reader, blow))
    if blow.by.id != GM:
        return DrawDamageBy(blow.who, blow.amount, blow.by.id)
    dice = dice_in_text(reader.table, blow.amount, blow.by)
    return DrawDamage(blow.who, dice.cards, whole(str(total_of(dice.added)), tr("The bonus")))


def completions(table: AthkriTable, verb: str) -> Iterable[str]:
    return {
        "check": ("keep=high", "keep=low", *spanish.ON_A_SIDE.offered()),
        "chip": (*_KEEPS, *spanish.KEEPS.offered()),
        "joker": (*_USES, *spanish.USES.offered()),
    }.get(verb, ())


VERBS = {
    "check": read_check,
    "chip": read_chip,
    "joker": read_joker,
    "damage": read_damage,
    "grant": read_grant,
}

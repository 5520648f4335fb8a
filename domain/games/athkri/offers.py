"""What a page offers for an Athkri character."""

from collections.abc import Iterator, Sequence

from rollbook.domain.games.athkri.events import CheckResolved
from rollbook.domain.games.athkri.phrases import stat_word
from rollbook.domain.games.athkri.rules.plays import chips, chips_on, luck
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.protocol.buttons import Form, Offer
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, Character


def offers(table: AthkriTable, character: Character) -> Iterator[Offer]:
    name = quote(character.name)
    yield from checks_on(character, [(stat_word(label), stat, value) for label, stat, value in own_stats(character)])
    yield Offer("check", tr("plain check"), f"check {name}")
    yield Offer("edge", tr("keep the high card"), "keep=high")
    yield Offer("edge", tr("keep the low card"), "keep=low")
    for check in {each.side.who: each for each in table.game.checks.values()}.values():
        yield from _plays(table, character, check)
    if character.id in table.game.holders:
        yield Offer("play", tr("Joker: add a face card"), f"joker {name} face")
    has_room = character.id == GM or chips(table, character.id) < luck(character)
    if chips_on(table) and has_room and (character.is_player or character.id == GM):
        yield Offer("gm", tr("Give a chip"), f"grant {name} 1")


def _plays(table: AthkriTable, character: Character, check: CheckResolved) -> Iterator[Offer]:
    """Each names its check, since another may be made before the line arrives."""
    name = quote(character.name)
    if check.settled or table.character(check.side.who).npc:
        return
    roller, on = table.cast[check.side.who], f"--on {check.roll}"
    can_pay = chips_on(table) and chips(table, character.id) > 0
    has_joker = character.id in table.game.holders
    if roller.id == character.id:
        if can_pay and not check.hand.advantage:
            yield Offer("play", tr("Chip: keep the high card"), f"chip {name} {on}")
        if has_joker and check.outcome != "success":
            yield Offer("play", tr("Joker: succeed"), f"joker {name} succeed {on}")
        return
    if can_pay and not check.hand.disadvantage and (character.id != GM or chips(table, roller.id) < luck(roller)):
        yield Offer("play", tr("Chip: {name} keeps the low card", name=roller.name), f"chip {name} {on}")
    if has_joker and check.outcome != "failure":
        yield Offer("play", tr("Joker: {name} fails", name=roller.name), f"joker {name} fail {on}")


def forms(table: AthkriTable, chosen: Sequence[Character]) -> Iterator[Form]:
    yield Form("damage", (), caption=tr("An amount such as 2d6+1 draws a card for each d6."))

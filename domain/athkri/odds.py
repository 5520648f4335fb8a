"""The odds of a check or of damage, from the deck as it stands."""

from rollbook.domain.athkri import checks, plays
from rollbook.domain.athkri.model import AthkriTable, Check, CheckResolved, DrawDamage
from rollbook.domain.chance.chance import Chance
from rollbook.domain.commands import Command
from rollbook.domain.events import Event
from rollbook.domain.odds import Odds, Patience, every_way, last_result, summed
from rollbook.domain.value import replace


def odds(table: AthkriTable, command: Command, patience: Patience) -> Odds | None:
    match command:
        case Check():
            return _check_odds(table, command, patience)
        case DrawDamage():
            return summed(every_way(lambda chance: checks.damage(table, command, chance), patience))
    return None


def _check_odds(table: AthkriTable, command: Check, patience: Patience) -> Odds:
    def play(chance: Chance) -> list[Event]:
        return checks.check(table, command, chance)

    def with_a_chip(chance: Chance) -> list[Event]:
        drawn = last_result(events := play(chance))
        if not isinstance(drawn, CheckResolved) or drawn.settled:
            return events
        return plays.judge_again(drawn, replace(drawn.hand, advantage=True), roller, chance)

    roller = table.character(command.side.who)
    plain = summed(every_way(play, patience))
    if roller.npc or not plays.chips_on(table) or command.keep == "high":
        return plain
    return replace(plain, others=(("with a chip", summed(every_way(with_a_chip, patience))),))

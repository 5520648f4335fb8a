"""The odds of a check or of damage, from the deck as it stands."""

from collections import Counter, defaultdict

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.faces import rank
from rollbook.domain.chance.tally import total_of
from rollbook.domain.games.athkri.commands import Check, DrawDamage, DrawDamageBy
from rollbook.domain.games.athkri.events import CheckResolved
from rollbook.domain.games.athkri.rules import checks, plays
from rollbook.domain.games.athkri.rules.blows import DamageDice, damage_dice
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Otherwise, Patience, summed
from rollbook.domain.odds.every_way import every_way
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import last_result


def odds(table: AthkriTable, command: Command, patience: Patience) -> Odds | None:
    match command:
        case Check():
            return _check_odds(table, command)
        case DrawDamage() | DrawDamageBy():
            return _damage_odds(table, damage_dice(table, command), patience)
    return None


def _check_odds(table: AthkriTable, command: Check) -> Odds:
    def play(chance: Chance) -> list[Event]:
        return checks.check(table, command, chance)

    def with_a_chip(chance: Chance) -> list[Event]:
        drawn = last_result(events := play(chance))
        if not isinstance(drawn, CheckResolved) or drawn.settled:
            return events
        return plays.judge_again(drawn, replace(drawn.hand, advantage=True), roller, chance)

    roller = table.character(command.side.who)
    plain = summed(every_way(play))
    if roller.npc or not plays.chips_on(table) or command.keep == "high":
        return plain
    return replace(plain, others=(Otherwise("with_a_chip", tr("with a chip"), summed(every_way(with_a_chip))),))


def _damage_odds(table: AthkriTable, dice: DamageDice, patience: Patience) -> Odds:
    """The order of damage cards does not matter, so hands that differ only in order are followed as one."""
    checks.check_damage_dice(dice.cards)
    deck = Counter(map(rank, table.game.deck.cards))
    totals: dict[int, float] = defaultdict(float)
    hands: dict[tuple[str, ...], float] = {(): 1.0}
    while hands:
        longer: dict[tuple[str, ...], float] = defaultdict(float)
        for hand, chance in hands.items():
            patience()
            if not checks.owes_a_card(hand, dice.cards):
                totals[total_of(checks.damage_terms(hand, dice.added))] += chance
                continue
            left = deck - Counter(hand)
            for card, copies in left.items():
                longer[tuple(sorted((*hand, card)))] += chance * copies / left.total()
        hands = longer
    return Odds(success=None, totals=totals)

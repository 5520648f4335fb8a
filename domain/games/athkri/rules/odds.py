"""The odds of a check or of damage, from the deck as it stands."""

from collections import Counter, defaultdict

from rollbook.domain.chance.faces import rank
from rollbook.domain.chance.tally import total_of
from rollbook.domain.games.athkri.commands import Check, DrawDamage, DrawDamageBy
from rollbook.domain.games.athkri.rules import checks, plays
from rollbook.domain.games.athkri.rules.damage import LEAST_DAMAGE, CardDamage, attempt_damage
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Otherwise, Patience
from rollbook.domain.odds.every_way import walked
from rollbook.domain.table.commands import Command


def odds(table: AthkriTable, command: Command, patience: Patience) -> Odds | None:
    match command:
        case Check():
            return _check_odds(checks.attempt_check(table, command))
        case DrawDamage() | DrawDamageBy():
            return _damage_odds(attempt_damage(table, replace(command, who=())), patience)  # Whoever is struck.
    return None


def _check_odds(check: checks.CardCheck) -> Odds:
    plain, side = walked(check), check.side
    if side.roller.npc or not plays.chips_on(check.table) or side.edge == "adv":
        return plain
    with_a_chip = walked(replace(check, side=side.with_edge("adv")))
    return replace(plain, others=(Otherwise("with_a_chip", tr("with a chip"), with_a_chip),))


def _damage_odds(damage: CardDamage, patience: Patience) -> Odds:
    """The order of damage cards does not matter, so hands that differ only in order are followed as one."""
    deck, added = Counter(map(rank, damage.table.game.deck.cards)), total_of(damage.side.terms)
    totals: dict[int, float] = defaultdict(float)
    hands: dict[tuple[str, ...], float] = {(): 1.0}
    while hands:
        longer: dict[tuple[str, ...], float] = defaultdict(float)
        for hand, chance in hands.items():
            patience()
            if not damage.owes_a_card(hand):
                totals[max(LEAST_DAMAGE, sum(map(checks.value, hand)) + added)] += chance
                continue
            left = deck - Counter(hand)
            for card, copies in left.items():
                longer[tuple(sorted((*hand, card)))] += chance * copies / left.total()
        hands = longer
    return Odds(success=None, totals=totals)

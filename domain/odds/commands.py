"""The odds of a command, from the table as it stands."""

from collections import defaultdict
from collections.abc import Callable

from rollbook.domain.features.decks.odds import draw_odds
from rollbook.domain.features.decks.rules import DrawCards
from rollbook.domain.features.health.rules import RolledAmount
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.odds.rolls import roll_odds
from rollbook.domain.resolution.rolls import attempt_roll
from rollbook.domain.table.commands import Command, Roll
from rollbook.domain.table.rules import AnyRules, check_newer_rules
from rollbook.domain.table.state import AnyTable
from rollbook.domain.table.validity import check_shared

OwnOdds = Callable[[AnyTable, Command, Patience], Odds | None]


def odds_of(rules: AnyRules, own: OwnOdds, table: AnyTable, command: Command, patience: Patience) -> Odds:
    if isinstance(command, Roll):
        check_newer_rules(table, command.since)
        check_shared(rules, command)
        return roll_odds(attempt_roll(rules, table, command), patience)
    if isinstance(command, RolledAmount):
        rolled = odds_of(rules, own, table, Roll(command.by, command.expression), patience)
        amounts: dict[int, float] = defaultdict(float)
        for total, share in rolled.totals.items():
            amounts[max(0, total)] += share
        return Odds(None, amounts)
    if isinstance(command, DrawCards):
        return draw_odds(table, command)
    odds = own(table, command, patience)
    if odds is None:
        raise Refusal(tr("Odds are for a check, an attack, a roll or a draw, as in: odds roll 2d6 vs 8"))
    return odds

"""The odds of a command, from the table as it stands."""

from collections.abc import Callable

from rollbook.domain.messages import tr
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.odds.expressions import expression_odds
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Command, Roll
from rollbook.domain.table.rolls import expression_of, stats_of
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable

OwnOdds = Callable[[AnyTable, Command, Patience], Odds | None]


def odds_of(rules: AnyRules, own: OwnOdds, table: AnyTable, command: Command, patience: Patience) -> Odds:
    if isinstance(command, Roll):
        stats = stats_of(table.present(command.who), rules.stats, table.rules_version)
        return expression_odds(expression_of(command.expression, table.rules_version), command.target, stats, patience)
    odds = own(table, command, patience)
    if odds is None:
        raise Refusal(tr("Odds are for a check, an attack or a roll, as in: odds roll 2d6 vs 8"))
    return odds

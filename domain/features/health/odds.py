"""The odds of rolled damage or healing."""

from collections import defaultdict

from rollbook.domain.features.health.rules import RolledAmount, check_sheet_named, rolled_dice
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.odds.rolls import roll_odds
from rollbook.domain.table.commands import Command
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable


def odds(rules: AnyRules, table: AnyTable, command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, RolledAmount):
        return None
    check_sheet_named(command.expression, command.by)
    amounts: dict[int, float] = defaultdict(float)
    for total, share in roll_odds(rolled_dice(rules, table, command), patience).totals.items():
        amounts[max(0, total)] += share
    return Odds(None, amounts)

"""The odds of rolled damage or healing."""

from collections import defaultdict

from rollbook.domain.features.health.rules import RolledAmount
from rollbook.domain.features.rolls.odds import odds_of_roll
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.table.commands import Command, Roll
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable


def odds(rules: AnyRules, table: AnyTable, command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, RolledAmount):
        return None
    amounts: dict[int, float] = defaultdict(float)
    for total, share in odds_of_roll(rules, table, Roll(command.by, command.expression), patience).totals.items():
        amounts[max(0, total)] += share
    return Odds(None, amounts)

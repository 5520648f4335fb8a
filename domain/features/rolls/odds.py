"""The odds of a roll, from the table as it stands."""

from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.odds.rolls import roll_odds
from rollbook.domain.resolution.rolls import attempt_roll
from rollbook.domain.table.commands import Command, Roll
from rollbook.domain.table.rules import AnyRules, check_newer_rules
from rollbook.domain.table.state import AnyTable
from rollbook.domain.table.validity import check_shared


def odds_of_roll(rules: AnyRules, table: AnyTable, command: Roll, patience: Patience) -> Odds:
    check_newer_rules(table, command.since)
    check_shared(rules, command)
    return roll_odds(attempt_roll(rules, table, command), patience)


def odds(rules: AnyRules, table: AnyTable, command: Command, patience: Patience) -> Odds | None:
    return odds_of_roll(rules, table, command, patience) if isinstance(command, Roll) else None

"""Changing a stat by an amount, and finding one to take off a sheet."""

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.table.commands import Adjust, Change, Set, Setting, Step
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import AnyTable, Character, Stat
from rollbook.domain.table.versions import NO_OVERDRAFT_SINCE


def as_set(rules: AnyRules, table: AnyTable, command: Adjust) -> Set:
    """The plain `set` that gives the same values on this table, so that each game's limits and consequences hold."""
    changes = []
    for each in command.adjustments:
        character = table.to_edit(each.who)
        changes.append(
            Change(each.who, (*each.settings, *(stepped(rules, table, character, step) for step in each.steps)))
        )
    return Set(tuple(changes))


def stepped(rules: AnyRules, table: AnyTable, character: Character, step: Step) -> Setting:
    """The game's own stats are 0 unless set, and a counter stops at its maximum. Only health stops at 0."""
    key = fold(step.name)
    if key not in character.stats and rules.stats.get(key) == key:
        return Setting(key, step.amount)
    stat = stat_on_sheet(rules, character, step.name)
    if isinstance(stat.value, str):
        raise Refusal(
            tr(
                "{name}'s {stat} is a {value}, and has no number to change.",
                name=character.name,
                stat=stat.name,
                value=stat.value,
            )
        )
    value = stat.value + step.amount
    if step.maximum and stat.maximum is not None:
        return Setting(stat.name, f"{max(0, min(value, stat.maximum + step.maximum))}/{stat.maximum + step.maximum}")
    is_overdrawn = stat.maximum is not None and value < 0 and key != health_stat(table)
    if is_overdrawn and table.rules_version >= NO_OVERDRAFT_SINCE:
        raise Refusal(
            tr(
                "{name} has {stat} {value}/{maximum}, not enough to take {amount}. To empty it: set {name} {stat}=0",
                name=character.name,
                stat=stat.name,
                value=stat.value,
                maximum=stat.maximum,
                amount=-step.amount,
            )
        )
    return Setting(stat.name, value if stat.maximum is None else max(0, min(value, stat.maximum)), stat.tag)


def stat_on_sheet(rules: AnyRules, character: Character, name: str) -> Stat:
    if stat := character.stats.get(fold(name)):
        return stat
    if fold(name) in rules.settings or fold(name) in character.rolls:
        raise Refusal(
            tr(
                "{name} has no number under {stat}. Give it its whole value, with set and a plain =.",
                name=character.name,
                stat=name,
            )
        )
    problem = tr("{name} has no {stat} on the sheet.", name=character.name, stat=short(name))
    known = [*(stat.name for stat in character.stats.values()), *(saved.name for saved in character.rolls.values())]
    raise Refusal(f"{problem} {suggestion(name, known)}".strip())

"""What makes a Simbran command well formed, whatever lies on the table."""

from functools import lru_cache

from rollbook.domain.features.result_tables.rules import check_rows
from rollbook.domain.games.simbran.commands import Ability, Check, Improve, SetTable
from rollbook.domain.games.simbran.lists import CHARACTERISTICS, RANGES
from rollbook.domain.kernel.messages import alternatives, short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.commands import Command, Modifier, Side
from rollbook.domain.table.names import spells_a_stat
from rollbook.domain.table.state import GM
from rollbook.domain.table.validity import check_modifier, check_numbers, check_side


def check_command(command: Command) -> None:
    match command:
        case Check():
            _check_manoeuvre(command)
        case Improve(_, ability, expression):
            _check_ability(ability)
            check_printable(expression)
        case SetTable():
            _check_table(command)


def check_ability_name(name: str) -> None:
    if not name:
        raise Refusal(tr("That is not an ability. A modifier needs its sign (+10), a target its vs."))
    if not spells_a_stat(name) or fold(name) in RANGES:
        raise Refusal(
            tr("{word} is not an ability. A modifier needs its sign (+10), a target its vs.", word=short(name))
        )


def check_characteristic(tag: str) -> None:
    if tag and tag not in CHARACTERISTICS:
        raise Refusal(
            tr("A characteristic is {choices}, not {word}.", choices=alternatives(CHARACTERISTICS), word=short(tag))
        )


def check_nothing_seems_hidden(side: Side) -> None:
    for modifier in side.modifiers:
        if fold(modifier.label) in ("hidden", "secret"):
            raise Refusal(
                tr("A label hides nothing. To keep it from the players, type hidden={value}.", value=modifier.value)
            )


@lru_cache(maxsize=256)
def _check_ability(ability: Ability) -> None:
    check_printable(ability.name, ability.characteristic)
    check_ability_name(ability.name)
    check_characteristic(ability.characteristic)


def _check_manoeuvre(command: Check) -> None:
    side = command.side
    if side.stats or (command.ability is None and side.who != GM):
        raise Refusal(tr("A character's check names one ability, and no check adds any other stat."))
    check_side(side)
    check_nothing_seems_hidden(side)
    check_numbers(command.target)
    if command.ability is not None:
        _check_ability(command.ability)
    if isinstance(command.hidden, Modifier):
        check_modifier(command.hidden)


def _check_table(command: SetTable) -> None:
    check_rows([(row.start, row.result) for row in command.rows], command.dice)
    check_printable(command.name, *[row.result for row in command.rows])

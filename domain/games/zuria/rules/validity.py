"""What makes this game's commands well formed, whoever sends them.

A correction judges later commands again on a changed table, so these checks look at the command alone.
"""

from rollbook.domain.games.zuria.commands import Attack, Check, Effort
from rollbook.domain.games.zuria.lists import STATS
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Side
from rollbook.domain.table.state import GM
from rollbook.domain.table.validity import check_numbers, check_side


def check_effort(effort: Effort) -> None:
    side = effort.side
    check_side(side)
    for modifier in (effort.help, effort.hinder):
        if modifier:
            check_printable(modifier.label)
    if side.who == GM and side.stats:
        raise Refusal(tr("gm has no sheet, so no attributes. Give a modifier instead, such as gm +2."))
    for key in side.stats:
        check_stored_name(key, STATS.get(key, key))


def check_stored_name(name: str, stored: str) -> None:
    if name != stored:
        raise Refusal(tr("{name} is kept on the sheet as {stored}. Use that name.", name=name, stored=stored))


def check_peaceful(effort: Effort) -> None:
    """A side of a check or of initiative."""
    check_effort(effort)
    if effort.weapon is not None or effort.defence is not None:
        raise Refusal(tr("Only an attack takes a weapon or a defence. Leave them out."))


def check_fighter(effort: Effort) -> None:
    """A weapon given as a number may be negative."""
    check_effort(effort)
    if isinstance(effort.weapon, int):
        check_numbers(effort.weapon)
    elif effort.weapon == "":
        raise Refusal(tr("A weapon is a name or a number, as in weapon=knife."))
    elif effort.weapon:
        check_printable(effort.weapon)
    if effort.defence and effort.defence.direct:
        raise Refusal(tr("An attack cannot be direct. To skip armour, type: damage WHO N direct"))


def check_unaware(defender: Effort) -> None:
    """Armour still counts, so a defence may stay."""
    if replace(defender, defence=None) != Effort(Side(defender.side.who)):
        raise Refusal(tr("An unaware defender does not roll, so adds nothing. Change unaware=N instead."))


def check_sides_of_check(command: Check) -> None:
    check_numbers(command.target)
    check_peaceful(command.effort)
    if command.against:
        check_peaceful(command.against)
        if command.target is not None:
            raise Refusal(tr("A check is against a number or another side, not both. Choose one."))


def check_sides_of_attack(command: Attack) -> None:
    check_numbers(command.unaware)
    check_fighter(command.attacker)
    check_fighter(command.defender)
    if command.unaware is not None:
        check_unaware(command.defender)

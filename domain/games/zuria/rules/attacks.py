"""Attacks [3.3] and the wounds that they deal [5.3]."""

from rollbook.domain.chance.tally import Tally, Term, total_of
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import Attack, Effort
from rollbook.domain.games.zuria.events import AttackResolved
from rollbook.domain.games.zuria.lists import KNOWN_WEAPONS, STATS, Weapon, weapons_by_name
from rollbook.domain.games.zuria.rules.hidden import with_wounds_hidden
from rollbook.domain.games.zuria.rules.rolls import Contest, check_two_sides, ready
from rollbook.domain.games.zuria.rules.validity import check_sides_of_attack
from rollbook.domain.games.zuria.rules.wounds import (
    NO_DEFENCE,
    blow,
    check_defence,
)
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.conditions import added_by, under_conditions
from rollbook.domain.resolution.grades import judge
from rollbook.domain.resolution.pipeline import Throw
from rollbook.domain.resolution.targets import plain_target
from rollbook.domain.table.results import stat_term

MELEE = ("agility", "skill")
RANGED = ("agility",)
UNAWARE = ("skill",)


def weapon_of(table: ZuriaTable, effort: Effort) -> Weapon:
    """The one named, else the last one equipped, else the fist.

    A defender's is looked for only in a counterblow, so an attack outlives the undoing of a weapon that it never used.
    """
    held = table.game.sheet(effort.side.who).weapons
    if effort.weapon is None:
        return held[-1] if held else KNOWN_WEAPONS["fist"]
    if isinstance(effort.weapon, int):
        return Weapon("", effort.weapon)
    weapons = weapons_by_name(held)
    if effort.weapon not in weapons:
        raise Refusal(
            tr("{name} has no {weapon}.", name=table.character(effort.side.who).name, weapon=short(effort.weapon))
        )
    return weapons[effort.weapon]


def force(table: ZuriaTable, effort: Effort) -> list[Term]:
    weapon, striker = weapon_of(table, effort), table.character(effort.side.who)
    return [
        stat_term(striker, "strength", STATS),
        Term(labels.WEAPON, weapon.damage, weapon.name),
        *added_by(striker.effects, ("damage",)).terms,
    ]


class Strike(Contest[AttackResolved], kw_only=True):
    attacker: Effort
    defender: Effort
    ranged: bool

    def grade(self, throw: Throw, against: Tally | None) -> AttackResolved:
        return self.result(
            AttackResolved,
            judge(throw.tally, against or self.target),
            throw.tally,
            against,
            defender=self.defender.side.who,
            force=total_of(force(self.table, self.attacker)),
        )

    def effects(self, result: AttackResolved) -> list[Event]:
        """A hit wounds the defender. With counterblows, a defender who wins in melee wounds the attacker."""
        margin = result.margin or 0
        if result.outcome != "failure":
            damage, marks = self._wound(max(0, margin), self.attacker, self.defender)
            return [replace(result, damage=damage), *marks]
        if margin < 0 and self.against and not self.ranged and self.table.rules["counterblow"] == "on":
            damage, marks = self._wound(-margin, self.defender, self.attacker)
            return [replace(result, counterblow=damage), *marks]
        return [result]

    def _wound(self, margin: int, striker: Effort, struck: Effort) -> tuple[int, list[Event]]:
        """Margin, strength and weapon, less resistance and armour."""
        table = self.table
        terms = [Term(labels.MARGIN, margin), *force(table, striker)]
        damage, marks = blow(table, table.character(struck.side.who), terms, struck.defence or NO_DEFENCE)
        return damage, with_wounds_hidden(table, marks)


def attempt_attack(table: ZuriaTable, command: Attack) -> Strike:
    check_sides_of_attack(command)
    attacker, defender = command.attacker, command.defender
    check_two_sides(table, attacker, defender)
    weapon = weapon_of(table, attacker)
    ranged, aware = command.ranged or weapon.ranged, command.unaware is None
    usual = UNAWARE if not aware else RANGED if ranged else MELEE
    side = under_conditions(ready(table, attacker, usual, acting=True), "attack")
    against = ready(table, defender, usual) if aware else None
    for effort in (attacker, defender):
        check_defence(table, table.present(effort.side.who), effort.defence or NO_DEFENCE)
    return Strike(
        table=table,
        label=labels.attack_label(weapon.name, ranged=ranged),
        side=side.plus(Term(labels.WEAPON, weapon.modifier, weapon.name)) if weapon.modifier else side,
        against=against,
        target=plain_target(command.unaware),
        attacker=attacker,
        defender=defender,
        ranged=ranged,
    )

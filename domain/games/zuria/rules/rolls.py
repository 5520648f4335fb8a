"""Checks [3.1, 3.2] and attacks [3.3, 5.3]."""

from collections.abc import Sequence

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.faces import FATE, DiceRolled, Die, faces_of
from rollbook.domain.chance.tally import Face, Tally, Term, total_of
from rollbook.domain.games.zuria.commands import Attack, Check, Effort
from rollbook.domain.games.zuria.events import AttackResolved, CheckResolved, LanguageUsed
from rollbook.domain.games.zuria.lists import KNOWN_WEAPONS, STATS, Weapon, weapons_by_name
from rollbook.domain.games.zuria.rules import labels
from rollbook.domain.games.zuria.rules.help import Use, language_limit, points_played
from rollbook.domain.games.zuria.rules.validity import check_sides_of_attack, check_sides_of_check
from rollbook.domain.games.zuria.rules.wounds import (
    NO_DEFENCE,
    blow,
    can_roll,
    check_defence,
    condition_name,
    penalties,
)
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.hidden import is_wholly_hidden
from rollbook.domain.table.results import Outcome, modifier_terms, reach, stat_term
from rollbook.domain.table.state import GM, Character

FOUR_DICE: tuple[Die, ...] = (FATE,) * 4
_SHOWN = {face: Face(FATE, face) for face in faces_of(FATE)}
MELEE = ("agility", "skill")
RANGED = ("agility",)
UNAWARE = ("skill",)


class Readied(Value):
    """A side before its dice: what it adds, and the points that change hands."""

    character: Character
    terms: tuple[Term, ...]
    facts: tuple[Event, ...]


def ready(
    table: ZuriaTable,
    effort: Effort,
    usual: Sequence[str] = (),
    *,
    use: Use = "roll",
    secret: bool = False,
    acting: bool = False,
) -> Readied:
    """Waiting language goes to whoever is `acting`, in their own check or attack. Version 1 gave it to any side."""
    character = table.present(effort.side.who)
    sheet = table.game.sheet(character.id)
    if not can_roll(table, character.id):
        raise Refusal(
            tr(
                "{name} is {condition} and cannot roll. Such a defender takes unaware=N.",
                name=character.name,
                condition=condition_name(sheet),
            )
        )
    if is_wholly_hidden(table, character):
        character.number("agility")  # A look at the sheet, since even that it has no penalty is its secret.
    points, facts = points_played(table, effort, use)
    if secret and facts:
        raise Refusal(tr("Help points are public, so a secret roll cannot spend or earn one. Use a plain modifier."))
    if sheet.language and not secret and (acting or table.rules_version < 2):
        points += sheet.language
        facts.append(LanguageUsed(character.id))
    if points:
        points += language_limit(table, points)
    stats = [] if character.id == GM else [stat_term(character, key, STATS) for key in effort.side.stats or usual]
    terms = (*stats, *modifier_terms(effort.side), *points, *penalties(table, character.id))
    return Readied(character, terms, tuple(facts))


def throw(side: int, readied: Readied, chance: Chance, wanted: str) -> tuple[DiceRolled, Tally]:
    draw = chance.draw(side, readied.character)
    dice, faces = draw.sum_only(FOUR_DICE), []
    if dice is None:
        faces = [draw.die(die, wanted) for die in FOUR_DICE]
        dice = sum(faces)
    terms = (Term("faces", dice, labels.DICE), *readied.terms)
    shown = tuple(map(_SHOWN.__getitem__, faces))
    return draw.rolled(), Tally(readied.character.id, draw.source, shown, terms, total_of(terms))


def opposed(first: Tally, second: Tally) -> tuple[Outcome, str]:
    """The higher total wins, and the first side wins a tie."""
    lead = total_of(first.terms) - total_of(second.terms)
    return ("failure", "lower") if lead < 0 else ("success", "higher" if lead else "tie")


def check_two_sides(table: ZuriaTable, first: Effort, second: Effort | None) -> None:
    if second and second.side.who == first.side.who != GM:
        raise Refusal(
            tr("{name} is on both sides. Name someone else after vs.", name=table.character(first.side.who).name)
        )


def contest(
    table: ZuriaTable, first: Readied, second: Readied | None, target: int | None, chance: Chance
) -> tuple[list[Event], CheckResolved]:
    wanted = tr("four Fate dice")
    rolled, side = throw(0, first, chance, wanted)
    facts, against = [*first.facts, rolled], None
    if second:
        rolled, against = throw(1, second, chance, wanted)
        facts += [*second.facts, rolled]
    outcome, rule = opposed(side, against) if against else reach(total_of(side.terms), target)
    label = " ".join([term.label for term in first.terms if term.kind == "stat"])
    return facts, CheckResolved(
        roll=table.entry, label=label, side=side, rule=rule, against=against, target=target, outcome=outcome
    )


def check(table: ZuriaTable, command: Check, chance: Chance) -> list[Event]:
    check_sides_of_check(command)
    check_two_sides(table, command.effort, command.against)
    first = ready(table, command.effort, secret=command.secret, acting=True)
    second = ready(table, command.against, secret=command.secret) if command.against else None
    facts, result = contest(table, first, second, command.target, chance)
    return [*facts, result]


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
    weapon = weapon_of(table, effort)
    return [
        stat_term(table.character(effort.side.who), "strength", STATS),
        Term(labels.WEAPON, weapon.damage, weapon.name),
    ]


def attack(table: ZuriaTable, command: Attack, chance: Chance) -> list[Event]:
    check_sides_of_attack(command)
    check_two_sides(table, command.attacker, command.defender)
    weapon = weapon_of(table, command.attacker)
    ranged, aware = command.ranged or weapon.ranged, command.unaware is None
    usual = UNAWARE if not aware else RANGED if ranged else MELEE
    first = ready(table, command.attacker, usual, acting=True)
    if weapon.modifier:
        first = replace(first, terms=(*first.terms, Term(labels.WEAPON, weapon.modifier, weapon.name)))
    second = ready(table, command.defender, usual) if aware else None
    for effort in (command.attacker, command.defender):
        check_defence(table, table.present(effort.side.who), effort.defence or NO_DEFENCE)
    facts, check = contest(table, first, second, command.unaware, chance)

    def strike(striker: Effort, struck: Effort) -> tuple[int, list[Event]]:
        terms = [Term(labels.MARGIN, abs(check.margin or 0)), *force(table, striker)]
        return blow(table, table.character(struck.side.who), terms, struck.defence or NO_DEFENCE)

    damage = counterblow = 0
    marks: list[Event] = []
    if check.outcome == "success":
        damage, marks = strike(command.attacker, command.defender)
    elif aware and not ranged and table.rules["counterblow"] == "on":
        counterblow, marks = strike(command.defender, command.attacker)
    result = AttackResolved(
        roll=check.roll,
        label=labels.attack_label(weapon.name, ranged=ranged),
        side=check.side,
        rule=check.rule,
        against=check.against,
        target=check.target,
        outcome=check.outcome,
        defender=command.defender.side.who,
        force=total_of(force(table, command.attacker)),
        damage=damage,
        counterblow=counterblow,
    )
    return [*facts, result, *marks]

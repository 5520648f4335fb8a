"""Jaun Zuria's facts and sheets, in words."""

from collections.abc import Mapping, Sequence

from rollbook.domain.chance.tally import Term, total_of
from rollbook.domain.event import Event
from rollbook.domain.games.protocol import Meter, TermWords, View
from rollbook.domain.games.zuria.commands import EquipWeapon
from rollbook.domain.games.zuria.events import (
    ArmourWorn,
    AttackResolved,
    BlowTaken,
    Boxes,
    BoxesCleared,
    CheckResolved,
    HelpGained,
    HelpSpent,
    LanguageAsked,
    MarksSet,
    OrderEnded,
    OrderSet,
    RestBegun,
    Revived,
    TrackSet,
    TraitsSet,
    TurnBegun,
    WeaponEquipped,
    Woken,
)
from rollbook.domain.games.zuria.lists import ATTRIBUTES, Weapon, ladder
from rollbook.domain.games.zuria.rules.wounds import condition, penalties
from rollbook.domain.games.zuria.state import Sheet, ZuriaTable
from rollbook.domain.language.line import quote
from rollbook.domain.messages import counted
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names, Outcome, last_result
from rollbook.domain.table.state import GM, Character
from rollbook.domain.value import Value

USUAL_MODIFIER = 5
RULES = {
    "higher": "In an opposed roll, the higher total wins.",
    "lower": "In an opposed roll, the higher total wins.",
    "tie": "In an opposed roll, the first side wins a tie.",
    "initiative": "Highest first. Ties go to the higher agility; those still tied roll again among themselves.",
    "latecomer": "A latecomer goes in by total and agility, after anyone they still tie with.",
}
_ROWS = ("scratches", "wounds", "serious", "incapacitated", "dying")


def _slashed(boxes: Boxes) -> str:
    return "/".join(map(str, boxes))


def _weapon(weapon: Weapon) -> str:
    notes = [f"damage {weapon.damage}", weapon.kind, f"{weapon.modifier:+} to hit" if weapon.modifier else ""]
    return f"{weapon.name} ({', '.join(filter(None, notes))})"


def tell(event: Event, names: Names) -> str | None:
    match event:
        case OrderSet():
            return "order " + ", ".join(names[place.who] for place in event.order)
        case AttackResolved():
            return None if event.against else f"{names[event.defender]} unaware"
        case CheckResolved():
            return ladder(event.side.total or 0)
        case BlowTaken(who, amount):
            now = condition(Sheet(marks=event.marks, fallen=event.fallen))
            return f"{names[who]} takes {amount}, {now}" if amount else f"nothing gets through to {names[who]}"
        case BoxesCleared(who, amount):
            return f"{names[who]} heals {amount}, {condition(Sheet(marks=event.marks))}"
        case TurnBegun(who, round):
            return f"{names[who]}'s turn, round {round}"
        case OrderEnded():
            return "the order of turns ends"
        case HelpSpent(who, use):
            return f"{names[who]} spends a help point{' to guard' * (use == 'guard')}"
        case HelpGained(who, count):
            return f"{names[who]} {'gets' if count > 0 else 'loses'} {counted(abs(count), 'help point')}"
        case LanguageAsked(who, answers, modifier):
            return f"{names[who]} answers {answers.right} of {answers.asked}: {modifier:+} on the next roll"
        case MarksSet(who, marks):
            return f"{names[who]}'s marks are {_slashed(marks)}"
        case TrackSet(who, track):
            return f"{names[who]}'s track is {_slashed(track)}"
        case TraitsSet(who, traits):
            return f"{names[who]}'s traits: {', '.join(traits) or 'none'}"
        case Revived(who):
            return f"the magic comb revives {names[who]}"
        case RestBegun(who):
            return f"{names[who]} is resting"
        case Woken(who):
            return f"{names[who]} wakes"
        case WeaponEquipped(who, weapon):
            return f"{names[who]} takes up {_weapon(weapon)}"
        case ArmourWorn(who, piece, value):
            return f"{names[who]} wears " + ("no armour" if piece == "none" else f"{piece} armour ({value})")
    return None


def warnings(table: ZuriaTable, command: Command, events: Sequence[Event]) -> list[str]:
    result = last_result(events)
    found = [
        f"{term.value:+} is beyond the usual {USUAL_MODIFIER} either way. It stands."
        for tally in (result.tallies if result else ())
        for term in tally.terms
        if term.kind == "modifier" and abs(term.value) > USUAL_MODIFIER
    ]
    if isinstance(command, EquipWeapon) and any(table.character(who).is_player for who in command.who):
        if command.weapon.kind == "firearm":
            found.append("Guardians may use a firearm only if they captured it.")
        if command.weapon.kind == "explosive":
            found.append("Guardians must make their own explosives.")
    return list(dict.fromkeys(found))


def after_ruling(events: Sequence[Event], outcome: Outcome, names: Names) -> list[str]:
    attack = last_result(events)
    if not isinstance(attack, AttackResolved) or outcome == attack.outcome:
        return []
    blows = [event for event in events if isinstance(event, BlowTaken) and event.boxes]
    lines = [f"heal {quote(names[blow.who])} {blow.boxes}" for blow in blows]
    if outcome == "success" and attack.defender != GM:
        lines.append(f"damage {quote(names[attack.defender])} {max(0, attack.force)}")
    return lines


def term(term: Term) -> TermWords | None:
    return TermWords(term.label, term.label) if term.kind == "wound" else None


class SheetFields(Value):
    help: int
    marks: Boxes
    track: Boxes
    penalty: int
    condition: str
    language: int
    traits: tuple[str, ...]
    weapons: Mapping[str, int]
    armour: tuple[str, ...]


class TableFields(Value):
    order: tuple[str, ...]
    turn: str | None
    round: int | None


def view(table: ZuriaTable, character: Character) -> View:
    if character.id == GM:
        return _table_view(table)
    sheet = table.game.sheet(character.id)
    state, penalty = condition(sheet), total_of(penalties(table, character.id))
    hurt = state + (f" {penalty}" if penalty else "")
    meters = [Meter("condition", text=hurt)]
    rows = zip(_ROWS, sheet.marks, sheet.track, strict=True)
    meters += [Meter(row, "boxes", filled=marks, size=boxes) for row, marks, boxes in rows if boxes]
    meters += [Meter("help points", "tokens", filled=sheet.help, size=sheet.help)] * character.is_player
    lists = {
        "language waiting": [f"{term.value:+}" for term in sheet.language],
        "traits": list(sheet.traits),
        "weapons": [_weapon(weapon) for weapon in sheet.weapons],
        "armour": [f"{worn.piece} ({worn.value})" for worn in sheet.armour],
    }
    meters += [Meter(label, text=", ".join(items)) for label, items in lists.items() if items]
    fields = SheetFields(
        help=sheet.help,
        marks=sheet.marks,
        track=sheet.track,
        penalty=penalty,
        condition=state,
        language=total_of(sheet.language),
        traits=sheet.traits,
        weapons={weapon.name: weapon.damage for weapon in sheet.weapons},
        armour=tuple(f"{worn.piece} ({worn.value})" for worn in sheet.armour),
    )
    glance = [f"{sheet.help} help"] * character.is_player + [hurt] * (state != "unhurt")
    return View(
        fields, meters, " ".join(glance), sum(sheet.marks), {name: character.number(name) for name in ATTRIBUTES}
    )


def _table_view(table: ZuriaTable) -> View:
    order = table.game.order
    if order is None or order.turn is None:
        return View(TableFields((), None, None))
    everyone = [table.character(place.who) for place in order.places]
    names = [character.name for character in everyone if not character.removed]
    turn = table.character(order.turn).name
    meters = [Meter("order", text=", ".join(names)), Meter("turn", text=f"{turn}, round {order.round}")]
    return View(TableFields(tuple(names), turn, order.round), meters, f"{turn}'s turn, round {order.round}")

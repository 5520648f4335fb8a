"""Jaun Zuria's facts, in words."""

from collections.abc import Sequence

from rollbook.domain.chance.tally import Tally, Term
from rollbook.domain.features.turns.wording import order_text, turn_text
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import Check, EquipWeapon
from rollbook.domain.games.zuria.events import (
    ArmourWorn,
    AttackResolved,
    BlowTaken,
    Boxes,
    BoxesCleared,
    CheckResolved,
    DyingSet,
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
    WoundsKept,
)
from rollbook.domain.games.zuria.lists import Weapon
from rollbook.domain.games.zuria.rules.evolve import dying_alone
from rollbook.domain.games.zuria.rules.wounds import DYING, condition_name
from rollbook.domain.games.zuria.state import Sheet, ZuriaTable
from rollbook.domain.games.zuria.vocabulary import (
    ATTRIBUTE_NAMES,
    KIND_NAMES,
    LEVEL_NAMES,
    PIECE_NAMES,
    ROW_NAMES,
    RUNG_NAMES,
    TERM_NAMES,
    weapon_word,
    word_for,
)
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr, translatable, trn
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.text import worded
from rollbook.domain.protocol.wording import TermWords
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names, Resolved, last_result
from rollbook.domain.table.rules import AnyRules

USUAL_MODIFIER = 5
RULES = {
    "higher": translatable("In an opposed roll, the higher total wins."),
    "lower": translatable("In an opposed roll, the higher total wins."),
    "tie": translatable("In an opposed roll, the first side wins a tie."),
    "initiative": translatable(
        "Highest first. Ties go to the higher agility; those still tied roll again among themselves."
    ),
    "latecomer": translatable("A latecomer goes in by total and agility, after anyone they still tie with."),
}


_WEARS = {
    "partial": translatable("{name} wears partial armour ({value})"),
    "torso": translatable("{name} wears torso armour ({value})"),
    "full": translatable("{name} wears full armour ({value})"),
    "none": translatable("{name} wears no armour"),
}


def _slashed(boxes: Boxes) -> str:
    return "/".join(map(str, boxes))


def _by_level(boxes: Boxes) -> str:
    return ", ".join(f"{tr(row)} {count}" for row, count in zip(ROW_NAMES, boxes, strict=True) if count) or tr("none")


def _rung_text(code: str) -> str:
    rung = tr(RUNG_NAMES[code])
    return worded(rung, tr("{rung} on the ladder", rung=rung))


def weapon_text(weapon: Weapon) -> str:
    notes = [tr("damage {damage}", damage=weapon.damage)]
    if weapon.kind:
        notes.append(word_for(weapon.kind, KIND_NAMES))
    if weapon.modifier:
        notes.append(tr("{modifier:+} to hit", modifier=weapon.modifier))
    return f"{weapon_word(weapon.name)} ({', '.join(notes)})"


def tell(event: Event, names: Names) -> str | None:
    match event:
        case OrderSet():
            return order_text([place.who for place in event.order], names)
        case AttackResolved():
            return None if event.against else tr("{name} unaware", name=names[event.defender])
        case CheckResolved():
            return _rung_text(event.rung) if event.rung else None
        case BlowTaken(who, 0):
            return tr("nothing gets through to {name}", name=names[who])
        case BlowTaken(who, amount) if not any(event.marks):
            return tr("{name} takes {amount}", name=names[who], amount=amount)
        case WoundsKept(who, marks) if not marks[DYING]:
            return tr("{name} is {condition}", name=names[who], condition=condition_name(Sheet(marks=marks)))
        case DyingSet(who, True, fallen):
            now = condition_name(Sheet(marks=dying_alone(True), fallen=fallen))
            return tr("{name} is {condition}", name=names[who], condition=now)
        case DyingSet(who):
            return tr("{name} is up again", name=names[who])
        case BlowTaken(who, amount):
            now = condition_name(Sheet(marks=event.marks, fallen=event.fallen))
            return tr("{name} takes {amount}, {condition}", name=names[who], amount=amount, condition=now)
        case BoxesCleared(who, amount):
            now = condition_name(Sheet(marks=event.marks))
            return tr("{name} heals {amount}, {condition}", name=names[who], amount=amount, condition=now)
        case TurnBegun(who, round):
            return turn_text(names[who], round)
        case OrderEnded():
            return tr("the order of turns ends")
        case HelpSpent(who, "guard"):
            return tr("{name} spends a help point to guard", name=names[who])
        case HelpSpent(who):
            return tr("{name} spends a help point", name=names[who])
        case HelpGained(who, count) if count > 0:
            return trn("{name} gets {count} help point", "{name} gets {count} help points", count, name=names[who])
        case HelpGained(who, count):
            return trn("{name} loses {count} help point", "{name} loses {count} help points", -count, name=names[who])
        case LanguageAsked(who, answers, modifier):
            return tr(
                "{name} answers {right} of {asked}: {modifier:+} on the next roll",
                name=names[who],
                right=answers.right,
                asked=answers.asked,
                modifier=modifier,
            )
        case MarksSet(who, marks):
            typed = tr("{name}'s marks are {marks}", name=names[who], marks=_slashed(marks))
            return worded(typed, tr("{name}'s marked boxes: {levels}", name=names[who], levels=_by_level(marks)))
        case TrackSet(who, track):
            typed = tr("{name}'s track is {track}", name=names[who], track=_slashed(track))
            return worded(typed, tr("{name}'s boxes: {levels}", name=names[who], levels=_by_level(track)))
        case TraitsSet(who, traits) if traits:
            return tr("{name}'s traits: {traits}", name=names[who], traits=", ".join(traits))
        case TraitsSet(who):
            return tr("{name}'s traits: none", name=names[who])
        case Revived(who):
            return tr("the magic comb revives {name}", name=names[who])
        case RestBegun(who):
            return tr("{name} is resting", name=names[who])
        case Woken(who):
            return tr("{name} wakes", name=names[who])
        case WeaponEquipped(who, weapon):
            return tr("{name} takes up {weapon}", name=names[who], weapon=weapon_text(weapon))
        case ArmourWorn(who, piece, value):
            return tr(_WEARS[piece], name=names[who], value=value)
    return None


def warnings(rules: AnyRules, table: ZuriaTable, command: Command, events: Sequence[Event]) -> list[str]:
    result = last_result(events)
    found = [
        tr("{modifier:+} is beyond the usual {limit} either way. It stands.", modifier=term.value, limit=USUAL_MODIFIER)
        for tally in (result.tallies if result else ())
        for term in tally.terms
        if term.kind == "modifier" and abs(term.value) > USUAL_MODIFIER
    ]
    for tally in result.tallies if result else ():
        found += _unknown_traits(table, tally)
    if isinstance(command, Check) and command.effort.uncalled:
        found.append(tr("A hindrance earns a help point only on a roll that the GM calls for."))
    if isinstance(command, EquipWeapon) and any(table.character(who).is_player for who in command.who):
        if command.weapon.kind == "firearm":
            found.append(tr("Guardians may use a firearm only if they captured it."))
        if command.weapon.kind == "explosive":
            found.append(tr("Guardians must make their own explosives."))
    return list(dict.fromkeys(found))


def _unknown_traits(table: ZuriaTable, tally: Tally) -> list[str]:
    """A trait may be cut short, as a stat may."""
    traits = [fold(trait) for trait in table.game.sheet(tally.who).traits]
    named = [term.label for term in tally.terms if term.kind in (labels.HELP, labels.HINDRANCE) and term.label]
    return [
        tr("{trait} is not among {name}'s traits. It stands.", trait=short(word), name=table.character(tally.who).name)
        for word in named
        if not any(trait.startswith(fold(word.strip())) for trait in traits)
    ]


def label(result: Resolved) -> str:
    match result:
        case OrderSet():
            return tr("initiative")
        case AttackResolved() if labels.attack_parts(result.label):
            return attack_words(result.label)
        case CheckResolved():
            stats = [each.label for each in result.side.terms if each.kind == "stat"] or result.label.split()
            return " ".join([word_for(stat, ATTRIBUTE_NAMES) for stat in stats])
    return result.label


def attack_words(label: str) -> str:
    if not (parts := labels.attack_parts(label)):
        return label
    weapon, ranged = weapon_word(parts[0]), parts[1]
    if ranged:
        return tr("ranged attack ({weapon})", weapon=weapon) if weapon else tr("ranged attack")
    return tr("attack ({weapon})", weapon=weapon) if weapon else tr("attack")


def term(term: Term) -> TermWords | None:
    if term.kind == "faces" and term.label == labels.DICE:
        return TermWords(tr("dice"), "")
    if term.kind == labels.WOUND:
        level = word_for(term.label, LEVEL_NAMES)
        return TermWords(level, level)
    if term.kind not in TERM_NAMES:
        return None
    kind = tr(TERM_NAMES[term.kind])
    which = weapon_word(term.label) if term.kind == labels.WEAPON else term.label
    if term.kind == labels.ARMOUR:
        which = word_for(term.label, PIECE_NAMES)
    return TermWords(tr("{kind}: {label}", kind=kind, label=which) if which else kind, kind)

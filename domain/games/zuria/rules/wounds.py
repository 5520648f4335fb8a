"""The damage track [5.2], its penalties [4.4], armour [5.5] and the magic comb."""

from collections.abc import Sequence
from typing import cast

from rollbook.domain.chance.tally import Term, total_of
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import Defence, Hurt
from rollbook.domain.games.zuria.events import BlowTaken, Boxes, BoxesCleared, HelpSpent, RestBegun, Revived, Woken
from rollbook.domain.games.zuria.lists import CONDITIONS, PENALTIES, STATS
from rollbook.domain.games.zuria.rules.help import check_usable_point
from rollbook.domain.games.zuria.state import Sheet, ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.commands import Heal
from rollbook.domain.table.results import stat_term
from rollbook.domain.table.state import GM, Character
from rollbook.domain.table.validity import check_numbers, check_targets, not_negative

DYING = 4
GUARD = 2
NO_DEFENCE = Defence()
CONDITION_NAMES = {
    "unhurt": translatable("unhurt"),
    "scratched": translatable("scratched"),
    "wounded": translatable("wounded"),
    "serious": translatable("serious"),
    "incapacitated": translatable("incapacitated"),
    "dying": translatable("dying"),
    "fallen": translatable("fallen"),
    "resting": translatable("resting"),
}


def condition(sheet: Sheet) -> str:
    if sheet.fallen:
        return "fallen"
    if sheet.resting and not sheet.marks[DYING]:
        return "resting"
    return next((CONDITIONS[level] for level in range(DYING, -1, -1) if sheet.marks[level]), "unhurt")


def condition_name(sheet: Sheet) -> str:
    return tr(CONDITION_NAMES[condition(sheet)])


def can_roll(table: ZuriaTable, who: int) -> bool:
    sheet = table.game.sheet(who)
    return not (table.character(who).removed or sheet.resting or sheet.marks[DYING])


def penalties(table: ZuriaTable, who: int) -> list[Term]:
    """Only the worst level marked counts, unless the house adds them up."""
    sheet = table.game.sheet(who)
    if not any(sheet.marks):
        return []
    terms = [
        Term(labels.WOUND, penalty, labels.LEVELS[level], sheet.since[level])
        for level, penalty in enumerate(PENALTIES)
        if penalty and sheet.marks[level]
    ]
    return terms if table.rules["penalties"] == "sum" else terms[-1:]


def marked(sheet: Sheet, points: int) -> Boxes:
    """Each point marks the first free box. One blow stops at dying."""
    marks = []
    for boxes, taken in zip(sheet.track, sheet.marks, strict=True):
        more = min(points, boxes - taken)
        marks.append(taken + more)
        points -= more
    return cast(Boxes, tuple(marks))


def cleared(sheet: Sheet, points: int) -> Boxes:
    marks = []
    for taken in reversed(sheet.marks):
        marks.append(taken - min(points, taken))
        points -= min(points, taken)
    return cast(Boxes, tuple(reversed(marks)))


def check_defence(table: ZuriaTable, target: Character, defence: Defence) -> None:
    armour = table.game.sheet(target.id).armour
    if defence.direct and (defence.guard or defence.covered):
        raise Refusal(tr("direct damage skips armour, so guard and covered cannot go with it. Choose one."))
    if defence.covered and not any(worn.piece == "partial" for worn in armour):
        raise Refusal(tr("covered needs a partial piece. First: equip {name} armour partial", name=target.name))
    if defence.guard:
        if not armour:
            raise Refusal(tr("guard needs armour, and {name} wears none. Leave it out.", name=target.name))
        check_usable_point(table, target)


def blow(table: ZuriaTable, target: Character, force: Sequence[Term], defence: Defence) -> tuple[int, list[Event]]:
    """What gets through resistance and armour, and the facts that mark it."""
    sheet = table.game.sheet(target.id)
    facts: list[Event] = []
    terms = list(force)
    if not defence.direct:
        resistance = stat_term(target, "resistance", STATS)
        terms.append(Term("stat", -resistance.value, resistance.label, resistance.entry))
        if sheet.armour:
            best = max(sheet.armour, key=lambda worn: worn.value)
            terms.append(Term(labels.ARMOUR, -best.value, best.piece))
    if defence.covered and total_of(terms) > 0:
        terms.append(Term(labels.COVERED, -total_of(terms)))
    if defence.guard and total_of(terms) > 0:
        terms.append(Term(labels.GUARD, -GUARD))
        facts.append(HelpSpent(target.id, "guard"))
    points = max(0, total_of(terms))
    if target.id != GM:
        marks = marked(sheet, points)
        fallen = sheet.fallen or (points > 0 and sheet.marks[DYING] == sheet.track[DYING])
        facts.append(BlowTaken(target.id, points, tuple(terms), sum(marks) - sum(sheet.marks), marks, fallen))
    return points, facts


def hurt(table: ZuriaTable, command: Hurt) -> list[Event]:
    check_targets(command.who)
    check_numbers(command.amount)
    facts: list[Event] = []
    for who in command.who:
        target, defence = table.sheet(who), command.defence or NO_DEFENCE
        check_defence(table, target, defence)
        facts += blow(table, target, [Term(labels.BLOW, not_negative(command.amount))], defence)[1]
    return facts


def heal(table: ZuriaTable, command: Heal) -> list[Event]:
    check_targets(command.who)
    check_numbers(command.amount)
    facts: list[Event] = []
    for who in command.who:
        name, sheet = table.sheet(who).name, table.game.sheet(who)
        if sheet.fallen:
            raise Refusal(tr("{name} is fallen, and only the magic comb helps: revive {name}", name=name))
        marks = cleared(sheet, not_negative(command.amount))
        facts.append(BoxesCleared(who, sum(sheet.marks) - sum(marks), marks))
    return facts


def revive(table: ZuriaTable, who: int) -> list[Event]:
    name = table.sheet(who).name
    if not table.game.sheet(who).fallen:
        raise Refusal(
            tr(
                "The comb is for the fallen, and {name} is {condition}. Try: heal {name} N",
                name=name,
                condition=condition_name(table.game.sheet(who)),
            )
        )
    return [Revived(who), RestBegun(who)]


def wake(table: ZuriaTable, who: int) -> list[Event]:
    name = table.sheet(who).name
    if condition(table.game.sheet(who)) != "resting":
        raise Refusal(
            tr("{name} is {condition}, not resting.", name=name, condition=condition_name(table.game.sheet(who)))
        )
    return [Woken(who)]

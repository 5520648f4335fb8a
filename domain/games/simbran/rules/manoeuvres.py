"""A manoeuvre, step by step as the chapter gives it."""

from collections.abc import Sequence

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Source
from rollbook.domain.chance.tally import Face, Tally, Term, total_of
from rollbook.domain.dice.roller import roll
from rollbook.domain.games.simbran.commands import Ability, Check, TableRow
from rollbook.domain.games.simbran.events import CheckResolved, ImprovementEarned, TableSet
from rollbook.domain.games.simbran.lists import CHARACTERISTICS, GENERAL, TALENT
from rollbook.domain.games.simbran.rules import labels
from rollbook.domain.games.simbran.rules.sheets import result_tables
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.rolls import dice_for, stats_of
from rollbook.domain.table.commands import Modifier
from rollbook.domain.table.results import Outcome, modifier_terms, reach
from rollbook.domain.table.state import Character, Stat

USUAL_OPENS = 96
USUAL_FUMBLES = 5
UNOWNED_FUMBLES_MORE = 15
UNOWNED_NEEDS = 96
FUMBLE_DICE_SINCE = 3
"""The rules version from which a fumble table that the first die cannot span is rolled on."""


def opens_from(character: Character) -> int:
    return character.number("opens") if "opens" in character.stats else USUAL_OPENS


def fumbles_to(character: Character, unowned: bool = False) -> int:
    owned = character.number("fumbles") if "fumbles" in character.stats else USUAL_FUMBLES
    return owned + UNOWNED_FUMBLES_MORE if unowned else owned


def fails_unowned(command: Check, first: int) -> bool:
    return command.unowned and first < UNOWNED_NEEDS


def is_open(character: Character, command: Check, first: int) -> bool:
    return first >= opens_from(character) and not fails_unowned(command, first)


def ability_of(character: Character, command: Check) -> Stat:
    """The ability rolled, with its characteristic as `tag`. One that is not owned is worth 0."""
    named = command.ability
    if named is None:
        return Stat("", 0)
    stat = character.stats.get(fold(named.name))
    if stat and command.unowned:
        raise Refusal(tr("{name} owns {ability}. Leave out the word unowned.", name=character.name, ability=stat.name))
    if not stat and not command.unowned:
        raise Refusal(
            tr(
                "{name} does not own {ability}. To roll it all the same, add the word unowned.",
                name=character.name,
                ability=named.name,
            )
        )
    return replace(stat, tag=named.characteristic or stat.tag) if stat else Stat(named.name, 0, named.characteristic)


def fumble_kind(ability: Stat, unowned: bool) -> str:
    ownership = "unowned" if unowned else "owned"
    return f"{CHARACTERISTICS[ability.tag]}-{ownership}" if ability.tag else ownership


def read_row(table: TableSet, number: int) -> TableRow:
    """The last row that the number reaches; the first, if it reaches none."""
    return next((row for row in reversed(table.rows) if number >= row.start), table.rows[0])


def result_table(table: SimbranTable, ability: Stat) -> TableSet | None:
    return table.game.tables.get(fold(ability.name)) or table.game.tables.get(GENERAL)


def check(table: SimbranTable, command: Check, chance: Chance) -> list[Event]:
    character = table.present(command.side.who)
    ability = ability_of(character, command)
    if ability.value == TALENT:
        return [talent(table, command, ability)]
    draw = chance.draw(0, character)
    faces = [draw.die(100)]
    if is_open(character, command, faces[0]):
        while faces[-1] >= opens_from(character):
            faces.append(draw.die(100, tr("open roll")))
    result = judge(table, command, faces, draw.source)
    if result.fumble and result.table and table.rules_version >= FUMBLE_DICE_SINCE:
        result = on_fumble_table(table, result, draw)
    earned = [ImprovementEarned(character.id, Ability(ability.name, ability.tag))] if result.improvement else []
    return [draw.rolled(), result.without_hidden() if command.is_sealed else result, *earned]


def on_fumble_table(table: SimbranTable, fumbled: CheckResolved, draw: Draw) -> CheckResolved:
    """A table with a row that starts above 20 is rolled on with its own dice. They are no part of the total."""
    fumbles = result_tables(table.game)[fold(fumbled.table or "")]
    if fumbles.rows[-1].start <= USUAL_FUMBLES + UNOWNED_FUMBLES_MORE:
        return fumbled
    roller = table.character(fumbled.side.who)
    own = roll(dice_for(table, fumbles.dice or "d100"), draw, stats_of(roller, {}), alone=False)
    faces = (
        (*fumbled.side.faces, replace(own.faces[0], mark="extra"), *own.faces[1:]) if own.faces else fumbled.side.faces
    )
    return replace(fumbled, side=replace(fumbled.side, faces=faces), result=fumbles.row(own.total or 0).result)


def talent(table: SimbranTable, command: Check, ability: Stat) -> CheckResolved:
    side = Tally(command.side.who, None, (), (), None)
    return CheckResolved(
        roll=table.entry,
        label=ability.name,
        side=side,
        rule="talent",
        target=command.target,
        outcome="success",
    )


def judge(table: SimbranTable, command: Check, faces: Sequence[int], source: Source) -> CheckResolved:
    character = table.character(command.side.who)
    ability = ability_of(character, command)
    terms = [Term("faces", sum(faces), labels.DICE)]
    if ability.name and not command.unowned:
        terms.append(Term("stat", int(ability.value), ability.name, ability.entry))
    before_modifiers = total_of(terms)
    terms += modifier_terms(command.side)
    if isinstance(command.hidden, Modifier):
        terms.append(Term(labels.HIDDEN, command.hidden.value, command.hidden.label))
    shown = tuple(Face(100, face, "exploded" if at < len(faces) else "") for at, face in enumerate(faces, 1))
    rolled = CheckResolved(
        roll=table.entry,
        label=ability.name + labels.UNOWNED_SUFFIX if command.unowned else ability.name,
        side=Tally(character.id, source, shown, tuple(terms), total_of(terms)),
        rule="unjudged",
        target=command.target,
        open=len(faces) > 1,
    )
    if faces[0] <= fumbles_to(character, command.unowned):
        kind = fumble_kind(ability, command.unowned)
        fumbles = table.game.tables.get(kind)
        fumbled = replace(rolled, outcome="failure", rule="fumble", fumble=True, fumble_kind=kind)
        return replace(fumbled, table=fumbles.name, result=read_row(fumbles, faces[0]).result) if fumbles else fumbled
    if fails_unowned(command, faces[0]):
        return replace(rolled, outcome="failure", rule="unowned")
    threshold = table.rules["improve-at"]
    earns = isinstance(threshold, int) and before_modifiers >= threshold and bool(ability.name) and not command.secret
    return with_outcome(replace(rolled, improvement=earns), total_of(terms), result_table(table, ability))


def with_outcome(check: CheckResolved, total: int, results: TableSet | None) -> CheckResolved:
    if check.target is not None or results is None:
        outcome, rule = reach(total, check.target)
        return replace(check, outcome=outcome, rule=rule if outcome else "unjudged")
    row = read_row(results, total)
    verdict: Outcome | None = None if row.success is None else "success" if row.success else "failure"
    return replace(check, outcome=verdict, rule="table", table=results.name, result=row.result)

"""A manoeuvre, step by step as the chapter gives it."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import Source
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.dice.roller import roll
from rollbook.domain.games.simbran import labels
from rollbook.domain.games.simbran.commands import Ability, Check, TableRow
from rollbook.domain.games.simbran.events import CheckResolved, ImprovementEarned, TableSet
from rollbook.domain.games.simbran.lists import CHARACTERISTICS, GENERAL, TALENT
from rollbook.domain.games.simbran.rules.sheets import result_tables
from rollbook.domain.games.simbran.state import SimbranState, SimbranTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.conditions import under_conditions
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.resolution.grades import FUMBLE, Grade, by_row, judge
from rollbook.domain.resolution.modifiers import ReadySide, modifier_terms
from rollbook.domain.resolution.pipeline import Attempt, NewDraw, Throw
from rollbook.domain.resolution.stat_words import stats_of
from rollbook.domain.resolution.targets import plain_target
from rollbook.domain.table.commands import Modifier
from rollbook.domain.table.effects import boosts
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


class Dice(Throw):
    first: int = 0
    on_fumble_table: int = 0
    """The number that a fumble table is read with."""


class Manoeuvre(Attempt[SimbranState, Dice, CheckResolved], kw_only=True):
    command: Check
    ability: Stat

    @property
    def results(self) -> TableSet | None:
        """The table named after the ability, else the general one."""
        tables = self.table.game.tables
        return tables.get(fold(self.ability.name)) or tables.get(GENERAL)

    def is_open(self, first: int) -> bool:
        return first >= opens_from(self.side.roller) and not self.fails_unowned(first)

    def is_fumble(self, first: int) -> bool:
        return first <= fumbles_to(self.side.roller, self.command.unowned)

    def fails_unowned(self, first: int) -> bool:
        return self.command.unowned and first < UNOWNED_NEEDS

    def throw(self, side: ReadySide, new_draw: NewDraw) -> Dice:
        """A talent needs no roll. Otherwise a d100, and while the roll is open, another."""
        if self.ability.value == TALENT:
            return Dice((), side.no_total(None, ()))
        draw = new_draw()
        faces = [first := draw.die(100)]
        if self.is_open(first):
            while faces[-1] >= opens_from(side.roller):
                faces.append(draw.die(100, tr("open roll")))
        tally, read_with = tally_of(side, draw.source, faces), first
        if self.is_fumble(first) and (dice := self._fumble_dice()):
            own = roll(dice_for(self.table, dice), draw, stats_of(side.roller, {}), alone=False)
            extra = [replace(face, mark="extra") for face in own.faces[:1]]
            tally, read_with = replace(tally, faces=(*tally.faces, *extra, *own.faces[1:])), own.total or 0
        return Dice((draw.rolled(),), tally, first, read_with)

    def _fumble_dice(self) -> str:
        """A fumble table with a row that starts above 20 is rolled on. Its dice are no part of the total."""
        kind, game = fumble_kind(self.ability, self.command.unowned), self.table.game
        is_long = kind in game.tables and game.tables[kind].rows[-1].start > USUAL_FUMBLES + UNOWNED_FUMBLES_MORE
        if is_long and self.table.rules_version >= FUMBLE_DICE_SINCE:
            return result_tables(game)[kind].dice or "d100"
        return ""

    def grade(self, throw: Dice, against: Tally | None) -> CheckResolved:
        """A target decides the outcome, else a table does. With neither, the total stands until the GM rules."""
        tally = throw.tally
        if self.ability.value == TALENT:
            return self.result(CheckResolved, Grade("success", "talent"), tally)
        if self.is_fumble(throw.first):
            return self._fumbled(throw)
        if self.fails_unowned(throw.first):
            return self.result(CheckResolved, Grade("failure", "unowned"), tally)
        if self.target:
            result = self.result(CheckResolved, judge(tally, self.target), tally)
        elif results := self.results:
            row = read_row(results, tally.total or 0)
            result = self.result(CheckResolved, by_row(row.success, "table"), tally)
            result = replace(result, table=results.name, result=row.result)
        else:
            result = self.result(CheckResolved, Grade(None, "unjudged"), tally)
        return replace(result, open=len(tally.faces) > 1, improvement=self._earns_improvement(tally))

    def _fumbled(self, throw: Dice) -> CheckResolved:
        kind = fumble_kind(self.ability, self.command.unowned)
        result = self.result(
            CheckResolved, FUMBLE, throw.tally, fumble=True, fumble_kind=kind, open=self.is_open(throw.first)
        )
        if fumbles := self.table.game.tables.get(kind):
            return replace(result, table=fumbles.name, result=read_row(fumbles, throw.on_fumble_table).result)
        return result

    def _earns_improvement(self, tally: Tally) -> bool:
        """By the dice and the ability, before any modifier."""
        threshold = self.table.rules["improve-at"]
        if not isinstance(threshold, int) or not self.ability.name or self.command.secret:
            return False
        return tally.terms[0].value + int(self.ability.value) >= threshold

    def effects(self, result: CheckResolved) -> list[Event]:
        facts: list[Event] = [result.without_hidden() if self.command.is_sealed else result]
        if result.improvement:
            facts.append(ImprovementEarned(self.side.roller.id, Ability(self.ability.name, self.ability.tag)))
        return facts


def tally_of(side: ReadySide, source: Source, faces: Sequence[int]) -> Tally:
    shown = (*[Face(100, face, "exploded") for face in faces[:-1]], Face(100, faces[-1]))
    return side.tally(source, shown, Term("faces", sum(faces), labels.DICE))


def attempt_check(table: SimbranTable, command: Check) -> Manoeuvre:
    roller = table.present(command.side.who)
    ability = ability_of(roller, command)
    terms: list[Term] = []
    if ability.value != TALENT:
        if ability.name and not command.unowned:
            terms.append(Term("stat", int(ability.value), ability.name, ability.entry))
        terms += modifier_terms(command.side)
        if isinstance(command.hidden, Modifier):
            terms.append(Term(labels.HIDDEN, command.hidden.value, command.hidden.label))
    return Manoeuvre(
        table=table,
        label=ability.name + labels.UNOWNED_SUFFIX if command.unowned else ability.name,
        side=under_conditions(ReadySide(roller, (*terms, *boosts(roller, fold(ability.name)))), "check"),
        target=plain_target(command.target),
        command=command,
        ability=ability,
    )

"""Result tables: rows that a total is looked up in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rollbook.domain.chance.chance import Chance
from rollbook.domain.dice.expression import MOST_SIDES
from rollbook.domain.dice.parser import parse
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.table.names import LONGEST_NAME
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_numbers

if TYPE_CHECKING:
    from rollbook.domain.table.decide import EntryFacts

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class ResultRow(Value):
    start: int
    result: str
    success: bool | None = None


class ResultTable(Value):
    name: str
    rows: tuple[ResultRow, ...]
    """Lowest first. Each runs up to the next."""
    dice: str = ""
    """What is rolled on it when a line names no dice."""

    def row(self, total: int) -> ResultRow:
        """The last row that the total reaches; the first, if it reaches none."""
        return next((row for row in reversed(self.rows) if total >= row.start), self.rows[0])


class SetResultTable(NewerCommand, tag="table"):
    name: str
    rows: tuple[ResultRow, ...]
    dice: str = ""


class ResultTableSet(Event):
    topic = "table.set/1"
    since = 2
    name: str
    rows: tuple[ResultRow, ...]
    dice: str = ""


def spanning_dice(starts: Sequence[int], first: int | None = None, last: int | None = None) -> str:
    """Dice that reach every row, or nothing if none can. `first` and `last` are the table's ends, where it says."""
    low = min(starts, default=1) if first is None else first
    high = max(starts, default=1) if last is None else last
    if last is None and low == 1 and len(starts) < high <= 100:
        high = min(sides for sides in USUAL_DICE if sides >= high)
    if 1 < low <= 10 and high % low == 0 and high // low in USUAL_DICE:
        return f"{low}d{high // low}"
    sides = high - low + 1
    if sides > MOST_SIDES:
        return ""
    die = "(d132+1)/2" if sides == 66 else f"d{sides}"  # A d66 is two d6, which would skip rows.
    return die if low == 1 else f"{die}{low - 1:+}"


def check_rows(rows: Sequence[tuple[int, str]], dice: str) -> None:
    """Each row's start and result, and what is rolled on them."""
    starts = [start for start, _ in rows]
    if not starts or len(set(starts)) < len(starts):
        raise Refusal(tr("A table needs rows that each start from a different number."))
    if not all(result for _, result in rows):
        raise Refusal(tr("Each row of a table needs a result."))
    check_numbers(*starts)
    check_table_dice(dice)


def check_table_dice(dice: str) -> None:
    check_printable(dice)
    if dice:
        parse(dice)


def table_called(rules: AnyRules, table: AnyTable, word: str) -> ResultTable:
    tables = {each.name: each for each in (*table.tables.values(), *rules.tables(table.game).values())}
    name = match(word, {name: name for name in tables})
    if name is None:
        hint = suggestion(word, tables) or tr("Put it on record first: table {name} FILE", name=short(word))
        raise Refusal(tr("No table is called {name}. {hint}", name=short(word), hint=hint))
    return tables[name]


def _set_table(facts: "EntryFacts[Any]", command: SetResultTable, chance: Chance) -> None:
    check_printable(command.name, *[row.result for row in command.rows])
    if not fold(command.name).strip() or len(command.name) > LONGEST_NAME:
        raise Refusal(tr("A name has from 1 to {longest} characters.", longest=LONGEST_NAME))
    check_rows([(row.start, row.result) for row in command.rows], command.dice)
    facts.state(ResultTableSet(command.name, tuple(sorted(command.rows, key=lambda row: row.start)), command.dice))


def _table_set(table: AnyTable, event: ResultTableSet) -> AnyTable:
    return replace(table, tables={**table.tables, fold(event.name): ResultTable(event.name, event.rows, event.dice)})


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [ResultTableSet(each.name, each.rows, each.dice) for each in table.tables.values()]


MECHANISM = Mechanism("tables", decide={SetResultTable: _set_table}, evolve={ResultTableSet: _table_set}, carry=_carry)

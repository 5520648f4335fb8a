"""Result tables: rows that a total is looked up in."""

from collections.abc import Mapping, Sequence
from typing import Self

from rollbook.domain.chance.chance import Chance
from rollbook.domain.dice.doubts import plainly
from rollbook.domain.dice.expression import MOST_SIDES
from rollbook.domain.dice.parser import parse
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.names import LONGEST_NAME
from rollbook.domain.table.result_table import ResultRow, ResultTable
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.state import AnyTable, Character, FeatureState
from rollbook.domain.table.validity import check_numbers
from rollbook.domain.table.versions import LINKED_TABLES_SINCE

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
TABLES: FeatureState[Mapping[str, ResultTable]] = FeatureState("result_tables", {})
"""By folded name."""


class SetResultTable(NewerCommand, tag="table"):
    name: str
    rows: tuple[ResultRow, ...]
    dice: str = ""
    more: tuple[ResultTable, ...] = ()
    """Those that its rows roll on."""

    @property
    def since(self) -> int:
        return LINKED_TABLES_SINCE if self.more else 2


class ResultTableSet(Event):
    topic = "table.set/1"
    since = 2
    name: str
    rows: tuple[ResultRow, ...]
    dice: str = ""

    def respelt(self) -> Self:
        return replace(self, dice=plainly(self.dice))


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


def _set_table(facts: EntryFacts, command: SetResultTable, chance: Chance) -> None:
    check_printable(command.name, *[row.result for row in command.rows])
    if not fold(command.name).strip() or len(command.name) > LONGEST_NAME:
        raise Refusal(tr("A name has from 1 to {longest} characters.", longest=LONGEST_NAME))
    check_rows([(row.start, row.result) for row in command.rows], command.dice)
    facts.state(ResultTableSet(command.name, tuple(sorted(command.rows, key=lambda row: row.start)), command.dice))
    for each in command.more:
        facts.play(SetResultTable(each.name, each.rows, each.dice))


def _table_set(table: AnyTable, event: ResultTableSet) -> AnyTable:
    return TABLES.on(table, {**TABLES.of(table), fold(event.name): ResultTable(event.name, event.rows, event.dice)})


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [ResultTableSet(each.name, each.rows, each.dice) for each in TABLES.of(table).values()]


RULES = FeatureRules(
    decide={SetResultTable: _set_table},
    evolve={ResultTableSet: _table_set},
    carry=_carry,
    result_tables=lambda table: TABLES.of(table).values(),
)

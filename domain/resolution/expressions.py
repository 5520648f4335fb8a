"""From the text of an expression to its dice, under a table's rules."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from rollbook.domain.dice.doubts import check_conditions
from rollbook.domain.dice.expression import Sum
from rollbook.domain.dice.parser import parse
from rollbook.domain.resolution.twenties import with_edge
from rollbook.domain.resolution.writing_out import written_out
from rollbook.domain.table.commands import Edge
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.versions import RICH_SHEETS_SINCE

CONDITIONS_CHECKED_SINCE = 2
"""The rules version from which a condition that no face can meet is refused."""


@lru_cache(maxsize=256)
def expression_of(text: str, rules_version: int, *, divide_down: bool = False) -> Sum:
    expression = parse(text, rules_version, divide_down=divide_down)
    if rules_version >= CONDITIONS_CHECKED_SINCE:
        check_conditions(text, expression)
    return expression


def spelt_out(
    table: AnyTable, roller: Character, text: str, own: Mapping[str, str], spared: Collection[str] = ()
) -> str:
    """An expression with the roller's saved rolls written out."""
    return written_out(text, roller, own, spared) if table.rules_version >= RICH_SHEETS_SINCE else text


def dice_for(table: AnyTable, text: str, edge: Edge = "") -> Sum:
    """What is rolled for an expression that has been spelt out."""
    expression = expression_of(text, table.rules_version, divide_down=table.rules.get("division") == "down")
    return dice_for(table, with_edge(text, expression, edge)) if edge else expression

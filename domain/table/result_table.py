"""Rows that a total is looked up in."""

from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.value import Value

LINK = lazy_pattern(r"\{([^{}]{1,80})\}")
"""In a row: dice, the name of a table, or `again`."""
AGAIN = "again"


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

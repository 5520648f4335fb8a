"""Rows as a file that any spreadsheet opens safely."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from rollbook.domain.protocol.wording import Cells


def inert(cell: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running text as a formula. Numbers stay numbers."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@＝＋－＠") else cell


def csv_lines(columns: Sequence[str], rows: Iterable[Cells], separator: str) -> Iterator[bytes]:
    """The last column is left empty, for the file's stamp."""
    columns = [*columns, "stamp"]
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    yield codecs.BOM_UTF8 + (separator.join(columns) + "\r\n").encode()
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for cells in rows:
        writer.writerow([inert(cells.get(column)) for column in columns])
        yield buffer.getvalue().encode()
        buffer.seek(0)
        buffer.truncate()

"""The oracle tables of a Datasworn book."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from rollbook.domain.features.result_tables.rules import check_rows
from rollbook.domain.table.prepared import PreparedTable, words_in
from rollbook.domain.table.result_table import AGAIN, ResultRow
from rollbook.infrastructure.files.foreign import number, plain

Record = Mapping[str, Any]
_MOST_ROLLS = 5


def is_oracles(data: Any) -> bool:
    return isinstance(data, dict) and (
        "oracles" in data or "rows" in data or str(data.get("type")).startswith("oracle")
    )


def tables_in(book: Record) -> list[tuple[str, Record]]:
    """Each with a name of its own. One that repeats gets that of its collection too, and then a number."""
    found = list(_walk({"contents": book["oracles"]} if "oracles" in book else book, ""))
    repeats, used = Counter(words_in(name) for _, name, _ in found), Counter[str]()
    named = []
    for within, own, table in found:
        name = re.sub("[{}]", "", f"{within} {own}" if repeats[words_in(own)] > 1 else own)[:76].strip()
        used[words_in(name)] += 1
        named.append((name if used[words_in(name)] == 1 else f"{name} {used[words_in(name)]}", table))
    return named


def _walk(node: Record, within: str) -> Iterator[tuple[str, str, Record]]:
    name = plain(str(node.get("name") or ""))
    if "rows" in node:
        yield within, name, node
    for key in ("contents", "collections"):
        for child in (node.get(key) or {}).values():
            yield from _walk(child, name)


def table_of(name: str, table: Record, names: Mapping[str, str]) -> PreparedTable:
    """`names` are the book's tables, by id. A row with no range is only a remark."""
    ranges = [(row.get("roll") or row, row) for row in table["rows"]]
    spans = sorted(
        (number(span["min"]), number(span["max"]), _text(row, names))
        for span, row in ranges
        if span.get("min") is not None
    )
    rows, dice = list[ResultRow](), re.sub("^1d", "d", table.get("dice") or "d100")
    for at, (low, high, text) in enumerate(spans):
        rows.append(ResultRow(low, text))
        if at + 1 < len(spans) and high + 1 < spans[at + 1][0]:
            rows.append(ResultRow(high + 1, "-"))
    check_rows([(row.start, row.result) for row in rows], dice)
    return PreparedTable(name, tuple(rows), dice)


def _text(row: Record, names: Mapping[str, str]) -> str:
    text = ", ".join(filter(None, (row.get(key) for key in ("text", "text2", "text3"))))
    text = plain(re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text[:2000]).replace("__", "").replace("**", ""))
    rolled = [
        names.get(each["oracle"]) if each.get("oracle") else AGAIN
        for each in row.get("oracle_rolls") or ()
        for _ in range(min(_MOST_ROLLS, each.get("number_of_rolls") or 1))
    ]
    links = ", ".join(f"{{{name}}}" for name in rolled if name)
    return f"{text.rstrip('.,')}: {links}" if links and text else links or text or "-"

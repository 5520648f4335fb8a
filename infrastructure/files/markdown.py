"""The cells of the table in a Markdown file, or else of its list."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal

LONGEST = 500_000
MOST_LINES = 21_000
_PIPE = re.compile(r"(?<!\\)\|")
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
_INLINE = MarkdownIt("commonmark", {"html": False})

Cells = list[tuple[int, list[str]]]
"""Each row, with the number of its line."""


def markdown_cells(text: str, name: str) -> Cells:
    """Tables under one same header are one table. A list's items are numbered. Prose is passed over."""
    if len(text) > LONGEST or text.count("\n") > MOST_LINES:
        raise Refusal(
            tr(
                "{file} is over {lines:,} lines or {most:,} characters of Markdown. Save it as CSV.",
                file=name,
                lines=MOST_LINES,
                most=LONGEST,
            )
        )
    tokens = _BLOCKS.parse(text)
    found = list(_tables(tokens, text.split("\n"), name)) or list(_lists(tokens))
    for other in found[1:]:
        if other[0][1] != found[0][0][1]:
            raise Refusal(
                tr(
                    "{file} has another table or list at line {line}. Give each a file of its own.",
                    file=name,
                    line=other[0][0],
                )
            )
    return [row for at, rows in enumerate(found) for row in rows[bool(at) :]]


def _tables(tokens: Sequence[Token], lines: Sequence[str], name: str) -> Iterator[Cells]:
    rows: Cells = []
    for at, token in enumerate(tokens):
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0] + 1, []))
        elif token.type in ("th_open", "td_open"):
            rows[-1][1].append(_plain(tokens[at + 1].content))
        elif token.type == "tr_close":
            number, cells = rows[-1]
            line = lines[number - 1].lstrip("> \t")
            if "|" not in line and len(cells) > 1:
                rows.pop()  # Prose that follows with no blank line.
            elif len(_PIPE.split(line.removeprefix("|").rstrip("| \t"))) > len(cells):
                problem = tr("it has more cells than the header. Inside a cell, write | as \\|.")
                raise Refusal(tr("Row {row} of {file}: {problem}", row=number, file=name, problem=problem))
        elif token.type == "table_close":
            yield rows
            rows = []


def _lists(tokens: Sequence[Token]) -> Iterator[Cells]:
    """Whatever is nested in an item is a remark on it."""
    rows: Cells = []
    for at, token in enumerate(tokens):
        if token.type == "list_item_open" and token.level == 1 and token.map:
            has_text = tokens[at + 1].type == "paragraph_open"
            rows.append((token.map[0] + 1, [token.info, _plain(tokens[at + 2].content) if has_text else ""]))
        elif token.type.endswith("_list_close") and token.level == 0:
            if len({cells[0] for _, cells in rows}) == 1:
                rows = [(number, [str(place), cells[1]]) for place, (number, cells) in enumerate(rows, 1)]
            yield rows
            rows = []


def _plain(source: str) -> str:
    if not re.search(r"[*_`\\\[<&]", source):
        return source
    parts = _INLINE.parseInline(re.sub(r"(?i)<br ?/?>", " ", source))[0].children or []
    return "".join(" " if part.type.endswith("break") else part.content for part in parts)

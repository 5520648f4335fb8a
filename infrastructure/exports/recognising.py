"""Telling a GM's export from the players' by what it holds, whatever its name and however it was saved again."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, groupby
from pathlib import Path
from typing import Literal

from rollbook.domain.messages import tr, translatable
from rollbook.infrastructure.files.reading import encoding_of
from rollbook.infrastructure.locales import LANGUAGES, in_language
from rollbook.infrastructure.logformat.jsonl import record_lines
from rollbook.infrastructure.logformat.saved import SavedFile

_PIECE = 1_000_000
_SEEDS = re.compile(r'"seeds"\s*:\s*\{\s*"(?:screen|table)"\s*:\s*"[0-9a-f]{64}"')
_HEADER = re.compile(r'"?entry"?([,;\t|])"?time"?\1')
_ITEM = re.compile(r"\s*- \*\*[0-9]+\*\* (?P<text>.*) \((?P<marks>[^()]*)\)\s*")

_SECRET, _HIDDEN = translatable("secret"), translatable("hidden")
_VEILS = (translatable("a secret"), translatable("a secret roll"))
HOLDS_HIDDEN_SHEETS = translatable("The GM's copy. It shows hidden sheets: keep it from the players.")
_AMENDED = translatable("entry {entry} is amended: {text}")
_JUDGED_AGAIN = translatable("{text}; judged again: {entries}")
_ABOUT_ANOTHER = (
    translatable("undone: {entries}"),
    translatable("restored: {entries}"),
    translatable("entry {entry} is disputed"),
    translatable("entry {entry} is disputed by {name}"),
    translatable("ruling on entry {entry}: it stands"),
    translatable("ruling on entry {entry}: success"),
    translatable("ruling on entry {entry}: failure"),
    translatable("ruling on entry {entry}: sealed"),
)
"""The players see these too. In the GM's recap, the entry that they are about gives it away."""


def kept_from_players(path: Path) -> Literal["seeds", "secrets"] | None:
    """A recap or a table has no seeds, so the GM's is known by an entry that is marked as sealed and yet told."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        text = io.TextIOWrapper(file, encoding_of(file.peek(200)[:200]) or "utf-8-sig", "replace", newline="")
        lines = iter(partial(text.readline, _PIECE), "")
        first = next((line for line in lines if line.strip()), "").lstrip("\ufeff \t")
        if first.startswith(("{", "<")):
            in_sight = _has_seeds(chain([first], iter(partial(text.read, _PIECE), "")))
            return "seeds" if in_sight or (first.startswith("<") and _has_seeds(_unpacked(path))) else None
        if header := _HEADER.match(first):
            return "secrets" if _table_tells(csv.DictReader(chain([first], lines), delimiter=header[1])) else None
        return "secrets" if first.startswith("# ") and _recap_tells(lines) else None


def _unpacked(page: Path) -> Iterator[str]:
    with page.open("rb") as file:
        yield from (
            text.decode(errors="replace") for _, text in record_lines(SavedFile(file)) if isinstance(text, bytes)
        )


def _has_seeds(pieces: Iterable[str]) -> bool:
    tail = ""
    for piece in pieces:
        if _SEEDS.search(tail + piece):
            return True
        tail = piece[-200:]
    return False


def _table_tells(rows: Iterator[dict[str, str]]) -> bool:
    with suppress(csv.Error):
        for _, same_entry in groupby(rows, lambda row: (row.get("session"), row.get("entry"))):
            its_rows = list(same_entry)
            if its_rows[0].get("gm_only") in ("true", "TRUE"):
                return True
            sides = [row for row in its_rows if row.get("kind") in ("roll", "play")]
            marks = sides[0].get("notes") or "" if sides else ""
            if _is_marked(marks, _SECRET) and sides[0].get("faces"):
                return True
            if _is_marked(marks, _HIDDEN) and (sides[0].get("reason") or all(side.get("total") for side in sides)):
                return True
    return False


def _recap_tells(lines: Iterable[str]) -> bool:
    veiled = _any_of(_VEILS)
    veiled = f"(?:{veiled}|{_any_of([_AMENDED], veiled)})"
    for_players = re.compile(f"{veiled}|{_any_of([_JUDGED_AGAIN], veiled)}|{_any_of(_ABOUT_ANOTHER)}")
    modifier = re.compile(f"[+-][0-9]+ {_any_of([_HIDDEN])}")
    for line in lines:
        if line.strip() in _forms(HOLDS_HIDDEN_SHEETS):
            return True
        if not (item := _ITEM.fullmatch(line)):
            continue
        text, has_reason = item["text"].strip("~"), " — *" in item["text"]
        if _is_marked(item["marks"], _SECRET) and (has_reason or not for_players.fullmatch(text)):
            return True
        if _is_marked(item["marks"], _HIDDEN) and (has_reason or modifier.search(text)):
            return True
    return False


def _is_marked(marks: str, mark: str) -> bool:
    return not _forms(mark).isdisjoint(marks.split("; "))


@cache
def _forms(message: str) -> frozenset[str]:
    """The message in every language, since the file may be in any, with a mark for each of its arguments."""
    forms = set()
    for code in LANGUAGES:
        with in_language(code):
            forms.add(tr(message, entry="\0", entries="\0", name="\0", text="\1"))
    return frozenset(forms)


def _any_of(messages: Iterable[str], text: str = "") -> str:
    """A pattern for these messages, in any language, with the pattern `text` for their text."""
    forms = {form for message in messages for form in _forms(message)}
    return f"(?:{'|'.join(map(re.escape, sorted(forms)))})".replace("\0", ".+").replace("\1", text)

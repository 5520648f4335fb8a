"""Choosing an export's format, and writing it whole or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.files.writing import check_not_a_book, replacing
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.session import Session

ENDINGS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".csv": "csv",
}


def format_for(target: Path | None, chosen: str | None) -> str:
    if target:
        check_not_a_book(target)
    found = (chosen and chosen.lower()) or (ENDINGS.get(target.suffix.lower()) if target else "jsonl")
    if found not in ENDINGS.values():
        raise Refusal(
            tr("End the file's name in .jsonl, .md, .html or .csv, or give --format jsonl, markdown, html or csv.")
        )
    return str(found)


def render(evenings: Sequence[Session], format: str) -> Iterator[bytes]:
    if format == "jsonl":
        return (line for evening in evenings for line in jsonl.lines(evening.sound_part()))
    if format == "markdown":
        from rollbook.infrastructure.exports.markdown import recap

        return recap(evenings)
    if format == "csv":
        from rollbook.infrastructure.exports.spreadsheet import table

        return table(evenings)
    from rollbook.infrastructure.exports.page import page

    return page(evenings)


def write(target: Path, chunks: Iterable[bytes]) -> None:
    with replacing(target) as scratch, scratch.open("xb") as file:
        file.writelines(chunks)

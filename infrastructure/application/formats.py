"""Choosing an export's format, and writing it whole or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.writing import check_not_a_book, replacing
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.session import Session

ENDINGS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".csv": "csv",
}
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|"}


def format_for(target: Path | None, chosen: str | None) -> str:
    if target:
        check_not_a_book(target)
    found = (chosen and chosen.lower()) or (ENDINGS.get(target.suffix.lower()) if target else "jsonl")
    if found not in ENDINGS.values():
        raise Refusal(
            tr("End the file's name in .jsonl, .md, .html or .csv, or give --format jsonl, markdown, html or csv.")
        )
    return str(found)


def story_format_for(target: Path | None, chosen: str | None) -> str:
    if target:
        check_not_a_book(target)
    found = (chosen and chosen.lower()) or (ENDINGS.get(target.suffix.lower()) if target else "markdown")
    if found not in ("markdown", "html"):
        raise Refusal(
            tr("A story is Markdown or HTML. End the file's name in .md or .html, or give --format markdown or html.")
        )
    return str(found)


def separator_for(format: str, chosen: str | None) -> str:
    if chosen is None:
        return ","
    if format != "csv":
        raise Refusal(tr("--separator is for CSV. End the file's name in .csv, or give --format csv."))
    separator = SEPARATORS.get(chosen.lower(), chosen)
    if separator not in SEPARATORS.values():
        raise Refusal(tr('--separator is comma, semicolon, tab or pipe, or the mark itself in quotes, such as ";".'))
    return separator


def render(evenings: Sequence[Session], format: str, separator: str = ",") -> Iterator[bytes]:
    if format == "jsonl":
        return (line for evening in evenings for line in jsonl.lines(evening.sound_part()))
    if format == "markdown":
        from rollbook.infrastructure.present.markdown.recap import recap

        return recap(evenings)
    if format == "csv":
        from rollbook.infrastructure.present.csv.entries import table

        return table(evenings, separator)
    from rollbook.infrastructure.present.html.page import page

    return page(evenings)


def render_story(evenings: Sequence[Session], format: str, *, for_gm: bool, most: int | None = None) -> Iterator[bytes]:
    from rollbook.domain.views.mends import mended_in
    from rollbook.domain.views.story import abridge

    ledgers, names = [each.ledger for each in evenings], [each.name for each in evenings]
    mended = mended_in(zip(names, ledgers, strict=True))
    story = abridge(ledgers, names, [mended[each.id] for each in evenings])
    if format == "markdown":
        from rollbook.infrastructure.present.markdown.story import story_markdown, story_within

        return iter([story_within(story, for_gm, most).encode()]) if most else story_markdown(story, for_gm)
    from rollbook.infrastructure.present.html.story import story_page

    return story_page(story, for_gm)


def write(target: Path, chunks: Iterable[bytes], *, private: bool = False) -> None:
    with replacing(target, private=private) as scratch, scratch.open("wb") as file:
        file.writelines(chunks)

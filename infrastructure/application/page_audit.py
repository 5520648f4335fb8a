"""Making an exported page again from its record, to check that it shows nothing else."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import zip_longest

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.line import quote
from rollbook.infrastructure.application.access import Access, Export
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.audit.checks import Audit, PageVerdict
from rollbook.infrastructure.files.reading import path_of, reading
from rollbook.infrastructure.locales import in_language
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.deflated import OPENING, block_of, inflated
from rollbook.infrastructure.logformat.saved import SavedFile
from rollbook.infrastructure.logformat.stored import blaming_the_saving

_MARK = re.compile(rb'<meta name="generator" content="([^"<>]*)">')
_BEFORE_THE_MARK = b'<meta charset="utf-8">'


def is_page(export: Export) -> bool:
    """Whether it is one, or a browser would open it as one."""
    return any(each.in_page for each in export.stored.values()) or export.path.lower().endswith((".html", ".htm"))


def check_page(sessions: Sessions, export: Export, audits: Sequence[Audit], *, record_alone: bool) -> PageVerdict:
    """Anyone can write any mark, so no mark excuses a page that differs."""
    if record_alone:
        return _unchecked(tr("The page's text was not checked, since --record audits the record alone."))
    if any(finding.aspect != "receipts" for each in audits for finding in each.findings):
        return _unchecked(tr("The page's text was not checked, since its record fails."))
    problem = _mismatch(sessions, export)
    if problem is None:
        return PageVerdict("ok")
    if not all(each.ok for each in audits):
        return PageVerdict("failed", problem)
    file = quote(export.path) if path_of(export.path).is_file() else "FILE"
    options = " --campaign" * (len(audits) > 1) + " --gm" * (audits[0].stored.seeds.table is not None)
    advice = (
        tr("The record inside is sound, but do not rely on what this page shows."),
        tr("To make a true page from it: {command}", command=f"rollbook --from {file} export{options} -o true.html"),
        tr("To audit the record alone: {command}", command=f"rollbook verify {file} --record"),
    )
    return PageVerdict("failed", "\n".join([f"{problem}.", *advice]))


def _unchecked(why: str) -> PageVerdict:
    return PageVerdict("unchecked", " ".join([why, tr("For the story on record: rollbook --from FILE log")]))


def _mismatch(sessions: Sessions, export: Export) -> str | None:
    from rollbook.infrastructure.present.html.edition import edition
    from rollbook.infrastructure.present.html.page import page

    if not path_of(export.path).is_file():
        return tr("it came through a pipe, so it cannot be compared with its record. Save it, and name the file")
    mark = _mark_of(export.path)
    try:
        with (
            sessions.reading_all([Access(listing, export) for listing in export.listings]) as evenings,
            in_language(mark.rpartition(" ")[2]),
        ):
            expected, own_mark = SavedFile(BytesIO(b"".join(page(evenings)))), edition()
    except Refusal as refusal:
        return str(refusal)
    with reading(export.path) as file:
        saved = SavedFile(file)
        place = _first_difference(saved, expected)
    if place is None:
        return None
    problem = tr("what it shows is not what its record gives, first at line {line}", line=place)
    if mark != own_mark:
        return tr("{problem} (it was edited, or another version of Rollbook made it)", problem=problem)
    if saved.resaved:
        return blaming_the_saving(problem)
    return tr("{problem} (it was edited, or a browser saved it again)", problem=problem)


def _first_difference(saved: SavedFile, expected: SavedFile) -> int | None:
    """Markup, style and script all count, since each can change what a reader sees. So does the record's spelling.

    So do spaces: one more in the style, and the page's content security policy turns all of it off.
    """
    last = 0
    for (place, found), (_, due) in zip_longest(_unmarked(saved), _unmarked(expected), fillvalue=(0, b"")):
        last = place or last
        if found != due:
            return last
    return None


def _unmarked(saved: SavedFile) -> Iterator[tuple[int, bytes]]:
    """A packed block counts by what it holds, since two machines may pack the same bytes differently."""
    lines, previous = saved.exact_lines(), b""
    for place, text in lines:
        if not (previous == _BEFORE_THE_MARK and _MARK.fullmatch(text)):
            yield place, text
        previous = text
        if text.startswith(OPENING):
            block, closing = block_of(lines)
            yield place + 1, _digest(block)
            yield place + len(block) + 1, closing


def _digest(block: list[bytes]) -> bytes:
    found = sha256()
    try:
        for piece in inflated(block):
            found.update(piece)
    except Unreadable:
        return b""
    return found.hexdigest().encode()


def _mark_of(path: str) -> str:
    """The edition that a page claims."""
    with reading(path) as file:
        marks = (found[1] for _, text in SavedFile(file).lines() if (found := _MARK.search(text)))
        return next(marks, b"").decode(errors="replace")

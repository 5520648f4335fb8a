"""Making an exported page again from its record, to check that it shows nothing else."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import zip_longest

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.access import Access, Export
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.audit.checks import Audit, PageVerdict
from rollbook.infrastructure.files.reading import path_of, reading
from rollbook.infrastructure.locales import in_language
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.deflated import OPENING, block_of, inflated
from rollbook.infrastructure.logformat.saved import SavedFile, blaming_the_saving, originals

_MARK = re.compile(rb'<meta name="generator" content="([^"<>]*)">')
_BROWSERS_COPY = re.compile(rb'<body class="export[a-z ]* scripted"')


def is_page(export: Export) -> bool:
    """Whether it is one, or a browser would open it as one."""
    return any(each.in_page for each in export.stored.values()) or export.path.lower().endswith((".html", ".htm"))


def check_page(sessions: Sessions, export: Export, audits: Sequence[Audit]) -> PageVerdict:
    from rollbook.infrastructure.exports.edition import edition
    from rollbook.infrastructure.exports.page import page

    unsound = _unchecked(tr("The page's text was not checked, since its record fails."))
    if any(finding.aspect != "receipts" for each in audits for finding in each.findings):
        return unsound
    if not path_of(export.path).is_file():
        return _unchecked(tr("The page's text was not checked, since it came through a pipe."))
    marks, is_browsers_copy = _origin(export.path)
    language = min(marks, default=b"").decode(errors="replace").rpartition(" ")[2]
    try:
        with (
            sessions.reading_all([Access(listing, export) for listing in export.listings]) as evenings,
            in_language(language),
        ):
            expected, own_mark = SavedFile(BytesIO(b"".join(page(evenings)))), edition().encode()
    except Refusal:
        return unsound
    with reading(export.path) as file:
        saved = SavedFile(file)
        place = _first_difference(saved, expected)
    if place is None:
        return PageVerdict("ok")
    if own_mark not in marks:
        return _unchecked(
            tr(
                "The page's text was not checked: it is not what this Rollbook gives, "
                "so another version made it, or it was edited."
            )
        )
    if is_browsers_copy:
        return _unchecked(
            tr(
                "The page's text was not checked: it is not what this Rollbook gives, "
                "so a browser saved it again, or it was edited."
            )
        )
    problem = tr("what it shows is not what its record gives, first at line {line}", line=place)
    return PageVerdict("failed", blaming_the_saving(problem) if saved.resaved else problem)


def _unchecked(why: str) -> PageVerdict:
    return PageVerdict("unchecked", " ".join([why, tr("For the story on record: rollbook --from FILE log")]))


def _first_difference(saved: SavedFile, expected: SavedFile) -> int | None:
    """Markup, style and script all count, since each can change what a reader sees. So does the record's spelling."""
    last = 0
    for (place, found), (_, due) in zip_longest(_unmarked(saved), _unmarked(expected), fillvalue=(0, b"")):
        last = place or last
        if found != due and not (saved.resaved and due in originals(found)):
            return last
    return None


def _unmarked(saved: SavedFile) -> Iterator[tuple[int, bytes]]:
    """A packed block counts by what it holds, since two machines may pack the same bytes differently."""
    lines = saved.lines()
    for place, text in lines:
        if not _MARK.fullmatch(text):
            yield place, text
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


def _origin(path: str) -> tuple[set[bytes], bool]:
    """The editions that a page claims, and whether it was saved from a browser after its script had run."""
    marks: set[bytes] = set()
    is_browsers_copy = False
    with reading(path) as file:
        for _, text in SavedFile(file).lines():
            marks.update(_MARK.findall(text))
            is_browsers_copy = is_browsers_copy or bool(_BROWSERS_COPY.search(text))
    return marks, is_browsers_copy

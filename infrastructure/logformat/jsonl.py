"""The lossless export: one entry a line. Its reader also finds those lines inside an exported page."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import msgspec

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import NewerFormat, Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.entry import Secret
from rollbook.infrastructure.files.reading import path_of, reading
from rollbook.infrastructure.logformat.chain import FORMAT, NO_LINK
from rollbook.infrastructure.logformat.codec import BAD_JSON, Unreadable, canonical
from rollbook.infrastructure.logformat.deflated import OPENING, block_of, inflated, lines_in
from rollbook.infrastructure.logformat.entries import LARGEST_ENTRY, StoredEntry, check_link
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.saved import SavedFile
from rollbook.infrastructure.logformat.stamps import stamp_of
from rollbook.infrastructure.logformat.stored import Fault, StoredSession, blaming_the_saving
from rollbook.infrastructure.logformat.witness import Witness, is_witness, read_witness
from rollbook.infrastructure.progress import tracked

DEEPEST_NESTING = 32
PAGE_MARKER = b'<script type="application/x-ndjson" id="record">'
PACKED_MARKER = OPENING + b'record">'
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class HexSeeds(Value):
    screen: str
    table: str


class ExportLine(Value):
    entry: int
    events: list[tuple[str, msgspec.Raw]]
    link: str
    secrets: tuple[Secret, ...] = ()
    format: int | None = None
    session: str | None = None
    seeds: HexSeeds | None = None


class _Version(msgspec.Struct):
    format: int = FORMAT


_read_line = msgspec.json.Decoder(ExportLine).decode


def lines(copy: StoredSession) -> Iterator[bytes]:
    table, secret = copy.seeds.table, copy.seeds.secret
    head: tuple[Any, ...] = (
        FORMAT,
        copy.session,
        HexSeeds(secret.hex(), table.hex()) if table and secret else None,
    )
    for record in tracked(copy.entries, tr("writing")):
        yield line_of(record, *head)
        head = ()


def line_of(record: StoredEntry, *head: Any) -> bytes:
    """`head` is what only a session's first line has."""
    events = [(topic, msgspec.Raw(data)) for topic, data in record.events]
    return canonical(ExportLine(record.number, events, record.link.hex(), record.secrets, *head)) + b"\n"


class _Gathering:
    """One session's lines, as they are read."""

    def __init__(self, session: str = "", seeds: Seeds | None = None) -> None:
        self.session, self.seeds = session, seeds or Seeds()
        self.entries = PackedEntries()
        self.link = NO_LINK
        self.places: list[int] = []
        self.fault: Fault | None = None
        self.witnesses: list[Witness] = []

    def add(self, line: ExportLine, place: int) -> None:
        self.entries.append(entry := _stored(line))
        self.link = entry.link
        self.places.append(place)


def _stored(line: ExportLine) -> StoredEntry:
    events = tuple([(topic, bytes(data)) for topic, data in line.events])
    return StoredEntry(line.entry, events, _unhex(line.link), line.secrets)


def read_record(text: bytes) -> tuple[StoredEntry, str | None]:
    """One line of an export, and the session that it starts, if it is the first."""
    line = _parse(text)
    _check_format(line.format or 0)
    return _stored(line), line.session


def _check_letters(name: str, place: int, text: bytes, found: Sequence[_Gathering]) -> None:
    """A file that went through another encoding is refused, since its audit would read as a forgery's."""
    try:
        line = _parse(text)
        session, before = (found[-1].session, found[-1].link) if found and not line.session else (line.session, NO_LINK)
        check_link(_stored(line), session or "", line.entry, before)
    except Unreadable:
        raise Refusal(
            tr(
                "{file} was saved again, as PowerShell's > does, and line {line} is no longer as it was written. "
                "Export it again with -o FILE.",
                file=name,
                line=place,
            )
        ) from None


def read_export(name: str) -> list[StoredSession]:
    """The sessions in a file. Reading stops at the first bad line, which becomes the last session's fault."""
    found: list[_Gathering] = []
    cause = ""
    with reading(name) as file:
        saved = SavedFile(file)
        for place, text in tracked(record_lines(saved), tr("reading")):
            if isinstance(text, Unreadable):
                cause = _stop(found, str(text), place)
                break
            if saved.resaved and text.startswith(b'{"entry"') and not text.isascii():
                _check_letters(name, place, text, found)
            try:
                if found and is_witness(text) and not saved.is_page:
                    found[-1].witnesses.append(read_witness(text))
                else:
                    _gather(found, _parse(text), place)
            except Unreadable as error:
                problem = (
                    blaming_the_saving(str(error)) if saved.resaved and text.startswith(b'{"entry"') else str(error)
                )
                if text.startswith(b'{"entry":1,' if found else b'{"entry"'):
                    found.append(_Gathering())
                cause = _stop(found, problem, place)
                break
    if not found:
        if (stamp := stamp_of(path_of(name))) and stamp.kind == "story":
            raise Refusal(
                tr(
                    "{file} is a story: an abridgement, which holds no record and cannot be audited. "
                    "Ask the GM for the full history, made by: export -o FILE.html",
                    file=name,
                )
            )
        if cause:
            problem = tr("{file} is not a Rollbook export ({cause}).", file=name, cause=cause)
        else:
            problem = tr("{file} is not a Rollbook export.", file=name)
        raise Refusal(" ".join([problem, tr("Give a .jsonl or .html file made by: export")]))
    return [
        StoredSession(
            each.session,
            each.entries,
            each.seeds,
            each.fault,
            each.places,
            saved.resaved,
            saved.is_page,
            each.witnesses,
        )
        for each in found
    ]


def _stop(found: Sequence[_Gathering], problem: str, place: int) -> str:
    """Makes a problem the last session's fault, and gives it in words for when there is none."""
    if found:
        found[-1].fault = Fault(len(found[-1].entries) + 1, problem, tr("line {line}", line=place))
    return tr("at line {line}, {problem}", line=place, problem=problem)


def _gather(found: list[_Gathering], line: ExportLine, place: int) -> None:
    if line.session is None:
        if not found:
            raise Unreadable(tr("it is not the first entry of a session"))
        found[-1].add(line, place)
        return
    _check_format(line.format or 0)
    if line.format != FORMAT or not re.fullmatch("[0-9a-f]{32}", line.session):
        raise Unreadable(tr("the line does not give the format and the session's id"))
    if any(each.session == line.session for each in found):
        raise Unreadable(tr("the session starts a second time"))
    seeds = Seeds(_unhex(line.seeds.table), _unhex(line.seeds.screen)) if line.seeds else None
    session = _Gathering(line.session, seeds)
    session.add(line, place)
    found.append(session)


def record_lines(saved: SavedFile) -> Iterator[tuple[int, bytes | Unreadable]]:
    """The numbered lines that hold entries: all of a plain export's, or those of a page's record.

    Those of a packed record all have the number of its first line, and end with its damage, if it has any.
    """
    lines = saved.lines()
    if not saved.is_page:
        yield from lines
        return
    place, marker = next((line for line in lines if line[1] in (PAGE_MARKER, PACKED_MARKER)), (0, b""))
    if marker == PACKED_MARKER:
        try:
            yield from ((place + 1, text) for text in lines_in(inflated(block_of(lines)[0]), LARGEST_ENTRY))
        except Unreadable as damage:
            yield place + 1, damage
    elif marker:
        for place, text in lines:
            if text.startswith(b"</script>"):
                return
            yield place, text
        yield place + 1, b""  # The record is never closed, so the page was cut off.


def _parse(text: bytes) -> ExportLine:
    # A page writes each `<` as six characters, which count as one.
    if len(text) > LARGEST_ENTRY and len(text) - 5 * text.count(b"\\u003c") > LARGEST_ENTRY:
        raise Unreadable(tr("the line is over the limit of {size} MB", size=LARGEST_ENTRY // 1_000_000))
    try:
        if len(text) > 4096:
            _check_nesting(text)
        line = _read_line(text)
        if b"\\u" not in text and canonical(line) == text:
            return line
        # Another tool has respelt this line. The chain is over the canonical form, so restore that.
        _check_nesting(text)
        return _read_line(canonical(json.loads(text, object_pairs_hook=_without_repeats)))
    except (*BAD_JSON, ValueError, OverflowError) as error:
        _check_nesting(text)
        _check_version(text)
        if "truncated" in str(error) or not text:
            raise Unreadable(tr("the line is cut off")) from None
        raise Unreadable(tr("the line is not an entry ({problem})", problem=str(error)[:80])) from None


def _check_nesting(text: bytes) -> None:
    brackets = _STRING.sub(b"", text).translate(None, _NOT_BRACKETS)
    if any(depth > DEEPEST_NESTING for depth in accumulate(1 if each in b"[{" else -1 for each in brackets)):
        raise Unreadable(tr("the line nests deeper than the limit of {limit}", limit=DEEPEST_NESTING))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Unreadable(tr("the line gives a key twice"))
    return found


def _check_version(text: bytes) -> None:
    try:
        version = msgspec.json.decode(text, type=_Version).format
    except BAD_JSON:
        return
    _check_format(version)


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise NewerFormat(
            tr(
                "That export is of format {version}, newer than this Rollbook's ({known}). Upgrade Rollbook.",
                version=version,
                known=FORMAT,
            )
        )


def _unhex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise Unreadable(tr("a hash or seed on the line is not hexadecimal")) from None

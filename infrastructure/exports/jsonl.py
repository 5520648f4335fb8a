"""The lossless export: one entry a line. Its reader also finds those lines inside an exported page."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import accumulate, count
from typing import IO, Any

import msgspec

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.record.entries import Secret
from rollbook.domain.refusal import NewerFormat, Refusal
from rollbook.domain.value import Value
from rollbook.infrastructure.chain import FORMAT
from rollbook.infrastructure.codec import BAD_JSON, Unreadable, canonical
from rollbook.infrastructure.evenings import Copy, Fault
from rollbook.infrastructure.files import encoding_of, reading
from rollbook.infrastructure.packed import PackedRecords
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.records import LARGEST_ENTRY, Record

DEEPEST_NESTING = 32
PAGE_MARKER = b'<script type="application/x-ndjson" id="record">'
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class HexSeeds(Value):
    screen: str
    table: str


class Line(Value):
    entry: int
    events: list[tuple[str, msgspec.Raw]]
    link: str
    secrets: tuple[Secret, ...] = ()
    format: int | None = None
    session: str | None = None
    seeds: HexSeeds | None = None


class _Version(msgspec.Struct):
    format: int = FORMAT


_read_line = msgspec.json.Decoder(Line).decode


def lines(copy: Copy) -> Iterator[bytes]:
    table, screen = copy.seeds.table, copy.seeds.screen
    head: tuple[Any, ...] = (
        FORMAT,
        copy.session,
        HexSeeds(screen.hex(), table.hex()) if table and screen else None,
    )
    for record in tracked(copy.records, "writing"):
        events = [(topic, msgspec.Raw(data)) for topic, data in record.events]
        yield canonical(Line(record.number, events, record.link.hex(), record.secrets, *head)) + b"\n"
        head = ()


def read_export(name: str) -> list[Copy]:
    """The sessions in a file. Reading stops at the first bad line, which becomes the last session's fault."""
    heads: list[Line] = []
    records: list[PackedRecords] = []
    places: list[list[int]] = []
    fault = None
    with reading(name) as file:
        for place, text in tracked(_record_lines(file), "reading"):
            try:
                line = _parse(text)
                if line.session is not None:
                    _check_head(line, heads)
                    heads.append(line)
                    records.append(PackedRecords())
                    places.append([])
                elif not heads:
                    raise Unreadable("it is not the first entry of a session")
                events = tuple([(topic, bytes(data)) for topic, data in line.events])
                records[-1].append(Record(line.entry, events, _unhex(line.link), line.secrets))
                places[-1].append(place)
            except Unreadable as error:
                begins_another = not records or text.startswith(b'{"entry":1,')
                fault = Fault(1 if begins_another else len(records[-1]) + 1, str(error), f"line {place}")
                break
    if fault and fault.entry == 1 and text.startswith(b'{"entry"'):
        heads.append(Line(1, [], ""))
        records.append(PackedRecords())
        places.append([])
    if not heads:
        cause = f" (at {fault.where}, {fault.problem})" if fault else ""
        raise Refusal(f"{name} is not a Rollbook export{cause}. Give a .jsonl or .html file made by: export")
    return [
        Copy(head.session or "", found, _seeds(head), fault if head is heads[-1] else None, numbers)
        for head, found, numbers in zip(heads, records, places, strict=True)
    ]


def _record_lines(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The numbered lines that hold entries. None is ever read past the limit."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = encoding_of(buffered.peek(200))
    wide = io.TextIOWrapper(buffered, encoding, "replace") if encoding else None
    in_page = wanted = False
    for place in count(1):
        raw = wide.readline(LARGEST_ENTRY + 1).encode() if wide else buffered.readline(LARGEST_ENTRY + 1)
        text = raw.removeprefix(codecs.BOM_UTF8).strip()
        if not raw and wanted and in_page:
            yield place, b""
        if not raw or (wanted and in_page and text.startswith(b"</script>")):
            return
        if text and not (wanted or in_page):
            in_page = text[:15].lower() == b"<!doctype html>"
            wanted = not in_page
        if text and wanted:
            yield place, raw if len(raw) > LARGEST_ENTRY else text
        wanted = wanted or text == PAGE_MARKER


def _parse(text: bytes) -> Line:
    if len(text) > LARGEST_ENTRY:
        raise Unreadable(f"the line is over the limit of {LARGEST_ENTRY // 1_000_000} MB")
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
        cut_off = "truncated" in str(error) or not text
        raise Unreadable(
            "the line is cut off" if cut_off else f"the line is not an entry ({str(error)[:80]})"
        ) from None


def _check_nesting(text: bytes) -> None:
    brackets = _STRING.sub(b"", text).translate(None, _NOT_BRACKETS)
    if any(depth > DEEPEST_NESTING for depth in accumulate(1 if each in b"[{" else -1 for each in brackets)):
        raise Unreadable(f"the line nests deeper than the limit of {DEEPEST_NESTING}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Unreadable("the line gives a key twice")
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
            f"That export is of format {version}, newer than this Rollbook's ({FORMAT}). Upgrade Rollbook."
        )


def _check_head(line: Line, before: list[Line]) -> None:
    _check_format(line.format or 0)
    if line.format != FORMAT or not re.fullmatch("[0-9a-f]{32}", line.session or ""):
        raise Unreadable("the line does not give the format and the session's id")
    if any(head.session == line.session for head in before):
        raise Unreadable("the session starts a second time")
    _seeds(line), _unhex(line.link)


def _seeds(head: Line) -> Seeds:
    return Seeds(_unhex(head.seeds.table), _unhex(head.seeds.screen)) if head.seeds else Seeds()


def _unhex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise Unreadable("a hash or seed on the line is not hexadecimal") from None

"""An export replaces a file unasked only where nothing is lost: an earlier one of the same, for the same readers."""

import codecs
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.receipts import entry_in, receipt
from rollbook.infrastructure.logformat.jsonl import read_export
from rollbook.infrastructure.logformat.stamps import Stamp, stamp_of
from rollbook.infrastructure.logformat.stored import StoredSession
from rollbook.infrastructure.logformat.witness import Witness, together

_UNKNOWN = translatable("{file} is already there, and is not stamped as an export of this session.")
_EDITED = translatable("{file} was changed after Rollbook wrote it.")
_OTHER_READERS = translatable("{file} was written for other readers.")
_OTHER_KIND = translatable("{file} is another kind of export, and holds what this one would lose.")
_OTHER_ENTRIES = translatable("{file} holds another session, or entries that this export lacks.")
_WITNESSED = translatable("{file} holds what a player's device witnessed.")


def check_nothing_is_lost(
    target: Path, new: Stamp, copies: Sequence[StoredSession], content: bytes = b"", witness: Witness | None = None
) -> None:
    """`content` is the new file's, where it is at hand: a table with no rows has no stamp, only the same headings."""
    headings = content[: content.find(b"\n") + 1] if content.startswith(codecs.BOM_UTF8) else b""
    if not target.is_file() or (target.stat().st_size <= len(headings) and target.read_bytes() in (b"", headings)):
        return
    if held := _record_in(target):
        loss = _lost_from_record(held, new, copies, witness)
    else:
        loss = _lost_from_stamped(old, new, copies) if (old := stamp_of(target)) else _UNKNOWN
    if loss:
        raise Refusal(" ".join([tr(loss, file=target), tr("Name another file, or add --force to replace it.")]))


def _record_in(target: Path) -> list[StoredSession]:
    try:
        return read_export(str(target))
    except Refusal:
        return []


def _lost_from_record(
    held: Sequence[StoredSession], new: Stamp, copies: Sequence[StoredSession], witness: Witness | None
) -> str | None:
    by_id = {copy.session: copy for copy in copies}
    if any(each.fault for each in held):
        return _EDITED
    if not all(each.session in by_id and _leads_to(each, by_id[each.session]) for each in held):
        return _OTHER_ENTRIES
    if any(("gm" if each.seeds.table else "players") != new.readers for each in held):
        return _OTHER_READERS
    if new.kind != "record":
        return _OTHER_KIND
    if witnesses := [each for stored in held for each in stored.witnesses]:
        old = together(witnesses)
        if witness is None or {*old.warnings, *old.unrecorded} - {*witness.warnings, *witness.unrecorded}:
            return _WITNESSED
    return None


def _leads_to(earlier: StoredSession, later: StoredSession) -> bool:
    links = [entry.link for entry in earlier.entries]
    return links == [entry.link for entry in islice(later.entries, len(links))]


def _lost_from_stamped(old: Stamp, new: Stamp, copies: Sequence[StoredSession]) -> str | None:
    if old.is_campaign > new.is_campaign or not any(_holds(copy, old.receipt) for copy in copies):
        return _OTHER_ENTRIES
    if old.readers != new.readers:
        return _OTHER_READERS
    if old.is_edited:
        return _EDITED
    is_fuller = "report" not in (old.kind, new.kind) and new.kind != "story"
    return None if old.kind == new.kind or is_fuller else _OTHER_KIND


def _holds(copy: StoredSession, wanted: str) -> bool:
    entry = next(copy.entries.after(max(0, entry_in(wanted) - 1)), None)
    return entry is not None and receipt(entry.number, entry.link) == wanted

"""The last entry in which this user's Rollbook used or began a seat's keys, noted outside the book.

A log that does not end its keys there is a copy or a backup. Its next keys may have been used, and so seen, elsewhere.
"""

import os
from contextlib import suppress
from pathlib import Path

from rollbook.infrastructure.files.settings import state_folder


def noted_receipts(session: str) -> list[str]:
    try:
        return _note(session).read_text("ascii").split()
    except (OSError, UnicodeError):
        return []


def note_receipts(session: str, *receipts: str) -> None:
    """A note that is lost costs only a new series of keys, so it is not synced, and a failure is passed over."""
    note = _note(session)
    scratch = note.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.write_text(" ".join(receipts), "ascii")
        scratch.replace(note)


def forget_receipts(session: str) -> None:
    with suppress(OSError):
        _note(session).unlink()


def _note(session: str) -> Path:
    return state_folder() / "keys" / session

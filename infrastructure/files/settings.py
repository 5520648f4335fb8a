"""What is remembered for a user, outside any book: the current session, and each page's token."""

import hashlib
import os
import re
import secrets
import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.writing import make_private, replacing


def default_book() -> str:
    import platformdirs

    usual = platformdirs.user_data_path("rollbook", appauthor=False) / "rollbook.db"
    make_private(usual.parent)
    return str(book_on_windows(usual, sys.base_prefix) if sys.platform == "win32" else usual)


def book_on_windows(usual: Path, python: str) -> Path:
    """What the Microsoft Store's Python makes in AppData is really kept in its own folder, and is removed with it."""
    from_store = "windowsapps" in map(str.lower, PureWindowsPath(python).parts)
    lasting = _lasting_book()
    return lasting if lasting.exists() or (from_store and not usual.exists()) else usual


def doubts_about(book: str) -> tuple[str, ...]:
    """A warning for a book that is already in the Store Python's own folder."""
    if not re.search(r"\\Packages\\PythonSoftwareFoundation[^\\]*\\LocalCache\\", book, re.IGNORECASE):
        return ()
    return (
        tr(
            "This book will be deleted if the Microsoft Store's Python is removed. "
            'To move it: rollbook --db "{lasting}" restore "{book}"',
            lasting=_lasting_book(),
            book=book,
        ),
    )


def _lasting_book() -> Path:
    return Path.home() / ".rollbook" / "rollbook.db"


def state_folder() -> Path:
    import platformdirs

    return platformdirs.user_state_path("rollbook", appauthor=False)


def note_for(book: str, kind: str = "current") -> Path:
    return state_folder() / kind / hashlib.sha256(os.fsencode(book)).hexdigest()[:32]


def current_session(book: str) -> str | None:
    """What was remembered, which is no session's id if the note is damaged."""
    with suppress(OSError), note_for(book).open("rb") as note:
        return note.read(100).decode("utf-8-sig", "replace").strip()
    return None


def remember_session(book: str, session: str) -> None:
    try:
        keep_note(note_for(book), session)
    except Refusal:
        with suppress(OSError):
            note_for(book).unlink()  # Or later commands would go back to the session that was left.
        raise


def new_token() -> str:
    return secrets.token_urlsafe(16)


def page_token(campaign: str, *, renew: bool = False, promised: str | None = None) -> str:
    """It outlasts the server, so that phones find the page again, and can compare it with what they saw.

    `campaign` is the id of its first evening. `promised` is taken if a new token is needed.
    """
    note = state_folder() / "tokens" / campaign
    if not renew and (token := _token_in(note)):
        return token
    token = promised or new_token()
    try:
        keep_note(note, token)
    except Refusal:
        if renew:  # Or the old address would come back the next time.
            raise
    return token


def _token_in(note: Path) -> str | None:
    with suppress(OSError, UnicodeError):
        if len(token := note.read_text("ascii")) >= 22:
            make_private(note)
            return token
    return None


def keep_note(note: Path, text: str) -> None:
    with suppress(OSError):  # Writing the note will say what is wrong.
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(note, private=True) as scratch:
        scratch.write_text(text, "utf-8")

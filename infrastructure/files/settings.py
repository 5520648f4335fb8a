"""What is remembered for a user, outside any book: the current session, and each page's token."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.files.writing import replacing


def default_book() -> str:
    import platformdirs

    return str(platformdirs.user_data_path("rollbook", appauthor=False) / "rollbook.db")


def state_folder() -> Path:
    import platformdirs

    return platformdirs.user_state_path("rollbook", appauthor=False)


def _note_for(book: str) -> Path:
    return state_folder() / "current" / hashlib.sha256(os.fsencode(book)).hexdigest()[:32]


def current_session(book: str) -> str | None:
    with suppress(OSError, UnicodeError):
        return _note_for(book).read_text("ascii")
    return None


def remember_session(book: str, session: str) -> None:
    _keep(_note_for(book), session)


def page_token(session: str, *, renew: bool = False) -> str:
    """It outlasts the server, so that phones find the page again, and can compare it with what they saw."""
    note = state_folder() / "tokens" / session
    with suppress(OSError, UnicodeError):
        if not renew and len(token := note.read_text("ascii")) >= 22:
            return token
    token = secrets.token_urlsafe(16)
    try:
        _keep(note, token)
    except Refusal:
        if renew:  # Or the old address would come back the next time.
            raise
    return token


def _keep(note: Path, text: str) -> None:
    with replacing(note) as scratch:
        scratch.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.write_text(text, "ascii")

"""Putting another file in a SQLite book's place, and keeping the old one."""

import time
from contextlib import ExitStack, suppress
from itertools import chain, count
from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.writing import make_private, sync_folder
from rollbook.infrastructure.storage.sqlite_files import ENDINGS, has_wal, held_alone, side_file


def replace_book(book: Path, new: Path) -> Path | None:
    """Gives the old book's new name, if there was one. Its side files go with it, so none can spoil the new."""
    with held_alone(book) as alone, ExitStack() as undoing:
        if not alone:
            raise Refusal(
                tr(
                    "{book} is in use. Leave every console and stop serve, then try again. Nothing was changed.",
                    book=book,
                )
            )
        kept = _free_name(book)
        moves = [(side_file(book, ending), side_file(kept, ending)) for ending in reversed(ENDINGS)]
        for old, aside in moves:
            if old.exists():
                old.rename(aside)
                undoing.callback(aside.rename, old)
        new.rename(book)
        undoing.pop_all()
    with suppress(OSError):
        side_file(kept, "-shm").unlink(missing_ok=True)  # SQLite makes it again from the WAL.
        if not has_wal(kept):
            side_file(kept, "-wal").unlink(missing_ok=True)
    for _, aside in moves:
        make_private(aside)
    sync_folder(book.parent)
    return next((aside for _, aside in reversed(moves) if aside.exists()), None)


def _free_name(book: Path) -> Path:
    stem = f"{book.stem}.replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (book.with_name(each + book.suffix) for each in chain([stem], (f"{stem}-{n}" for n in count(2))))
    return next(name for name in names if not any(side_file(name, ending).exists() for ending in ENDINGS))

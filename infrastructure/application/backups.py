"""Copying a SQLite book, even during play."""

import os
from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import replacing, same_file
from rollbook.infrastructure.results import BackedUp
from rollbook.infrastructure.storage.sqlite import Sqlite
from rollbook.infrastructure.storage.store import Store


def back_up(book: Store, file: str, force: bool) -> BackedUp:
    source, target = book.database.backend, Path(os.path.realpath(path_of(file)))
    if not isinstance(source, Sqlite):
        raise Refusal(tr("backup copies a SQLite book. For PostgreSQL use pg_dump, or: export --gm --campaign"))
    count = len(book.listings())
    if not (count or book.recorder.max_notification_id()):
        raise Refusal(tr("There is nothing to back up in {book}.", book=source.label))
    if any(same_file(target, own) for own in source.files) or Path(f"{target}-wal").exists():
        raise Refusal(tr("{file} is a book in use. Name another file.", file=file))
    if target.exists() and not force:
        raise Refusal(tr("{file} is already there. Name another file, or add --force to replace it.", file=file))
    with replacing(target, private=True) as scratch:
        source.back_up(scratch)
    return BackedUp(file, count)

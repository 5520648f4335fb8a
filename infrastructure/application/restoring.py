"""Putting a backup in a SQLite book's place. The book itself is never opened, so it may be damaged or missing."""

import secrets
from collections.abc import Iterable
from contextlib import closing

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import NewerFormat, Refusal
from rollbook.domain.log.commands import RenewChance
from rollbook.domain.log.entry import Statement
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.application.verifying import verify
from rollbook.infrastructure.files.key_notes import forget_receipts
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.scratch import scratch_beside
from rollbook.infrastructure.files.writing import PRIVATE, same_file, sync
from rollbook.infrastructure.results import Restored, Result, Summary
from rollbook.infrastructure.storage.location import USUAL_WAIT
from rollbook.infrastructure.storage.replacing import replace_book
from rollbook.infrastructure.storage.sqlite import Sqlite


def restore(app: Rollbook, file: str, force: bool) -> Restored:
    """What is checked is the very copy that is put in place. `force` takes one that fails its audit."""
    book = app.book
    target, backup = book.database.backend, Sqlite(path_of(file), USUAL_WAIT)
    if not isinstance(target, Sqlite):
        raise Refusal(tr("restore replaces a SQLite book. For PostgreSQL use pg_restore, or import a GM's export."))
    if not backup.path.is_file():
        raise Refusal(tr("There is no file {file}. Name one that backup made.", file=file))
    if any(same_file(backup.path, own) for own in target.files):
        raise Refusal(tr("{file} is the book itself. Name a file that backup made.", file=file))
    try:
        target.path.parent.mkdir(parents=True, exist_ok=True)
        with scratch_beside(target.path, PRIVATE) as copy:
            if not backup.copy_if_sound(copy):
                raise _no_backup(file)
            with closing(Rollbook(str(copy), app.games)) as application:
                summaries, warnings = _check(application, file, force)
                _renew_chance(application, summaries)
            sync(copy)
            book.database.close()
            kept = replace_book(target.path, copy)
    except OSError as error:
        raise Refusal(
            tr("{file} cannot be written: {problem}. Nothing was changed.", file=target.label, problem=error.strerror)
        ) from None
    app.reopen(target.label)
    for summary in summaries:
        forget_receipts(summary.listing.id)
    return Restored(file, target.label, len(summaries), str(kept) if kept else None, warnings=tuple(warnings))


def _check(backup: Rollbook, file: str, force: bool) -> tuple[list[Summary], list[str]]:
    try:
        accesses = [Access(listing) for listing in backup.listings()]
        failed = [access.listing.name for access in accesses if not verify(backup.sessions, [access]).ok]
    except NewerFormat:
        raise Refusal(tr("{file} was made by a newer Rollbook. Upgrade Rollbook to restore it.", file=file)) from None
    except Refusal:
        raise _no_backup(file) from None
    if not (accesses or backup.librarian.shelf().stored):
        raise _no_backup(file)
    problems = [tr("In {file}, {session} fails its audit.", file=file, session=name) for name in failed]
    if problems and not force:
        advice = tr("Name another backup, or add --force to restore it as it is. Nothing was changed.")
        raise Refusal(" ".join([*problems, advice]))
    return list(map(backup.summary, accesses)), problems


def _renew_chance(backup: Rollbook, summaries: Iterable[Summary]) -> None:
    """Players may have seen the rolls made since the backup, and even the seed. A damaged session takes no entry."""
    for summary in summaries:
        access = Access(summary.listing)
        if not (summary.ended or backup.ask(access, lambda _: Result()).warnings):
            backup.submit(access, Statement(RenewChance(secrets.token_hex(32))))


def _no_backup(file: str) -> Refusal:
    return Refusal(
        tr(
            "{file} is damaged, or is not a backup of a Rollbook book. An export is read with import. "
            "Nothing was changed.",
            file=file,
        )
    )

"""Whole sessions and books: `sessions`, `use`, `export`, `import` and `backup`."""

import os
from collections.abc import Iterator
from pathlib import Path

from rollbook.cli.desk import Desk, NoSession
from rollbook.cli.reply import Reply
from rollbook.domain.messages import counted
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.listings import campaigns, find_listing
from rollbook.infrastructure.exports import formats
from rollbook.infrastructure.fields import Json
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import replacing
from rollbook.infrastructure.logformat.jsonl import read_export
from rollbook.infrastructure.logformat.receipts import receipt_of


def sessions(desk: Desk) -> Reply:
    shelf = desk.shelf()
    try:
        current = desk.listing().id
    except NoSession as refusal:
        advice = str(refusal)
        return Reply(lambda: {"sessions": []}, lambda: [advice])
    listings = shelf.listings()
    names = {listing.id: listing.name for listing in listings}
    rows: list[Json] = [
        {
            "name": each.name,
            "id": each.id,
            "system": each.system,
            "entries": extent.entries,
            "ended": extent.ended,
        }
        | {
            "current": each.id == current,
            "campaign": group[0].name,
            "evening": at,
            "after": names.get(each.parent or ""),
        }
        for group in campaigns(listings)
        for at, each in enumerate(group, 1)
        for extent in [shelf.evening(each).extent()]
    ]

    def text() -> Iterator[str]:
        labels = [("  then " if row["after"] else "") + row["name"] for row in rows]
        for label, row in zip(labels, rows, strict=True):
            status = f"{counted(row['entries'], 'entry', 'entries')}, {'ended' if row['ended'] else 'open'}"
            yield f"{'*' if row['current'] else ' '} {label:<{max(map(len, labels))}}  {row['system']:<7}  {status}"

    return Reply(lambda: {"sessions": rows}, text)


def use(desk: Desk, name: str) -> Reply:
    listing = find_listing(desk.shelf().listings(), name)
    extent = desk.shelf().evening(listing).extent()
    desk.choose(listing)
    return Reply(
        lambda: {
            "session": listing.name,
            "system": listing.system,
            "entry": extent.entries,
            "ended": extent.ended,
        },
        lambda: [f"Now using {listing.name} ({listing.system}), at entry {extent.entries}{', ended' * extent.ended}."],
    )


def export(desk: Desk, output: str | None, format: str | None, gm: bool, campaign: bool) -> Reply:
    if gm and desk.options.players:
        raise Refusal("--gm and --players ask for opposite things. Give one.")
    target = None if output in (None, "-") else path_of(output or "")
    if target and desk.options.export and os.path.realpath(target) == os.path.realpath(desk.options.export):
        raise Refusal(f"{target} is the export being read. Name another file.")
    chosen = formats.format_for(target, format)
    evenings = [desk.read(each) for each in desk.evenings(campaign=campaign, for_players=not gm)]
    if gm and desk.options.export and not evenings[0].seeds.table:
        raise Refusal("That is a players' export, so it has no secrets or seeds to give. Leave out --gm.")
    last = evenings[-1].ledger.entries[-1]
    entries, receipt = sum(evening.ledger.last for evening in evenings), receipt_of(last)
    fields = {"format": chosen, "gm": gm, "entries": entries, "receipt": receipt}
    chunks = formats.render(evenings, chosen)
    if target is None:
        return Reply(lambda: fields | {"content": b"".join(chunks).decode()}, list, file=chunks)
    formats.write(target, chunks)
    audience = "It holds the secrets: keep it from the players." if gm else "It is safe to share with the players."
    return Reply(
        lambda: fields | {"file": str(target)},
        lambda: [f"Wrote {counted(entries, 'entry', 'entries')} to {target}. {audience}"],
    )


def import_(desk: Desk, file: str) -> Reply:
    from rollbook.infrastructure.application.importing import import_copies

    results = import_copies(desk.writable_book(), read_export(file))
    rows = [{"session": each.listing.name, "added": each.added, "entries": each.entries} for each in results]
    if any(each.added for each in results):
        desk.choose(results[-1].listing)
    return Reply(
        lambda: {**rows[-1], "sessions": rows},
        lambda: [
            f"{each.listing.name}: "
            + (f"imported {counted(each.added, 'entry', 'entries')}." if each.added else "nothing new.")
            for each in results
        ],
        [
            f"{each.listing.name} is still open. Stop playing it where it came from, or the two copies will diverge."
            for each in results
            if each.added and not each.ended
        ],
    )


def backup(desk: Desk, file: str, force: bool) -> Reply:
    from rollbook.infrastructure.storage.sqlite import Sqlite

    book, target = desk.writable_book(), Path(os.path.realpath(path_of(file)))
    source = book.database.backend
    if not isinstance(source, Sqlite):
        raise Refusal("backup copies a SQLite book. For PostgreSQL use pg_dump, or: export --gm --campaign")
    count = len(book.listings())
    if not count:
        raise Refusal(f"There is nothing to back up in {source.label}.")
    if target in source.files or Path(f"{target}-wal").exists():
        raise Refusal(f"{file} is a book in use. Name another file.")
    if target.exists() and not force:
        raise Refusal(f"{file} is already there. Name another file, or add --force to replace it.")
    with replacing(target) as scratch:
        source.back_up(scratch)
    return Reply(
        lambda: {"file": file, "sessions": count},
        lambda: [f"Copied {counted(count, 'session')} to {file}, seeds and secrets too."],
    )

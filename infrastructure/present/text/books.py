"""Whole sessions and books: listing, choosing, exporting, importing, copying and serving them."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import tr, trn
from rollbook.domain.syntax.line import quote
from rollbook.infrastructure.logformat.listings import no_session_yet
from rollbook.infrastructure.present.json.results import ScreenOpen, Serving
from rollbook.infrastructure.results import (
    BackedUp,
    Exported,
    ImportedSession,
    LogCounts,
    Posted,
    Restored,
    SessionList,
    Summary,
)


def session_lines(sessions: SessionList) -> Iterator[str]:
    names = [row.summary.listing.name for row in sessions.rows]
    labels = [
        "  " + tr("then {session}", session=name) if row.after else name
        for name, row in zip(names, sessions.rows, strict=True)
    ]
    width = max(map(len, labels), default=0)
    game_width = max([7, *(len(row.summary.listing.system) for row in sessions.rows)])
    for label, row in zip(labels, sessions.rows, strict=True):
        summary = row.summary
        if summary.ended:
            status = trn("{count} entry, ended", "{count} entries, ended", summary.entries)
        else:
            status = trn("{count} entry, open", "{count} entries, open", summary.entries)
        line = f"{'*' if row.current else ' '} {label:<{width}}  {summary.listing.system:<{game_width}}  {status}"
        yield f"{line}  {row.title}" if row.title else line
    if not labels:
        yield no_session_yet()
    if sessions.book:
        yield tr("The book: {book}", book=sessions.book)


def chosen_line(summary: Summary) -> str:
    name, game, entry = summary.listing.name, summary.listing.system, summary.entries
    if summary.ended:
        return tr("Now using {session} ({game}), at entry {entry}, ended.", session=name, game=game, entry=entry)
    return tr("Now using {session} ({game}), at entry {entry}.", session=name, game=game, entry=entry)


def exported_line(exported: Exported) -> str:
    wrote = trn(
        "Wrote {count} entry to {file}.", "Wrote {count} entries to {file}.", exported.entries, file=exported.file
    )
    if exported.story:
        wrote = tr("Wrote the story to {file}.", file=exported.file)
    audience = (
        tr("It holds the secrets: keep it from the players.")
        if exported.gm
        else tr("It is safe to share with the players.")
    )
    return f"{wrote} {audience}"


def log_lines(sessions: Sequence[ImportedSession], log: LogCounts) -> Iterator[str]:
    first, last = sessions[0].listing.name, sessions[-1].listing.name
    names = last if first == last else tr("{first} to {last}", first=first, last=last)
    yield tr(
        "Imported from {tool}. Messages: {messages:,}, of which sealed: {sealed:,}. Rolls: {rolls:,}.",
        tool=log.tool,
        messages=log.messages,
        sealed=log.sealed,
        rolls=log.rolls,
    )
    yield trn("{count} evening: {names}.", "{count} evenings: {names}.", len(sessions), names=names)
    yield tr("To play on, name your game: {command}", command=f"new --after {quote(last)} --system d20")


def posted_lines(posted: Posted) -> Iterator[str]:
    if posted.story:
        yield tr("The story is posted.")
    if posted.status == "none":
        yield tr("This campaign posts to no chat. To give it a Discord webhook: post ADDRESS")
    elif posted.status == "gone":
        yield tr("Discord no longer knows this campaign's webhook, so posting has stopped. Give another: post ADDRESS")
    else:
        yield tr("The players' entries are posted to this campaign's chat. Waiting: {count:,}.", count=posted.waiting)
        yield from filter(None, [posted.problem])


def imported_line(imported: ImportedSession) -> str:
    name = imported.listing.name
    if not imported.added:
        return tr("{session}: nothing new.", session=name)
    return trn(
        "{session}: imported {count} entry.", "{session}: imported {count} entries.", imported.added, session=name
    )


def backed_up_line(backup: BackedUp) -> str:
    return trn(
        "Copied {count} session to {file}, seeds and secrets too.",
        "Copied {count} sessions to {file}, seeds and secrets too.",
        backup.sessions,
        file=backup.file,
    )


def restored_lines(restored: Restored) -> Iterator[str]:
    yield trn(
        "Restored {count} session from {file} to {book}.",
        "Restored {count} sessions from {file} to {book}.",
        restored.sessions,
        file=restored.file,
        book=restored.book,
    )
    if restored.kept:
        yield tr("What it replaced is kept as {file}.", file=restored.kept)


def serving_lines(serving: Serving) -> list[str]:
    reach = tr("Anyone on this network with the address can read it.") if serving.lan else tr("For phones, add --lan.")
    if serving.lan and serving.play:
        reach = tr("Anyone on this network with the address can read it, and take a free character.")
    elif serving.lan:
        reach = " ".join([reach, tr("For players to roll from it, add --play.")])
    if serving.is_public:
        reach = tr("Anyone with the address can read it, from anywhere.")
    return [
        tr("The players' page for {session}: {url}", session=serving.session, url=serving.url),
        *_other_addresses(serving.others),
        " ".join([reach, tr("Ctrl-C stops it.")]),
    ]


def screen_lines(screen: ScreenOpen) -> list[str]:
    reach = tr("Phones on this network can join.") if screen.lan else tr("For phones, add --lan.")
    if screen.is_public:
        reach = tr("Anyone with the address can read it, from anywhere.")
    return [
        tr("The GM's screen, for your eyes only: {url}", url=screen.url),
        tr("The players' page: {url}", url=screen.players_url),
        *_other_addresses(screen.others),
        " ".join([reach, tr("Leave this window open while you play."), tr("Ctrl-C stops it.")]),
    ]


def _other_addresses(urls: Sequence[str]) -> list[str]:
    return [tr("It is also at: {url}", url=url) for url in urls]

"""Making evenings of another tool's chat log: all of them, or none."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from rollbook.domain.features.hidden_sheets.rules import Show
from rollbook.domain.features.imported.rules import BeginImport, ImportBegun, ImportTalk, Said
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.log.commands import End
from rollbook.domain.log.decide import decide_entry
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.newcomers import numbered
from rollbook.domain.log.start import NewSession
from rollbook.domain.table.commands import Command, Remove
from rollbook.domain.table.state import GM
from rollbook.domain.table.validity import LONGEST_TEXT, MOST_NEWCOMERS
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.recording import opening
from rollbook.infrastructure.application.sessions import Sessions, collector_paused
from rollbook.infrastructure.application.speakers import Speakers, evenings_of, renamed
from rollbook.infrastructure.chats.messages import ChatLog, Message
from rollbook.infrastructure.logformat.listings import Listing, campaign_of
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.results import Imported, ImportedSession, LogCounts

LONGEST_CAPTION = 200
_MOST_NAMED = 8
_SYSTEM = "dice"


def import_log(sessions: Sessions, log: ChatLog, joins: Sequence[str], *, secret: bool) -> Imported:
    """With `secret`, every message is sealed."""
    messages = renamed([replace(each, is_private=True) for each in log.messages] if secret else log.messages, joins)
    messages = [each for each in messages if each.text or each.rolls or each.aside]
    made, warnings = list[ImportedSession](), list(_doubts(log, secret))
    with collector_paused(), sessions.book.cataloguing():
        known, last = _imported_before(sessions, {each.key for each in messages})
        fresh = [each for each in messages if each.key not in known]
        if not fresh and last is None:
            raise Refusal(tr("Every message in that log is empty. Nothing was imported."))
        if not fresh and last:
            made.append(ImportedSession(last, 0, sessions.extent(Access(last)).entries, ended=True))
        elif last and any(each.parent == last.id for each in sessions.book.listings()):
            warnings.append(
                tr("Play has gone on after {session}, so the new evenings are a campaign apart.", session=last.name)
            )
            last = None
        before = None
        if fresh and last:
            with sessions.reading(Access(last)) as session:
                before = session.id, session.playable()
        evenings, progress = evenings_of(fresh), iter(tracked(fresh, tr("storing"), len(fresh)))
        speakers = Speakers(evenings_of(messages))
        for evening in evenings:
            name = sessions.book.free_name(f"{evening[0].time:%Y-%m-%d}")
            session = opening(sessions, NewSession(name, _SYSTEM), before, None)(name, evening[0].time)
            with sessions.appending(session) as append:
                for said, time in _statements(session.ledger, log.tool, evening, speakers, progress):
                    append(decide_entry(session.ledger, said, session.seeds).entry, time)
            made.append(ImportedSession(session.listing, session.count, session.count, ended=True))
            before = session.id, session.ledger
        next(progress, None)
    counts = LogCounts(
        log.tool, len(fresh), sum(len(each.rolls) for each in fresh), sum(each.is_private for each in fresh), log.unread
    )
    return Imported(tuple(made), counts, warnings=tuple(warnings))


def _doubts(log: ChatLog, secret: bool) -> Iterator[str]:
    if count := len(log.unread):
        yield trn(
            "{count:,} message could not be read: {places}.",
            "{count:,} messages could not be read: {places}.",
            count,
            places=listed([*log.unread[:_MOST_NAMED], *["…"] * (count > _MOST_NAMED)]),
        )
    if not (log.marks_whispers or secret):
        yield tr(
            "A text export does not mark whispers, so any in it are open to the players. "
            "To keep them sealed, import the messages as JSON, or with --secret, into another book."
        )


def _imported_before(sessions: Sessions, keys: set[str]) -> tuple[set[str], Listing | None]:
    """Those messages that the book has, and the last imported evening of the campaign that has them."""
    listings, known, campaign = sessions.book.listings(), set[str](), list[Listing]()
    imported = [each for each in listings if sessions.book.recorder.latest(each.id, ImportBegun.topic)]
    for listing in imported:
        with sessions.reading(Access(listing)) as session:
            commands = (each.said.command for each in session.playable().entries)
            if found := keys.intersection(each.message for each in commands if isinstance(each, Said)):
                known, campaign = known | found, campaign_of(listings, listing)
    return known, next((each for each in reversed(campaign) if each in imported), None)


def _statements(
    ledger: Ledger, tool: str, evening: Sequence[Message], speakers: Speakers, progress: Iterator[Message]
) -> Iterator[tuple[Statement, datetime]]:
    """Each is recorded before the next is made."""
    start, end = evening[0].time, evening[-1].time
    yield Statement(BeginImport(tool)), start
    cast = {fold(each.name) for each in ledger.table.cast.values()}
    names = {fold(each.speaker): each.speaker for each in evening if each.speaker}
    newcomers = [speakers.newcomer(name) for key, name in names.items() if key not in cast]
    for at in range(0, len(newcomers), MOST_NEWCOMERS):
        yield Statement(numbered(ledger, newcomers[at : at + MOST_NEWCOMERS])), start
    ids = {fold(each.name): each.id for each in ledger.table.cast.values()} | {"": GM}
    for message, _ in zip(evening, progress, strict=False):
        who = ids[fold(message.speaker)]
        if who != GM and not message.is_private and ledger.table.cast[who].unseen:
            yield Statement(Show((who,))), message.time
        for command in _commands(message, who):
            yield Statement(command, secret=message.is_private), message.time
        for command in _talk(message.key, who, message.aside):
            yield Statement(command, secret=True), message.time
    if leaving := speakers.leaving(ledger.table):
        yield Statement(Remove(leaving)), end
    yield Statement(End()), end


def _commands(message: Message, who: int) -> Iterator[Command]:
    """A few words name its rolls. More are a note before them."""
    caption = message.text if message.rolls and len(message.text) <= LONGEST_CAPTION else ""
    yield from () if caption else _talk(message.key, who, message.text)
    for roll in message.rolls:
        yield replace(roll, message=message.key, who=who, caption=caption)


def _talk(message: str, who: int, text: str) -> Iterator[Command]:
    for at in range(0, len(text), LONGEST_TEXT):
        yield ImportTalk(message, who, text[at : at + LONGEST_TEXT])

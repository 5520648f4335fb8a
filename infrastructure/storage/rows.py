"""An entry as rows of its stream: its events, the contents of its seals, then the link that closes it."""

from collections.abc import Iterable, Sequence

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.entry import Entry, Secret
from rollbook.infrastructure.logformat.codec import Stored, Unreadable
from rollbook.infrastructure.logformat.entries import StoredEntry, check_secrets_kept, keys_of
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.logformat.stored import Fault, StoredSession
from rollbook.infrastructure.storage.mapper import EntryLinked, Envelope, Row, SecretKept, read_outside

_NOT_OF_THE_ENTRY = frozenset({EntryLinked, SecretKept, Unreadable})


class DamagedRow(Unreadable):
    def __init__(self, version: int, problem: str) -> None:
        super().__init__(problem)
        self.version = version

    def fault(self, entry: int) -> Fault:
        return Fault(entry, str(self), tr("row {row} of its stream", row=self.version))


def envelopes(session: str, version: int, stored: StoredEntry, events: Sequence[Event]) -> list[Envelope]:
    """An entry's rows, to follow `version`. `events` are its own, decoded."""
    secrets = [SecretKept(secret.salt, secret.contents) for secret in stored.secrets]
    rows = [*events, *secrets, EntryLinked(stored.number, stored.link.hex())]
    return [Envelope(session, at, event) for at, event in enumerate(rows, version + 1)]


def row_count(stored: StoredEntry) -> int:
    return len(stored.events) + len(stored.secrets) + 1


def project(session: Session, rows: Iterable[Envelope]) -> Session:
    """Brings a session up to date with the rows that follow its version."""
    if session.damage:
        return session
    events: list[Event] = []
    encoded: list[Stored] = []
    secrets: tuple[Secret, ...] = ()
    try:
        for row in rows:
            event = row.event
            if type(event) not in _NOT_OF_THE_ENTRY:
                events.append(event)  # type: ignore[arg-type]
                encoded.append(row.stored)
            elif type(event) is EntryLinked:
                entry = None if secrets else session.if_plain(event.entry, events, encoded, event.link)
                session.absorb(
                    entry or _checked(session, _closed(event, row.originator_version, encoded, secrets), events)
                )
                session.version = row.originator_version
                events, encoded, secrets = [], [], ()
            elif type(event) is SecretKept:
                secrets += (Secret(event.salt, event.contents),)
            else:
                raise DamagedRow(row.originator_version, str(event))
        if events or secrets:
            raise _unclosed(row.originator_version)
    except DamagedRow as error:
        session.damage = error.fault(session.count + 1)
    except Unreadable as error:
        where = tr("rows {first} to {last} of its stream", first=session.version + 1, last=row.originator_version)
        session.damage = Fault(session.count + 1, str(error), where)
    return session


def stored_session(session: str, seeds: Seeds, rows: Iterable[Row], until: int | None = None) -> StoredSession:
    """A stream as it is stored, as far as entry `until`, with no event decoded and nothing checked."""
    found = PackedEntries()
    encoded: list[Stored] = []
    secrets: tuple[Secret, ...] = ()
    outside = (EntryLinked.topic, SecretKept.topic)
    try:
        for version, topic, state in rows:
            if topic not in outside:
                encoded.append((topic, state))
            elif isinstance(event := read_outside(topic, state), EntryLinked):
                found.append(_closed(event, version, encoded, secrets))
                encoded, secrets = [], ()
                if event.entry == until:
                    break
            elif isinstance(event, SecretKept):
                secrets += (Secret(event.salt, event.contents),)
        if encoded or secrets:
            raise _unclosed(version)
    except Unreadable as error:
        return StoredSession(session, found, seeds, DamagedRow(version, str(error)).fault(len(found) + 1))
    return StoredSession(session, found, seeds, None if found else Fault(1, tr("its rows are missing")))


def _checked(session: Session, stored: StoredEntry, events: Sequence[Event]) -> Entry:
    entry = session.checked(stored, events, keys_of(stored.secrets))
    if entry.seal or entry.restated:
        check_secrets_kept(stored)
    return entry


def _closed(closing: EntryLinked, version: int, events: Sequence[Stored], secrets: tuple[Secret, ...]) -> StoredEntry:
    try:
        return StoredEntry(closing.entry, tuple(events), bytes.fromhex(closing.link), secrets)
    except ValueError:
        raise DamagedRow(version, tr("its {topic} row cannot be read", topic=closing.topic)) from None


def _unclosed(version: int) -> DamagedRow:
    return DamagedRow(version, tr("the row that closes it is missing"))

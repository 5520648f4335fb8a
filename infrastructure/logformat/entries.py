"""Entries as they are stored and exported, and the way between those and the domain's entries."""

import secrets
from collections.abc import Mapping, Sequence

import msgspec

from rollbook.domain.event import Event
from rollbook.domain.log.entry import Entry, Facts, Restatement, Seal, Secret
from rollbook.domain.log.seals import veil
from rollbook.domain.messages import tr
from rollbook.domain.value import Value
from rollbook.infrastructure.logformat import chain
from rollbook.infrastructure.logformat.codec import (
    BAD_JSON,
    FRAMING,
    Codec,
    EntryOpened,
    EntryRestated,
    PartSealed,
    Stored,
    Unreadable,
    canonical,
)

Keys = Mapping[str, Secret]
"""The secrets that a reader has, by the digest that stands for each."""
NO_KEYS: Keys = {}
LARGEST_ENTRY = 8_000_000
_FRAMING = frozenset(FRAMING)


class StoredEntry(Value):
    number: int
    events: tuple[Stored, ...]
    """The public events, which the link covers."""
    link: bytes
    secrets: tuple[Secret, ...] = ()
    """What its seals hold. Players never get these."""

    @property
    def size(self) -> int:
        """No less than the bytes that it takes on an export's line."""
        sealed = sum([len(canonical(secret)) + 1 for secret in self.secrets])
        return sum([len(topic) + len(data) + 8 for topic, data in self.events]) + sealed + 500


def keys_of(kept: Sequence[Secret]) -> dict[str, Secret]:
    return {chain.seal_digest(secret): secret for secret in kept}


def encode_entry(codec: Codec, entry: Entry, session: str, before: bytes) -> StoredEntry:
    """Seal, encode and link a decided entry."""
    public = veil(entry) if entry.seal or entry.restated else entry
    events: list[Event] = [EntryOpened(entry.at, public.said), *public.facts]
    kept: list[Secret] = []

    def seal(seal: Seal | None, contents: Sequence[Event]) -> None:
        if seal:
            text = canonical([(topic, msgspec.Raw(data)) for topic, data in map(codec.encode, contents)]).decode()
            kept.append(Secret(secrets.token_hex(16), text))
            events.append(PartSealed(seal.secrecy, chain.seal_digest(kept[-1])))

    seal(entry.seal, [EntryOpened(entry.at, entry.said), *entry.facts])
    for part, shown in zip(entry.restated, public.restated, strict=True):
        events += [EntryRestated(part.entry), *shown.facts]
        seal(part.seal, part.facts)
    encoded = tuple([codec.encode(event) for event in events])
    return StoredEntry(entry.number, encoded, chain.link(before, session, entry.number, encoded), tuple(kept))


def decode_all(codec: Codec, stored: StoredEntry) -> list[Event]:
    return [codec.decode(topic, data) for topic, data in stored.events]


def assemble(codec: Codec, number: int, events: Sequence[Event], link: bytes, keys: Keys) -> Entry:
    """An entry from its events, with every seal opened that `keys` can open."""
    opened = events[0] if events else None
    if not isinstance(opened, EntryOpened):
        raise Unreadable(tr("it does not begin with the line that was typed"))
    facts = tuple(events[1:])
    if _FRAMING.isdisjoint(map(type, facts)):
        return Entry(number, opened.said, facts, None, (), opened.at, link)
    starts = [at for at, fact in enumerate(facts) if isinstance(fact, EntryRestated)]
    own, seal = _part(codec, facts[: starts[0]] if starts else facts, keys)
    if seal and seal.secret:
        if not own or not isinstance(own[0], EntryOpened):
            raise Unreadable(tr("its seal does not hold the line that was typed"))
        opened, own = own[0], own[1:]
    restated = []
    for start, end in zip(starts, [*starts[1:], len(facts)], strict=False):
        header = facts[start]
        assert isinstance(header, EntryRestated)
        restated.append(Restatement(header.entry, *_part(codec, facts[start + 1 : end], keys)))
    return Entry(number, opened.said, own, seal, tuple(restated), opened.at, link)


def _part(codec: Codec, facts: Facts, keys: Keys) -> tuple[Facts, Seal | None]:
    sealed = facts[-1] if facts else None
    if not isinstance(sealed, PartSealed):
        return facts, None
    secret = keys.get(sealed.digest)
    return _unsealed(codec, secret) if secret else facts[:-1], Seal(sealed.secrecy, sealed.digest, secret)


def _unsealed(codec: Codec, secret: Secret) -> Facts:
    try:
        pairs = msgspec.json.decode(secret.contents, type=list[tuple[str, msgspec.Raw]])
    except BAD_JSON:
        raise Unreadable(tr("what its seal holds cannot be read")) from None
    return tuple([codec.decode(topic, bytes(data)) for topic, data in pairs])


def check_link(stored: StoredEntry, session: str, number: int, before: bytes) -> None:
    """Raise unless this entry is the one that should come next."""
    if stored.number != number:
        raise Unreadable(tr("entry {entry} stands in its place", entry=stored.number))
    if chain.link(before, session, number, stored.events) != stored.link:
        raise Unreadable(tr("its hash does not match what it holds"))
    for secret in stored.secrets:
        digest = chain.seal_digest(secret).encode()
        if not any(topic == PartSealed.topic and digest in data for topic, data in stored.events):
            raise Unreadable(tr("its secret does not match its seal"))


def check_secrets_kept(stored: StoredEntry) -> None:
    """In a GM's copy, every seal has its secret beside it."""
    if [topic for topic, _ in stored.events].count(PartSealed.topic) != len(stored.secrets):
        raise Unreadable(tr("the secret behind its seal is missing"))

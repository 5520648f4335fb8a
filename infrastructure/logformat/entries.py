"""Entries as they are stored and exported, and the way between those and the domain's entries."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

import msgspec

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.entry import Entry, Facts, Restatement, Seal, Secrecy, Secret, SheetSeal, Statement
from rollbook.domain.log.hidden_index import on_sheet
from rollbook.domain.log.secrecy.public_form import public_entry
from rollbook.domain.table.hidden import SheetSealed
from rollbook.infrastructure.logformat import chain
from rollbook.infrastructure.logformat.codec import (
    BAD_JSON,
    FRAMING,
    Codec,
    EntryOpened,
    EntryRestated,
    PartOnSheets,
    PartSealed,
    Stored,
    Unreadable,
    canonical,
)
from rollbook.infrastructure.logformat.wrapping import unwrapped, wrapped

Keys = Mapping[str, Secret]
"""The secrets that a reader has, by the digest that stands for each."""
NO_KEYS: Keys = {}
LARGEST_ENTRY = 8_000_000
FRAMING_TYPES = frozenset(FRAMING)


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
    public = public_entry(entry) if entry.seal or entry.restated or entry.private else entry
    events: list[Event] = [EntryOpened(entry.at, public.said)]
    kept: list[Secret] = []

    def encode(some: Sequence[Event]) -> list[Stored]:
        return [codec.encode(event) for event in (map(partial(wrapped, codec), some) if entry.number == 1 else some)]

    def seal_up(secrecy: Secrecy | Literal["private"], contents: Sequence[Event]) -> PartSealed:
        text = canonical([(topic, msgspec.Raw(data)) for topic, data in encode(contents)]).decode()
        kept.append(Secret(secrets.token_hex(16), text))
        return PartSealed(secrecy, chain.seal_digest(kept[-1]))

    def add_part(shown: Facts, seal: Seal | None, facts: Facts, *opening: Event) -> None:
        for fact in shown:
            events.append(fact)
            if seal and isinstance(fact, SheetSealed):
                events.append(seal_up(seal.secrecy, on_sheet(facts, fact.who)))
        if seal:
            events.extend(
                [*([PartOnSheets(seal.sheets)] if seal.sheets else []), seal_up(seal.secrecy, [*opening, *facts])]
            )

    said = entry.said
    if entry.private:
        events.append(seal_up("private", [EntryOpened(entry.at, said)]))
        said = said.public()
    if entry.seal:
        add_part(public.facts, entry.seal, entry.facts, EntryOpened(entry.at, said))
    else:
        events += entry.facts
    for part, shown in zip(entry.restated, public.restated, strict=True):
        events.append(EntryRestated(part.entry))
        add_part(shown.facts, part.seal, part.facts)
    encoded = tuple(encode(events))
    return StoredEntry(entry.number, encoded, chain.link(before, session, entry.number, encoded), tuple(kept))


def assemble(codec: Codec, number: int, events: Sequence[Event], link: bytes, keys: Keys) -> Entry:
    """An entry from its events, with every seal opened that `keys` can open."""
    opened = events[0] if events else None
    if not isinstance(opened, EntryOpened):
        raise Unreadable(tr("it does not begin with the line that was typed"))
    facts = tuple(events[1:] if number > 1 else map(partial(unwrapped, codec), events[1:]))
    if FRAMING_TYPES.isdisjoint(map(type, facts)):
        return Entry(number, opened.said, facts, None, (), opened.at, link)
    unseal = partial(_unsealed, codec, number)
    private = first if isinstance(first := facts[0], PartSealed) and first.secrecy == "private" else None
    facts = facts[1:] if private else facts
    starts = [at for at, fact in enumerate(facts) if isinstance(fact, EntryRestated)]
    own, seal = _part(facts[: starts[0]] if starts else facts, keys, unseal)
    if seal and seal.secret:
        if not own or not isinstance(own[0], EntryOpened):
            raise Unreadable(tr("its seal does not hold the line that was typed"))
        opened, own = own[0], own[1:]
    restated = []
    for start, end in zip(starts, [*starts[1:], len(facts)], strict=False):
        header = facts[start]
        assert isinstance(header, EntryRestated)
        restated.append(Restatement(header.entry, *_part(facts[start + 1 : end], keys, unseal)))
    said = _in_full(opened, unseal(keys[private.digest])) if private and private.digest in keys else opened.said
    return Entry(number, said, own, seal, tuple(restated), opened.at, link, private is not None)


def _in_full(opened: EntryOpened, held: Facts) -> Statement:
    match held:
        case (EntryOpened(at, said),) if EntryOpened(at, said.public()) == opened:
            return said
    raise Unreadable(tr("its seal does not hold the line that was typed"))


def _part(facts: Facts, keys: Keys, unseal: Callable[[Secret], Facts]) -> tuple[Facts, Seal | None]:
    sealed = facts[-1] if facts else None
    if not isinstance(sealed, PartSealed) or sealed.secrecy == "private":
        return facts, None
    facts, seal = facts[:-1], Seal(sealed.secrecy, sealed.digest, keys.get(sealed.digest))
    if not (facts and isinstance(without_sheets := facts[-1], PartOnSheets)):
        return unseal(seal.secret) if seal.secret else facts, seal
    facts, written = facts[:-1], list[SheetSeal]()
    while (
        len(facts) > 1 and isinstance(sealed := facts[-1], PartSealed) and isinstance(sheet := facts[-2], SheetSealed)
    ):
        facts, written = facts[:-2], [SheetSeal(sheet.who, sealed.digest, keys.get(sealed.digest)), *written]
    whole = unseal(seal.secret) if seal.secret else None
    for each in written:
        own = unseal(each.secret) if each.secret else (SheetSealed(each.who),)
        if each.secret and own != on_sheet(own if whole is None else whole, each.who):
            raise Unreadable(tr("the seal on a sheet does not hold what the entry wrote there"))
        facts += own
    if not without_sheets.sheets or list(without_sheets.sheets) != sorted({*without_sheets.sheets}):
        raise Unreadable(tr("its seal rests on no sheet"))
    return facts if whole is None else whole, replace(seal, sheets=without_sheets.sheets, written=tuple(written))


def _unsealed(codec: Codec, number: int, secret: Secret) -> Facts:
    try:
        pairs = msgspec.json.decode(secret.contents, type=list[tuple[str, msgspec.Raw]])
    except BAD_JSON:
        raise Unreadable(tr("what its seal holds cannot be read")) from None
    facts = [codec.decode(topic, bytes(data)) for topic, data in pairs]
    return tuple(facts if number > 1 else map(partial(unwrapped, codec), facts))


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

"""Running a session's recorded commands again, and comparing what comes out with the record."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from operator import itemgetter
from typing import Literal

from rollbook.domain.chance.faces import SeedName
from rollbook.domain.chance.generated import Seeds, commitment
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import InternalError, NewerFormat, Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.carry_over import carried_in
from rollbook.domain.log.decide import decide_entry
from rollbook.domain.log.entry import Entry, Facts, Seal, Statement, draws_in
from rollbook.domain.log.events import SeedRevealed
from rollbook.domain.log.hidden_index import HiddenIndex
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.seating import are_well_seated
from rollbook.domain.log.secrecy.given import is_closed
from rollbook.domain.log.secrecy.public_form import public_entry
from rollbook.domain.log.secrecy.shapes import check_shapes
from rollbook.domain.log.start import start_facts
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.state import GM
from rollbook.infrastructure.audit.joint import dice_problem, series_problem
from rollbook.infrastructure.logformat.codec import Codec, Unreadable, canonical
from rollbook.infrastructure.logformat.entries import NO_KEYS, StoredEntry, assemble
from rollbook.infrastructure.logformat.stored import INCONSISTENT, StoredSession
from rollbook.infrastructure.progress import tracked

Aspect = Literal["chain", "receipts", "rules", "dice", "page"]
Status = Literal["failed", "unchecked", "unrevealed", "ok", "none"]
"""Worst first."""

_AHEAD = 256
_BYTES = itemgetter(1)
_WRONG_SEED = {
    "table": translatable("the table seed is not the one committed to in entry 1"),
    "screen": translatable("the secret seed is not the one committed to in entry 1"),
}


class Finding(Value):
    aspect: Aspect
    entry: int | None
    problem: str


class Replay:
    """Iterating gives each entry once it is checked and absorbed. Mismatches gather in `findings`.

    Iterating again goes on with the entries that were added meanwhile, which must reveal no seal or seed.
    `before` is shown each entry after the first, with the ledger that it is about to join.
    """

    def __init__(
        self, codec: Codec, stored: StoredSession, before: Callable[[Ledger, Entry], None] | None = None
    ) -> None:
        self.stored = stored
        self.ledger: Ledger | None = None
        self.findings: list[Finding] = []
        self.seeds = Seeds()
        self.stopped = False
        self._codec, self._keys, self._before = codec, stored.keys(), before
        self._took_as_given = False

    def __iter__(self) -> Iterator[Entry]:
        if self.stopped:
            return
        done = self.ledger.last if self.ledger else 0
        entries = self._read_ahead(self.stored.entries.after(done))
        for number, (stored, plain) in enumerate(tracked(entries, tr("replaying")), done + 1):
            try:
                entry = self._step(number, stored, plain)
            except NewerFormat:
                raise
            except (Unreadable, Refusal) as error:
                self._stop(number, str(error).rstrip("."))
                return
            except INCONSISTENT as error:
                # Entry 1, and what rests on a hidden sheet, hold facts that are taken as given. Other sound entries
                # and any typed command are the rules' own business, so an error with no finding before it is ours.
                if number > 1 and not self.findings and not self._took_as_given:
                    raise InternalError(f"{type(error).__name__} while replaying entry {number}") from error
                self._stop(number, tr("it refers to something that is not in the log"))
                return
            yield entry

    def _stop(self, number: int, problem: str) -> None:
        self.stopped = True
        self.findings.append(
            Finding("rules", number, tr("{problem}, so nothing from here on can be replayed", problem=problem))
        )
        if (ledger := self.ledger) and ledger.last >= number:
            self.ledger = Ledger.of(ledger.game, ledger.entries[: number - 1]) if number > 1 else None

    def _read_ahead(self, entries: Iterator[StoredEntry]) -> Iterator[tuple[StoredEntry, Entry | None]]:
        """Reading a run of entries and then judging them is faster than taking turns at the two."""
        while run := list(islice(entries, _AHEAD)):
            yield from zip(run, list(map(self._if_plain, run)), strict=True)

    def _if_plain(self, stored: StoredEntry) -> Entry | None:
        """An entry with no seal and no fault in its form. Any other is read in its turn, with its findings."""
        try:
            events = self._codec.decode_each(stored.events)
            entry = assemble(self._codec, stored.number, events, stored.link, NO_KEYS)
        except (Unreadable, Refusal, *INCONSISTENT):
            return None
        is_sealed = entry.seal or entry.private or (entry.restated and entry.seals)
        return entry if not is_sealed and _is_canonical(events, stored) and _is_a_time(entry.at) else None

    def _read(self, number: int, stored: StoredEntry) -> Entry:
        events = self._codec.decode_each(stored.events)
        entry = assemble(self._codec, number, events, stored.link, self._keys)
        if not _is_canonical(events, stored):
            self.findings.append(Finding("rules", number, tr("its events are not in canonical form")))
        if entry.seals or entry.private:
            self._check_seals(entry, assemble(self._codec, number, events, stored.link, NO_KEYS))
        if not _is_a_time(entry.at):
            raise Unreadable(tr("its time is not a time"))
        return entry

    def _step(self, number: int, stored: StoredEntry, plain: Entry | None) -> Entry:
        if stored.number != number:
            raise Unreadable(tr("entry {entry} stands in its place", entry=stored.number))
        entry = plain or self._read(number, stored)
        if self.ledger is None:
            self._begin(entry)
        else:
            if entry.seal or entry.restated:
                self._check_shapes(self.ledger, entry)
            if problem := _mismatch(self.ledger, entry, self.seeds):
                self._report(self.ledger, entry, problem)
            if self._before:
                self._before(self.ledger, entry)
            self.ledger.absorb(entry)
        assert self.ledger is not None
        _ = self.ledger.table  # Facts that make no sense fail here, at their own entry.
        return entry

    def _check_seals(self, entry: Entry, public: Entry) -> None:
        if public_entry(entry) != public:
            self.findings.append(
                Finding("rules", entry.number, tr("its public form does not match what its seal holds"))
            )
        if on_sheets := [seal for _, seal in entry.seals if seal.sheets]:
            self._took_as_given |= any(map(is_closed, on_sheets))
            facts = tuple(fact for _, facts, _ in _parts(entry) for fact in facts)
            hidden = (self.ledger.sheets if self.ledger else HiddenIndex()).hidden_with(facts)
            if not all(hidden.issuperset(seal.sheets) for seal in on_sheets):
                self.findings.append(Finding("rules", entry.number, tr("it is sealed for a sheet that is not hidden")))

    def _check_shapes(self, ledger: Ledger, entry: Entry) -> None:
        parts = _parts(entry)
        if given := tuple(fact for _, facts, seal in parts if seal and not seal.secret for fact in facts):
            added = {fact.who for _, facts, _ in parts for fact in facts if isinstance(fact, CharacterAdded)}
            check_shapes({*ledger.names, *added} - {GM}, given, entry.number)

    def _begin(self, entry: Entry) -> None:
        self.ledger = self._codec.games.ledger(entry)
        start = self.ledger.start
        self._took_as_given |= start.parent is not None
        added = {fact.who for fact in entry.facts if isinstance(fact, CharacterAdded)}
        check_shapes(added, carried_in(entry), 1)
        expected = Entry(1, entry.said, start_facts(self.ledger.game.rules, start, carried_in(entry)))
        if _shape(entry) != _shape(expected) or entry.said != Statement(start, entry.said.line, why=entry.said.why):
            self.findings.append(Finding("rules", 1, tr("the session does not open as its command says")))
        offered: list[tuple[int, SeedName, bytes | None]] = [(1, "table", self.stored.seeds.table)]
        offered.append((1, "screen", self.stored.seeds.secret))
        for number, revealed in self.stored.find(SeedRevealed):
            with suppress(ValueError):
                offered.append((number, revealed.seed, bytes.fromhex(revealed.value)))
        for number, name, seed in offered:
            if seed is not None and len(seed) == 32 and commitment(seed) == start.commitments[name]:
                self.seeds = replace(self.seeds, table=seed) if name == "table" else replace(self.seeds, secret=seed)
            elif seed is not None:
                self.findings.append(Finding("dice", number, tr(_WRONG_SEED[name])))
        if not are_well_seated(start, carried_in(entry)):
            self.findings.append(Finding("rules", 1, tr("its seats are not carried over as the rules require")))
        elif problem := series_problem(entry, self.seeds):
            self.findings.append(Finding("dice", 1, problem))

    def _report(self, ledger: Ledger, entry: Entry, problem: str | None) -> None:
        if joint := dice_problem(ledger, entry, self.seeds):
            self.findings.append(Finding("dice", entry.number, joint))
            return
        # Tell wrong dice from wrong rules: run it once more, on the faces as the log gives them.
        generated = [drawn for drawn in draws_in(entry.facts) if drawn.address]
        if generated and self.seeds.named("screen" if entry.said.secret else "table"):
            with suppress(Refusal):
                if generated != [
                    d for d in draws_in(decide_entry(ledger, entry.said, self.seeds, entry).entry.facts) if d.address
                ]:
                    self.findings.append(
                        Finding("dice", entry.number, tr("its faces are not those that the seed gives"))
                    )
                    problem = _mismatch(ledger, entry, Seeds())
        if problem:
            self.findings.append(Finding("rules", entry.number, problem))


def _is_canonical(events: list[Event], stored: StoredEntry) -> bool:
    """Each is whole JSON, since it was decoded, so the lists can match only if all their members do."""
    return canonical(events) == b"[%b]" % b",".join(map(_BYTES, stored.events))


def _is_a_time(text: str) -> bool:
    try:
        return len(text) in (20, 25) and datetime.fromisoformat(text).tzinfo is not None
    except ValueError:
        return False


def _mismatch(ledger: Ledger, entry: Entry, seeds: Seeds) -> str | None:
    try:
        expected = decide_entry(ledger, entry.said, seeds, entry).entry
    except Refusal as refusal:
        return tr("the rules refuse its command ({problem})", problem=refusal)
    if entry.said.command.is_sealed and not entry.is_sealed:
        return tr("it withholds what only a seal may hide")
    if entry.private != expected.private and not (entry.private and ledger.keeps_private):
        return tr("it is not sealed and restated as the rules require")
    if not (entry.seal or entry.restated or expected.seal or expected.restated) and expected.facts == entry.facts:
        return None
    if [secrecy for _, _, secrecy in _shape(expected)] != [secrecy for _, _, secrecy in _shape(entry)]:
        return tr("it is not sealed and restated as the rules require")
    if _shape(expected, like=entry) == _shape(entry):
        return None
    if [each.address for each in draws_in(expected.facts)] != [each.address for each in draws_in(entry.facts)]:
        return tr("its faces skip or reuse a counter of the generator")
    return tr("the rules give another result than the one recorded")


def _parts(entry: Entry) -> list[tuple[int, Facts, Seal | None]]:
    return [
        (entry.number, entry.facts, entry.seal),
        *((part.entry, part.facts, part.seal) for part in entry.restated),
    ]


def _shape(entry: Entry, like: Entry | None = None) -> list[tuple[int, Facts, str | None]]:
    """What must match. Under a seal that `like` cannot open, an outcome is taken as given.

    Which hidden sheets a part is sealed for is the GM's affair, and no rule.
    """
    blind = {number for number, _, seal in _parts(like or entry) if seal and not seal.secret and not seal.sheets}
    return [
        (
            number,
            tuple(fact.unjudged() for fact in facts) if number in blind else facts,
            seal.secrecy if seal and not seal.sheets else None,
        )
        for number, facts, seal in _parts(entry)
    ]

"""Running a session's recorded commands again, and comparing what comes out with the record."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from rollbook.domain.chance.faces import SeedName
from rollbook.domain.chance.generated import Seeds, commitment
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.log.carry_over import carried_in
from rollbook.domain.log.decide import decide_entry
from rollbook.domain.log.entry import Entry, Facts, Seal, draws_in
from rollbook.domain.log.events import SeedRevealed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seals import veil
from rollbook.domain.log.start import start_facts
from rollbook.domain.refusal import NewerFormat, Refusal
from rollbook.domain.value import Value, replace
from rollbook.infrastructure.logformat.codec import Unreadable, canonical
from rollbook.infrastructure.logformat.entries import NO_KEYS, StoredEntry, assemble, decode_all
from rollbook.infrastructure.logformat.sessions import INCONSISTENT, StoredSession
from rollbook.infrastructure.progress import tracked

Aspect = Literal["chain", "receipts", "rules", "dice"]


class Finding(Value):
    aspect: Aspect
    entry: int | None
    problem: str


class Replay:
    """Iterating gives each entry once it is checked and absorbed. Mismatches gather in `findings`."""

    def __init__(self, copy: StoredSession) -> None:
        self.copy = copy
        self.ledger: Ledger | None = None
        self.findings: list[Finding] = []
        self.seeds = Seeds()
        self._keys = copy.keys()

    def __iter__(self) -> Iterator[Entry]:
        for number, record in enumerate(tracked(self.copy.entries, "replaying"), 1):
            try:
                entry = self._step(number, record)
            except NewerFormat:
                raise
            except (Unreadable, Refusal, *INCONSISTENT) as error:
                known = isinstance(error, Unreadable | Refusal)
                problem = str(error).rstrip(".") if known else "it refers to something that is not in the log"
                self.findings.append(Finding("rules", number, f"{problem}, so nothing from here on can be replayed"))
                if self.ledger and self.ledger.last >= number:
                    self.ledger = Ledger.of(self.ledger.game, self.ledger.entries[: number - 1]) if number > 1 else None
                return
            yield entry

    def _step(self, number: int, record: StoredEntry) -> Entry:
        if record.number != number:
            raise Unreadable(f"entry {record.number} stands in its place")
        events = decode_all(record)
        entry = assemble(number, events, record.link, self._keys)
        if any(canonical(event) != data for event, (_, data) in zip(events, record.events, strict=True)):
            self.findings.append(Finding("rules", number, "its events are not in canonical form"))
        if (entry.seal or entry.restated) and veil(entry) != assemble(number, events, record.link, NO_KEYS):
            self.findings.append(Finding("rules", number, "its public form does not match what its seal holds"))
        if self.ledger is None:
            self._begin(entry)
        else:
            self._compare(self.ledger, entry)
            self.ledger.absorb(entry)
        assert self.ledger is not None
        self.ledger.table_before(self.ledger.play_count)
        return entry

    def _begin(self, entry: Entry) -> None:
        self.ledger = shipped_games().ledger(entry)
        start = self.ledger.start
        if _shape(entry) != _shape(Entry(1, entry.said, start_facts(self.ledger.game.rules, start, carried_in(entry)))):
            self.findings.append(Finding("rules", 1, "the session does not open as its command says"))
        offered: list[tuple[int, SeedName, bytes | None]] = [(1, "table", self.copy.seeds.table)]
        offered.append((1, "screen", self.copy.seeds.screen))
        for number, revealed in self.copy.find(SeedRevealed):
            with suppress(ValueError):
                offered.append((number, revealed.seed, bytes.fromhex(revealed.value)))
        for number, name, seed in offered:
            if seed is not None and len(seed) == 32 and commitment(seed) == start.commitments[name]:
                self.seeds = replace(self.seeds, **{name: seed})
            elif seed is not None:
                self.findings.append(Finding("dice", number, f"the {name} seed is not the one committed to in entry 1"))

    def _compare(self, ledger: Ledger, entry: Entry) -> None:
        problem = _mismatch(ledger, entry, self.seeds)
        if problem is None:
            return
        # Tell wrong dice from wrong rules: run it once more, on the faces as the log gives them.
        generated = [drawn for drawn in draws_in(entry.facts) if drawn.address]
        if generated and self.seeds.named("screen" if entry.said.secret else "table"):
            with suppress(Refusal):
                if generated != [
                    d for d in draws_in(decide_entry(ledger, entry.said, self.seeds).entry.facts) if d.address
                ]:
                    self.findings.append(Finding("dice", entry.number, "its faces are not those that the seed gives"))
                    problem = _mismatch(ledger, entry, Seeds())
        if problem:
            self.findings.append(Finding("rules", entry.number, problem))


def _mismatch(ledger: Ledger, entry: Entry, seeds: Seeds) -> str | None:
    try:
        expected = decide_entry(ledger, entry.said, seeds, entry.facts).entry
    except Refusal as refusal:
        return f"the rules refuse its command ({refusal})"
    if entry.said.command.is_veiled and not entry.is_veiled:
        return "it withholds what only a seal may hide"
    if not (entry.seal or entry.restated or expected.seal or expected.restated) and expected.facts == entry.facts:
        return None
    if [secrecy for _, _, secrecy in _shape(expected)] != [secrecy for _, _, secrecy in _shape(entry)]:
        return "it is not sealed and restated as the rules require"
    if _shape(expected, like=entry) == _shape(entry):
        return None
    if [each.address for each in draws_in(expected.facts)] != [each.address for each in draws_in(entry.facts)]:
        return "its faces skip or reuse a counter of the generator"
    return "the rules give another result than the one recorded"


def _parts(entry: Entry) -> list[tuple[int, Facts, Seal | None]]:
    return [
        (entry.number, entry.facts, entry.seal),
        *((part.entry, part.facts, part.seal) for part in entry.restated),
    ]


def _shape(entry: Entry, like: Entry | None = None) -> list[tuple[int, Facts, str | None]]:
    """What must match. Under a seal that `like` cannot open, an outcome is taken as given."""
    blind = {number for number, _, seal in _parts(like or entry) if seal and not seal.secret}
    return [
        (
            number,
            tuple(fact.unjudged() for fact in facts) if number in blind else facts,
            seal.secrecy if seal else None,
        )
        for number, facts, seal in _parts(entry)
    ]

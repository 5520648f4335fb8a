"""One evening as the server has given it, with the chain, the rules and the dice checked as it grows."""

from collections import deque
from collections.abc import Container, Iterable

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import TakeSeat
from rollbook.domain.log.entry import Entry, draws_in
from rollbook.domain.log.events import SealOpened, SeedRevealed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import entry_in, receipt
from rollbook.domain.log.seats.calls import open_call
from rollbook.domain.table.state import GM
from rollbook.infrastructure.audit.replay import Finding, Replay
from rollbook.infrastructure.joining.own_line import is_as_sent
from rollbook.infrastructure.logformat.chain import NO_LINK
from rollbook.infrastructure.logformat.codec import Codec, Unreadable
from rollbook.infrastructure.logformat.entries import check_link
from rollbook.infrastructure.logformat.jsonl import read_record
from rollbook.infrastructure.logformat.listings import Listing, listing_of
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.stored import StoredSession

_REVEALING = (SealOpened.topic, SeedRevealed.topic)


class FromSeat(Value):
    """An entry in the name of a seat whose secret this user has."""

    holder: str
    as_sent: bool
    """Whether its command is what its request's line says."""


class Copy:
    def __init__(self, codec: Codec, session: str) -> None:
        self.id = session
        self.stored = StoredSession(session, PackedEntries())
        self.size = 0
        self.damage: Finding | None = None
        """Why the last record that was offered could not be taken."""
        self.from_seats: dict[int, FromSeat] = {}
        self.by_the_gm: dict[int, set[str]] = {}
        """For each roll that the GM made for seated characters, the holders of those seats."""
        self.reviewed = 0
        """How many entries have been compared with what the seat remembers."""
        self._codec, self._links = codec, [NO_LINK]
        self._holders: Container[str] = ()
        self._replay: Replay | None = None

    @property
    def count(self) -> int:
        return len(self._links) - 1

    @property
    def receipt(self) -> str:
        return receipt(self.count, self._links[-1]) if self.count else ""

    @property
    def listing(self) -> Listing:
        return listing_of(self._codec, self.stored)

    @property
    def findings(self) -> list[Finding]:
        return [*(self._replay.findings if self._replay else ()), *([self.damage] if self.damage else ())]

    @property
    def is_whole(self) -> bool:
        """Whether every entry could be replayed."""
        return self._replay is not None and not self._replay.stopped and not self.damage

    @property
    def ledger(self) -> Ledger:
        if self._replay and self._replay.ledger:
            return self._replay.ledger
        problem = next((finding.problem for finding in self.findings), tr("its rows are missing"))
        raise Refusal(tr("The table's first entry cannot be read: {problem}.", problem=problem))

    def holds(self, given: str) -> bool:
        number = entry_in(given)
        return 1 <= number <= self.count and receipt(number, self._links[number]) == given

    def extend(self, records: Iterable[str]) -> None:
        """Take each record that is linked to the one before, and none after one that is not."""
        self.damage = None
        for record in records:
            try:
                stored, _ = read_record(record.rstrip("\n").encode(errors="replace"))
                stored = replace(stored, secrets=()) if stored.secrets else stored
                check_link(stored, self.id, self.count + 1, self._links[-1])
            except Unreadable as error:
                self.damage = Finding("chain", self.count + 1, str(error))
                return
            self.stored.entries.append(stored)
            self._links.append(stored.link)
            self.size += len(record)
            if any(topic in _REVEALING for topic, _ in stored.events):
                self._replay = None  # What was taken as given can now be checked.

    def replay(self, holders: Container[str]) -> None:
        """Run the rules on what is new. `holders` are the hashes of this user's secrets."""
        self._holders = holders
        if self._replay is None:
            self._replay, self.reviewed = Replay(self._codec, self.stored, self._read_own), 0
        deque(self._replay, maxlen=0)

    def start_over(self) -> None:
        """After an interruption, which may have left an entry half taken."""
        self._links, self._replay = [NO_LINK, *(entry.link for entry in self.stored.entries)], None
        self.replay(self._holders)

    def _read_own(self, ledger: Ledger, entry: Entry) -> None:
        said = entry.said
        if said.actor == GM:
            rollers = {drawn.who for drawn in draws_in(entry.facts)}
            if said.call in ledger.calls.unanswered:
                rollers.add(open_call(ledger, said.call).by)
            if holders := {ledger.seats.taken[who].holder for who in rollers if who in ledger.seats.taken}:
                self.by_the_gm[entry.number] = holders
        seat = ledger.seats.taken.get(said.actor)
        if seat and seat.holder in self._holders and not isinstance(said.command, TakeSeat):
            as_sent = said.request is not None and is_as_sent(self._codec.games, ledger, entry)
            self.from_seats[entry.number] = FromSeat(seat.holder, as_sent)

"""Following a campaign: each entry is checked, compared with what is remembered, and told."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.entry import Ask, Entry, draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import entry_in
from rollbook.domain.log.seats.calls import all_waiting
from rollbook.domain.log.start import language_of
from rollbook.domain.table.state import GM
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.search import find_character
from rollbook.infrastructure.audit.checks import Ending, check_carry_over
from rollbook.infrastructure.joining.copy import Copy
from rollbook.infrastructure.joining.fetching import MOST_EVENINGS, Fetched, campaign_of, fetch
from rollbook.infrastructure.joining.memory import Memory
from rollbook.infrastructure.joining.notes import Notes
from rollbook.infrastructure.joining.notices import Arrived, Remark, Tell
from rollbook.infrastructure.joining.routes import LONGEST_WAIT, Declined, Routes
from rollbook.infrastructure.joining.transport import Transport, too_much
from rollbook.infrastructure.joining.witnessing import Witnessing
from rollbook.infrastructure.logformat.codec import Codec
from rollbook.infrastructure.logformat.stored import INCONSISTENT

MOST_RECALLED = 10
"""How many of the entries from before it started are told."""


class Watcher:
    """One thread at a time may use it, but any may `wait_for_news`."""

    def __init__(self, transport: Transport, codec: Codec, memory: Memory, name: str | None, tell: Tell) -> None:
        """It loads the latest evening. `begin` then compares it with what is remembered."""
        self.routes, self.codec, self.tell = Routes(transport), codec, tell
        latest = self.routes.patiently(lambda: fetch(self.routes, codec, memory, None), 0)
        self.copies, self.takes_seats = [latest.copy], latest.play
        """The evenings that were followed, the current one last."""
        self.who = GM if name is None else find_character(self.ledger, name)
        if name is not None and self.who == GM:
            raise Refusal(tr("The GM has no seat. Name a player's character, or leave out --as to watch."))
        self.notes = Notes(memory, campaign_of(self.routes, codec, memory, latest.copy), self.who)
        self.witnessing = Witnessing(self.notes, tell)
        self.awaited: tuple[str, str] | None = None
        """The holder and id of a request whose entry will be a reply. Nothing from there on is told meanwhile."""
        self._told = 0
        self._left_behind: set[str] = set()

    @property
    def copy(self) -> Copy:
        return self.copies[-1]

    @property
    def ledger(self) -> Ledger:
        return self.copy.ledger

    @property
    def language(self) -> str | None:
        return language_of(self.ledger.start)

    def begin(self) -> None:
        """Go on from where the last run left off, through any evenings in between."""
        latest, last = self.copy, self.notes.last_evening()
        seen = entry_in(self.notes.seen(latest.id) or "")
        if last and last != latest.id:
            self.copies = [Copy(self.codec, last)]
            self.routes.patiently(self._follow, 0)
            if self.copy.id != latest.id:
                self.copies = [latest]
        self.routes.patiently(self._follow, 0)
        self._told = max(seen if self.copy.id == latest.id else 0, self.ledger.last - MOST_RECALLED)

    def catch_up(self, wait: int = 0) -> None:
        self._follow(wait, telling=True)

    def wait_for_news(self) -> bool:
        """Whether there is anything to catch up with. It changes nothing."""
        copy = self.copy
        count = copy.count
        try:
            news = self.routes.news(copy.id, copy.receipt, LONGEST_WAIT)
        except Declined:
            return True
        return bool(news.records or news.next) or news.after != count or news.play != self.takes_seats

    def tell_news(self) -> None:
        ledger = self.ledger
        own = ledger.seats.entry_for(*self.awaited) if self.awaited else None
        if entries := ledger.entries[self._told : own - 1 if own else None]:
            teller, self._told = Teller(ledger), entries[-1].number
            for entry in entries:
                self._tell_entry(teller, entry)

    def pass_over(self, number: int) -> None:
        """That entry was a reply, and is not news."""
        self._told = max(self._told, number)

    def own_calls(self) -> list[int]:
        return [number for number, by in all_waiting(self.ledger) if by == self.who != GM]

    def _follow(self, wait: int = 0, *, telling: bool = False) -> None:
        for _ in range(MOST_EVENINGS):
            following = self._update(wait)
            if telling:
                self.tell_news()
            if following is None:
                return
            if any(copy.id == following for copy in self.copies):
                raise self.routes.nonsense()
            wait, before = 0, self.copy
            self._move_to(fetch(self.routes, self.codec, self.notes.memory, Copy(self.codec, following)).copy, telling)
            if self.copy.listing.parent == before.id:
                self.witnessing.report(self.copy, check_carry_over(Ending.of(before.ledger), self.ledger))
            else:
                self._leave_behind(before)
        raise too_much(self.routes.transport.address)

    def _update(self, wait: int) -> str | None:
        """Catch up with the current evening. Gives the one that follows it."""
        old = self.copy
        held = [old.receipt, self.notes.seen(old.id)]
        try:
            fetched = fetch(self.routes, self.codec, self.notes.memory, old, wait)
        except Declined:
            latest = fetch(self.routes, self.codec, self.notes.memory, None).copy
            if latest.id == old.id:
                raise
            if receipt := held[1] or held[0]:
                self.witnessing.report_lost(old.id, receipt)
            self._move_to(latest, telling=False)
            self.copies = [latest]
            return self._update_once_more()
        return self._take(fetched, held)

    def _update_once_more(self) -> str | None:
        held = [self.notes.seen(self.copy.id)]
        return self._take(fetch(self.routes, self.codec, self.notes.memory, self.copy), held)

    def _take(self, fetched: Fetched, held: list[str | None]) -> str | None:
        copy = fetched.copy
        if copy is not self.copy:
            same = zip(self.copy.stored.entries, copy.stored.entries, strict=False)
            self._told = min(self._told, sum(old.link == new.link for old, new in same))
        self.witnessing.review(copy, held)
        self.copies[-1], self.takes_seats = copy, fetched.play
        for evening, name in fetched.left_behind.items():
            if evening != copy.id and evening not in self._left_behind and not fetched.next:
                self._left_behind.add(evening)
                self.tell(Remark(_left_behind(name)))
        return fetched.next

    def _leave_behind(self, copy: Copy) -> None:
        """Rolls that were seen and then dropped are a warning. An evening that was only begun twice is not."""
        self._left_behind.add(copy.id)
        text = _left_behind(copy.ledger.start.name)
        if any(draws_in(entry.facts) for entry in copy.ledger.entries[1:]):
            self.witnessing.warn(copy.id, f"left {copy.receipt}", text)
        else:
            self.tell(Remark(text))

    def _move_to(self, copy: Copy, telling: bool) -> None:
        name = copy.ledger.start.name
        self.notes.memory.file_under(copy.id, self.notes.campaign)
        self.copies.append(copy)
        self._told = 0
        if telling:
            self.tell(Remark(tr("A new evening has begun: {session}.", session=name)))

    def _tell_entry(self, teller: Teller, entry: Entry) -> None:
        try:
            line = teller.tell(entry).numbered
        except INCONSISTENT:
            if self.copy.findings:  # A forged entry may make no sense to tell.
                return
            raise
        command = entry.said.command
        is_own_call = isinstance(command, Ask) and command.by == self.who and entry.number in self.own_calls()
        self.tell(Arrived(line, entry.number if is_own_call else None))


def _left_behind(name: str) -> str:
    return tr("The evening {session} was left behind. Play goes on without what happened in it.", session=name)

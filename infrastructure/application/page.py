"""What the players' server shows of a session. Each answer costs the same however long the log is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import place_of, receipt_of
from rollbook.domain.log.repeats import latest_rolls
from rollbook.domain.log.seats.seating import free_characters, takes_newcomers
from rollbook.domain.views.controls import SeatView, seat_view
from rollbook.domain.views.entries import EntryView, Teller
from rollbook.domain.views.parts import gist
from rollbook.domain.views.table import TableView, table_view
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.page_changes import retold_since
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.session import Session, heading_of

TAIL = 30
"""How many entries a page is sent at once."""
SEARCHED = 300
"""How many entries one step of a search looks through, so that it holds up no roll."""


class Records(Value):
    """The lines of the players' export that follow entry `after`."""

    after: int
    lines: tuple[str, ...]
    receipts: tuple[str, ...]
    ended: bool
    holders: frozenset[str]
    """The hash of each seat's secret."""
    commitments: Mapping[int, str]
    """To each seat's next key."""


class Entries(Value):
    views: tuple[EntryView, ...]
    receipt: str
    """The latest in the log that they were told from."""


class PlayersPage(Value):
    heading: str
    entries: Entries
    whole: bool
    """Whether those are the whole tail, since any entry may now read differently. Else they are all that changed."""
    table: TableView
    seats: Mapping[int, SeatView]
    free: Mapping[int, str]
    """The characters whose seat could be taken."""
    takes_newcomers: bool
    gist: str
    """Of the latest entry."""
    decks: Mapping[str, Sequence[str]]
    """What a newcomer's phone needs to check joint draws, having missed the entries that made them."""


class Found(Value):
    entries: Entries
    before: int
    """Where the search can go on from. 1 if it has reached the start."""


class PlayersPages:
    """It reads the players' copy alone, and so can see no secret."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions

    def records(self, access: Access, known: str) -> Records:
        """Those after a receipt, or all of them if it is not in this log."""
        with self._reading(access) as session:
            ledger = session.ledger
            after = place_of(ledger.entries, known)
            return Records(
                after,
                tuple(line.decode() for line in _lines_after(session, after)),
                tuple(map(receipt_of, ledger.entries[after:])),
                ledger.table.ended,
                frozenset(seat.holder for seat in ledger.seats.taken.values()),
                {who: seat.commitment for who, seat in ledger.seats.taken.items()},
            )

    def page(self, access: Access, shown: str = "") -> PlayersPage:
        """What a page needs that shows the log up to a receipt."""
        with self._reading(access) as session:
            ledger = session.ledger
            place = place_of(ledger.entries, shown)
            changed = retold_since(ledger, place, most=TAIL) if place else None
            numbers = range(max(1, ledger.last - TAIL + 1), ledger.last + 1) if changed is None else sorted(changed)
            table, view, latest = ledger.table, table_view(ledger), latest_rolls(ledger)
            return PlayersPage(
                heading_of(ledger, session.name),
                _entries(ledger, numbers),
                whole=changed is None,
                table=view,
                seats={
                    each.who: seat_view(ledger, each, view.proposals, latest.get(each.who))
                    for each in view.characters
                    if each.who in view.seats
                },
                free={each.id: each.name for each in free_characters(ledger)},
                gist=gist(ledger, ledger.last),
                takes_newcomers=takes_newcomers(table),
                decks={pile.name: pile.cards for pile in DECKS.of(table).values()},
            )

    def entries(self, access: Access, numbers: Iterable[int]) -> Entries:
        """Any that are not in the log are left out."""
        with self._reading(access) as session:
            return _entries(session.ledger, [each for each in numbers if 1 <= each <= session.count])

    def search(self, access: Access, text: str, before: int | None = None) -> Found:
        """The latest entries before that one which hold every word."""
        with self._reading(access) as session:
            ledger, words = session.ledger, fold(text).split()
            found: list[int] = []
            teller, start = Teller(ledger), min(before or ledger.last + 1, ledger.last + 1)
            reached = start
            while reached > max(1, start - SEARCHED) and len(found) < TAIL:
                reached -= 1
                line = fold(teller.tell(ledger.entry(reached)).line)
                if all(word in line for word in words):
                    found.append(reached)
            return Found(_entries(ledger, reversed(found)), reached)

    @contextmanager
    def _reading(self, access: Access) -> Iterator[Session]:
        with self._sessions.reading(replace(access, actor="players")) as session:
            yield session


def _lines_after(session: Session, count: int) -> Iterator[bytes]:
    stored = session.sound_part()
    return map(jsonl.line_of, stored.entries.after(count)) if count else jsonl.lines(stored)


def _entries(ledger: Ledger, numbers: Iterable[int]) -> Entries:
    return Entries(tuple(map(Teller(ledger).tell, map(ledger.entry, numbers))), receipt_of(ledger.entries[-1]))

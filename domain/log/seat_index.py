"""Who sits where, and which of their keys and requests are used. Nothing here goes back, whatever is undone."""

from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.entry import Request
from rollbook.domain.log.events import KeysBegun, KeyUsed, Seating, SeatRevoked, SeatTaken
from rollbook.domain.table.state import GM


class Seat(Value):
    who: int
    holder: str
    """The hash of its secret."""
    taken_at: int
    salt: str = ""
    """Empty in a copy that may not know it."""
    used: int = 0
    """How many keys of its series."""
    commitment: str = ""
    committed_at: int = 0


class Seats:
    """The ledger's index of them."""

    def __init__(self) -> None:
        self.taken: dict[int, Seat] = {}
        self.last_keyed = 0
        """The latest entry that used a key or began a series."""
        self._holders: dict[str, int] = {}
        self._requests: dict[tuple[str, str], int] = {}
        self._commitments: set[str] = set()

    def held_by(self, holder: str) -> Seat | None:
        seat = self.taken.get(self._holders.get(holder, GM))
        return seat if seat and seat.holder == holder else None

    def once_held(self, holder: str) -> bool:
        return holder in self._holders

    def entry_for(self, holder: str, request: str) -> int | None:
        """Where a request was recorded, even if its seat has since been revoked."""
        return self._requests.get((holder, request))

    def was_committed(self, commitment: str) -> bool:
        return commitment in self._commitments

    def note(self, number: int, fact: Seating, private_salt: str) -> None:
        match fact:
            case SeatTaken(who, holder):
                self.taken[who], self._holders[holder] = Seat(who, holder, number), who
            case SeatRevoked(who):
                del self.taken[who]
            case KeysBegun(who, salt, commitment):
                self._commit(replace(self.taken[who], salt=salt or private_salt, used=0), commitment, number)
            case KeyUsed(who, _, commitment):
                self._commit(replace(self.taken[who], used=self.taken[who].used + 1), commitment, number)

    def note_request(self, number: int, actor: int, request: Request) -> None:
        self._requests[self.taken[actor].holder, request.id] = number

    def _commit(self, seat: Seat, commitment: str, number: int) -> None:
        self.taken[seat.who] = replace(seat, commitment=commitment, committed_at=number)
        self._commitments.add(commitment)
        self.last_keyed = number

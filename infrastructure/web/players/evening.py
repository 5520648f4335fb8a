"""One evening's record, as the server last read it."""

from collections.abc import Mapping, Sequence

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.page import PlayersPages
from rollbook.infrastructure.application.service import Rollbook


class Head(Value):
    """Its lists are shared with later heads, and only ever grow, so they are read no further than `count`."""

    count: int = 0
    lines: Sequence[str] = ()
    receipts: Sequence[str] = ()
    ended: bool = False
    holders: frozenset[str] = frozenset()
    commitments: Mapping[int, str] = {}

    @property
    def receipt(self) -> str:
        return self.receipts[self.count - 1] if self.count else ""

    def place_of(self, given: str) -> int:
        """The entry that has this receipt, or 0."""
        digits = given.partition("-")[0][:10]
        number = int(digits) if digits.isdecimal() else 0
        return number if 1 <= number <= self.count and self.receipts[number - 1] == given else 0


class Evening:
    """Only one thread catches it up. Any may read its head."""

    def __init__(self, app: Rollbook, access: Access) -> None:
        self.access, self.id, self.name = access, access.listing.id, access.listing.name
        self.language = app.language(access)
        self.head = Head()
        self._pages = PlayersPages(app.sessions)
        self._lines: list[str] = []
        self._receipts: list[str] = []
        self.catch_up()

    def catch_up(self) -> None:
        if self.access.export and self.head.count:
            return
        more = self._pages.records(self.access, self.head.receipt)
        if not more.after:
            self._lines, self._receipts = [], []
        if more.lines:
            self._lines += more.lines
            self._receipts += more.receipts
            self.head = Head(len(self._lines), self._lines, self._receipts, more.ended, more.holders, more.commitments)

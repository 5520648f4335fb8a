"""What the players' page is served. It asks the application as the players, and so can see no secret."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from markupsafe import Markup

from rollbook.domain.refusal import Refusal
from rollbook.domain.value import Value, replace
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.page import PlayersPage
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.html import rendering

POLL = 0.2


class Update(Value):
    after: int
    records: Sequence[str]
    entries: Sequence[tuple[int, str]]
    sheets: str
    heading: str


class Snapshot:
    """The session at one moment, rendered."""

    def __init__(self, page: PlayersPage, before: "Snapshot | None") -> None:
        self.page = page
        self.sheets = Markup().join(map(rendering.sheet_html, page.sheets))
        reusable = before.page.items if before and before.page.names == page.names else ()
        self.entries: list[Markup] = [
            before.entries[at]
            if before and reusable[at : at + 1] == (item,)
            else rendering.entry_html(item, page.game, page.names)
            for at, item in enumerate(page.items)
        ]

    def update(self, receipt: str, sent: "Snapshot | None") -> Update:
        """What a phone needs that last got this receipt. One that does not fit gets the whole log again."""
        receipts = self.page.receipts
        after = receipts.index(receipt) + 1 if receipt in receipts else 0
        has = sent.entries if sent else []
        changed = [(at + 1, str(html)) for at, html in enumerate(self.entries) if has[at : at + 1] != [html]]
        return Update(after, self.page.lines[after:], changed, str(self.sheets), self.page.heading)


class Feed:
    def __init__(self, app: Rollbook, access: Access) -> None:
        self._app, self._access = app, replace(access, actor="players")
        self.name = access.listing.name
        self._lock = threading.Lock()
        self._summary = app.summary(access)
        self._snapshot = Snapshot(app.players_page(access), None)
        self._checked = time.monotonic()

    def latest(self) -> Snapshot:
        with self._lock:
            if time.monotonic() - self._checked >= POLL / 2:
                # If the database is away, phones keep what they have, and the next poll tries again.
                with suppress(Refusal):
                    if (summary := self._app.summary(self._access)) != self._summary:
                        self._snapshot = Snapshot(self._app.players_page(self._access), self._snapshot)
                        self._summary = summary
                self._checked = time.monotonic()
            return self._snapshot

    def explanation(self, entry: int) -> Markup:
        explained = self._app.explain(self._access, entry)
        return rendering.explanation_html(explained.sections, explained.entry.receipt)

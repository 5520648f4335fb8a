"""What the players' page is served. Nothing here sees a session but through the players' filter."""

import threading
import time

from markupsafe import Markup

from rollbook.domain.refusal import Refusal
from rollbook.domain.views.sheets import sheets
from rollbook.domain.views.story import Teller, Told
from rollbook.infrastructure.application.evenings import CopiedEvening, Evening, Extent, sound_part
from rollbook.infrastructure.fields import Json
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.logformat.sessions import for_players

POLL = 0.2


class Snapshot:
    """The session at one moment, rendered."""

    def __init__(self, evening: Evening, before: "Snapshot | None") -> None:
        ledger = evening.ledger
        self.teller = Teller(ledger)
        self.lines = [line.decode() for line in jsonl.lines(sound_part(evening))]
        self.receipts = [receipt_of(entry) for entry in ledger.entries]
        self.sheets = Markup().join(map(rendering.sheet_html, sheets(ledger.game, ledger.table)))
        self.told: list[Told] = [self.teller.tell(entry) for entry in ledger.entries]
        reusable = before.told if before and before.teller.names == self.teller.names else []
        self.entries: list[Markup] = [
            before.entries[at]
            if before and reusable[at : at + 1] == [told]
            else rendering.entry_html(self.teller, told, explained=False)
            for at, told in enumerate(self.told)
        ]

    def update(self, receipt: str, sent: "Snapshot | None") -> Json:
        """What a phone needs that last got this receipt. One that does not fit gets the whole record again."""
        after = self.receipts.index(receipt) + 1 if receipt in self.receipts else 0
        has = sent.entries if sent else []
        changed = [(at + 1, html) for at, html in enumerate(self.entries) if has[at : at + 1] != [html]]
        return {"after": after, "records": self.lines[after:], "entries": changed, "sheets": self.sheets}


class Feed:
    def __init__(self, source: Evening, name: str) -> None:
        self._source, self.name = source, name
        self._lock = threading.Lock()
        self._extent: Extent = source.extent()
        self._snapshot = self._take(None)
        self._checked = time.monotonic()

    def latest(self) -> Snapshot:
        with self._lock:
            if time.monotonic() - self._checked >= POLL / 2:
                try:
                    if (extent := self._source.extent()) != self._extent:
                        self._snapshot, self._extent = self._take(self._snapshot), extent
                except Refusal:
                    pass  # The database is away for now. Phones keep what they have, and the next poll tries again.
                self._checked = time.monotonic()
            return self._snapshot

    def _take(self, before: Snapshot | None) -> Snapshot:
        return Snapshot(CopiedEvening(for_players(self._source.copy())), before)

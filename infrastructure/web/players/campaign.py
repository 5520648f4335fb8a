"""The evenings that one address serves, and waiting for news of them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.page import PlayersPages
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.logformat.listings import Listing, campaigns
from rollbook.infrastructure.web.players.evening import Evening
from rollbook.infrastructure.web.players.limits import counted
from rollbook.infrastructure.web.players.rejections import unavailable
from rollbook.infrastructure.web.shared.worker import Worker

POLL = 0.15
"""Seconds between looks for what other processes have written."""

T = TypeVar("T")


def evenings_of(app: Rollbook, access: Access) -> list[Listing]:
    """The session's campaign, in the order that its evenings were begun. Empty if the book no longer has it."""
    listings = app.listings(access.export)
    group = {each.id for found in campaigns(listings) if access.listing in found for each in found}
    return [each for each in listings if each.id in group]


def _apart_from(chosen: Listing, listings: Sequence[Listing]) -> set[str]:
    """The evenings that do not go on from the chosen one. A campaign can branch, and the GM says where play is."""
    onward = {chosen.id}
    for each in listings:
        if each.parent in onward:
            onward.add(each.id)
    return {each.id for each in listings} - onward


class Campaign:
    """One thread reads the book, so that a roomful of phones costs one connection."""

    def __init__(self, app: Rollbook, access: Access, *, play: bool, language: str) -> None:
        self.app, self.play, self.stopping = app, play, False
        self.pages = PlayersPages(app.sessions)
        self._access, self._language = replace(access, actor="players"), language
        self._evenings: dict[str, Evening] = {}
        self.listings: Sequence[Listing] = [access.listing]
        self._line: Sequence[str] = []
        """The evenings that lead to the latest, which is last."""
        self._passed_over = _apart_from(access.listing, evenings_of(app, access))
        self._follow()
        if play:
            app.open_seats(self.latest.access)
        self._reader = Worker()
        self._waiting: Counter[str] = Counter()
        self._news = asyncio.Event()
        self._told: dict[str, tuple[str, str]] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._queued: dict[tuple[str, bool], asyncio.Future[None]] = {}

    @property
    def latest(self) -> Evening:
        return self._evenings[self._line[-1]]

    @property
    def id(self) -> str:
        return self._line[0]

    @property
    def left_behind(self) -> list[Listing]:
        """The evenings on other branches than the one in play."""
        return [each for each in self.listings if each.id not in self._line]

    def after(self, evening: Evening) -> str | None:
        """An evening that play did not go on from is followed by the latest."""
        line = self._line
        if evening.id not in line:
            return line[-1]
        return None if evening.id == line[-1] else line[line.index(evening.id) + 1]

    def language(self, evening: Evening | None = None) -> str:
        return (evening or self.latest).language or self._language

    async def evening(self, session: str | None) -> Evening:
        if session in self._evenings:
            return self._evenings[session]
        await self.look(self.latest)
        if not session:
            return self.latest
        found = [listing for listing in self.listings if listing.id == session]
        if not found:
            raise Refusal(tr("This table has no such evening."), code="not-found")
        return await self.reading(lambda: self._load(found[0]))

    async def reading(self, work: Callable[[], T], language: str = "en", *, queue: str = "") -> T:
        """What only one reader wants goes in a queue of theirs, and so holds up no roll."""
        if self.stopping:
            raise unavailable()
        return await self._reader.do(work, language, queue=queue)

    async def look(self, evening: Evening, *, further: bool = True) -> None:
        """Read what is in the book by now, with `further` any new evening too. Those who ask together share a look."""
        key = (evening.id, further)

        def work() -> None:
            self._queued.pop(key, None)
            if further:
                self._follow()
            evening.catch_up()

        if (queued := self._queued.get(key)) is None:
            self._queued[key] = queued = asyncio.ensure_future(self._telling(evening, work))
            queued.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.shield(queued)

    async def wait(self, evening: Evening, receipt: str, seconds: float) -> None:
        """Until the evening goes past a receipt, or is followed by another."""
        following = self.after(evening)
        with counted(self._waiting, evening.id):
            if self._watcher is None or self._watcher.done():
                self._watcher = asyncio.create_task(self._watch())
            try:
                async with asyncio.timeout(seconds):
                    while evening.head.receipt == receipt and self.after(evening) == following and not self.stopping:
                        await self._news.wait()
            except TimeoutError:
                await self.look(evening)  # "Nothing new" is not said of a book that cannot be read.

    def stop(self) -> None:
        self.stopping = True
        self._news.set()
        self._reader.retire()

    async def _telling(self, evening: Evening, work: Callable[[], None]) -> None:
        await self.reading(work)
        state = (evening.head.receipt, self._line[-1])
        if self._told.get(evening.id) != state and not self.stopping:
            self._told[evening.id] = state
            self._news.set()
            self._news = asyncio.Event()

    async def _watch(self) -> None:
        while self._waiting and not self.stopping:
            await asyncio.sleep(POLL)
            for session in list(self._waiting):
                with suppress(Refusal):
                    await self.look(self._evenings[session])

    def _follow(self) -> None:
        listings = evenings_of(self.app, self._access) or self.listings
        if self._line and listings == self.listings:
            return
        by_id = {each.id: each for each in listings}
        line = [next((each for each in reversed(listings) if each.id not in self._passed_over), listings[-1])]
        while (parent := by_id.pop(line[0].parent or "", None)) and parent not in line:
            line.insert(0, parent)
        evening = self._load(line[-1])
        if self._line:
            with suppress(Refusal):  # So that nobody is sent on to the next before they have its end.
                self.latest.catch_up()
        if self._line and self.play:
            with suppress(Refusal):  # A seat's first request tries again.
                self.app.open_seats(evening.access)
        self.listings, self._line = listings, [each.id for each in line]

    def _load(self, listing: Listing) -> Evening:
        if listing.id not in self._evenings:
            self._evenings[listing.id] = Evening(self.app, replace(self._access, listing=listing))
        return self._evenings[listing.id]

"""The page's parts, each rendered once for a language however many phones are sent it."""

import asyncio
from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.application.page import TAIL, Entries
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.web.players import SITE
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.evening import Evening, Head

_MOST_KEPT = 64


class Frame(Value):
    """What brings a page up to `receipt`. Its parts are HTML, by the id of the element that each goes in."""

    head: Head
    receipt: str
    heading: str
    game: str
    whole: bool
    entries: Sequence[tuple[int, str]]
    cast: Sequence[int]
    parts: Mapping[str, str]
    seats: Mapping[int, Mapping[str, str]]
    """The parts that only one seat's page has."""
    decks: Mapping[str, Sequence[str]]


class _Part(Value):
    arguments: tuple[object, ...]
    html: str
    changed_at: int


def rendered(told: Entries) -> list[tuple[int, str]]:
    return [(each.number, str(rendering.entry_html(each))) for each in told.views]


class _Painter:
    """For one evening in one language. It remembers each part, and the frame in which that last changed."""

    def __init__(self) -> None:
        self._parts: dict[str, _Part] = {}
        self._painted: deque[str] = deque(maxlen=_MOST_KEPT)
        self._frames = 0

    def frame(self, campaign: Campaign, evening: Evening, shown: str) -> Frame:
        page = campaign.pages.page(evening.access, shown)
        table, receipt = page.table, page.entries.receipt
        if evening.head.receipt != receipt:
            evening.catch_up()
        if not self._painted or self._painted[-1] != receipt:
            self._painted.append(receipt)
            self._frames += 1
        has = self._frames - list(reversed(self._painted)).index(shown) if shown in self._painted else 0
        before, self._parts = self._parts, {}

        def part(place: str, macro: str, *arguments: object, seat: int = 0) -> dict[str, str]:
            key = f"{place} {seat}"
            if (known := before.get(key)) is None or known.arguments != arguments:
                html = str(rendering.part(macro, *arguments, template="frames.html", site=SITE))
                known = _Part(arguments, html, self._frames)
            self._parts[key] = known
            return {place: known.html} if known.changed_at > has else {}

        parts = part("now", "now", table.sheet.meters, table.scene) | part("rest", "rest", table.sheet.meters)
        parts |= part("waiting", "waiting", table.calls) | part("gist", "gist", page.gist)
        parts |= part("choose", "choose", page.free, page.takes_newcomers, {} if table.ended else table.seats)
        present = [(each.name, each.word, each.npc, each.is_down) for each in table.characters if not each.removed]
        parts |= part("targets", "targets", present)
        seats = {}
        for each in table.characters:
            who = each.who
            parts |= part(f"who{who}", "character", each, who in table.seats)
            if who in page.seats:
                calls, has_turn = [call for call in table.calls if call.by == who], each.has_turn and not table.ended
                summons = part("summons", "summons", calls, has_turn, page.seats[who].may_propose, seat=who)
                seats[who] = part("me", "me", page.seats[who], seat=who) | summons
        cast, entries = [each.who for each in table.players_first], rendered(page.entries)
        return Frame(
            evening.head, receipt, page.heading, table.game, page.whole, entries, cast, parts, seats, page.decks
        )


class Frames:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._painters: dict[tuple[str, str], _Painter] = {}
        self._made: dict[tuple[str, str, str], asyncio.Future[Frame]] = {}

    async def since(self, evening: Evening, shown: str, language: str) -> Frame:
        """For a page that shows the log up to a receipt. Pages that are equally far behind share one."""
        head = evening.head
        if head.place_of(shown) < max(1, head.count - TAIL):
            shown = ""
        key = (head.receipt, shown, language)
        made = self._made.get(key)
        if made is None or (made.done() and (made.cancelled() or made.exception() or made.result().head is not head)):
            painter = self._painters.setdefault((evening.id, language), _Painter())
            work = partial(painter.frame, self._campaign, evening, shown)
            self._made[key] = made = asyncio.ensure_future(self._campaign.reading(work, language))
            if len(self._made) > _MOST_KEPT:
                del self._made[next(iter(self._made))]
        return await asyncio.shield(made)

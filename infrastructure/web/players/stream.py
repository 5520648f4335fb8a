"""The first release's stream of updates, for pages and programs that still listen to it."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.application.page import TAIL
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.evening import Evening
from rollbook.infrastructure.web.players.frames import rendered

KEEP_ALIVE = 15


class Update(Value):
    receipt: str
    after: int
    records: Sequence[str]
    entries: Sequence[tuple[int, str]]
    earlier: range
    """The entries that must be sent as well. They may be thousands, and so are told a few at a time."""
    sheets: str
    heading: str


async def updates(campaign: Campaign, evening: Evening, receipt: str, language: str) -> AsyncIterator[str]:
    """Each event's id is the latest receipt, which a browser sends back when it reconnects."""
    yield "retry: 1000\n\n"
    shown = ""
    with suppress(Refusal):
        while not campaign.stopping:
            if evening.head.receipt == shown:
                yield ": still here\n\n"
            else:
                shown, data = await _event(campaign, evening, receipt, shown, language)
                yield f"id: {shown}\ndata: {data}\n\n"
                receipt = shown
            await campaign.wait(evening, shown, KEEP_ALIVE)


def update(app: Rollbook, evening: Evening, receipt: str, shown: str) -> Update:
    """What follows a receipt. One that does not fit gets the whole log again."""
    page = app.for_players.page(evening.access, shown)
    evening.catch_up()
    head, latest, entries = evening.head, page.entries.receipt, rendered(page.entries)
    after, earlier = head.place_of(receipt), range(1, entries[0][0] if page.whole else 1)
    sheets = "".join(map(rendering.sheet_html, [*page.table.players_first, page.table.sheet]))
    return Update(latest, after, head.lines[after : head.place_of(latest)], entries, earlier, sheets, page.heading)


def retold(app: Rollbook, evening: Evening, numbers: range) -> list[tuple[int, str]]:
    return rendered(app.for_players.entries(evening.access, numbers))


async def _event(campaign: Campaign, evening: Evening, receipt: str, shown: str, language: str) -> tuple[str, str]:
    app = campaign.app
    new = await campaign.reading(partial(update, app, evening, receipt, shown), language, queue="events")
    entries: list[tuple[int, str]] = []
    for start in range(0, len(new.earlier), TAIL):
        some = new.earlier[start : start + TAIL]
        entries += await campaign.reading(partial(retold, app, evening, some), language, queue="events")
    fields = {
        "after": new.after,
        "records": new.records,
        "entries": [*entries, *new.entries],
        "sheets": new.sheets,
        "heading": new.heading,
    }
    return new.receipt, json.dumps(fields)

"""The first release's stream of updates, for pages and programs that still listen to it."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.web.campaign import Campaign
from rollbook.infrastructure.web.evening import Evening
from rollbook.infrastructure.web.frames import rendered

KEEP_ALIVE = 15


async def updates(campaign: Campaign, evening: Evening, receipt: str, language: str) -> AsyncIterator[str]:
    """Each event's id is the latest receipt, which a browser sends back when it reconnects."""
    yield "retry: 1000\n\n"
    shown = ""
    with suppress(Refusal):
        while not campaign.stopping:
            if evening.head.receipt == shown:
                yield ": still here\n\n"
            else:
                shown, data = await campaign.reading(partial(update, campaign.app, evening, receipt, shown), language)
                yield f"id: {shown}\ndata: {data}\n\n"
                receipt = shown
            await campaign.wait(evening, shown, KEEP_ALIVE)


def update(app: Rollbook, evening: Evening, receipt: str, shown: str) -> tuple[str, str]:
    """What follows a receipt, with the new one. One that does not fit gets the whole log again."""
    page = app.for_players.page(evening.access, shown)
    evening.catch_up()
    head, told = evening.head, page.entries
    after, count = head.place_of(receipt), head.place_of(told.receipt)
    if page.whole:
        told = app.for_players.entries(evening.access, range(1, count + 1))
    fields = {
        "after": after,
        "records": head.lines[after:count],
        "entries": rendered(told),
        "sheets": "".join(map(rendering.sheet_html, page.table.sheets)),
        "heading": page.heading,
    }
    return page.entries.receipt, json.dumps(fields)

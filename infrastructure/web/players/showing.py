"""The routes that give the page and its parts."""

import re
from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.application.page import TAIL
from rollbook.infrastructure.locales import LANGUAGES, in_language
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.present.html.assets import inlined
from rollbook.infrastructure.web.players import SITE, asking
from rollbook.infrastructure.web.players.asking import Query
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.evening import Evening
from rollbook.infrastructure.web.players.frames import Frames, rendered
from rollbook.infrastructure.web.players.news import News
from rollbook.infrastructure.web.shared.requests import as_json

MOST_ENTRIES = 100

T = TypeVar("T")


class Showing:
    def __init__(self, campaign: Campaign, news: News) -> None:
        self._campaign, self._news, self._app = campaign, news, campaign.app
        self._frames = Frames(campaign)

    async def page(self, request: Request, query: Query) -> Response:
        campaign, evening = self._campaign, await self._news.awaited(request, query)
        language = self._language(query, evening)
        frame = await self._frames.since(evening, "", language)
        entries = frame.entries
        if before := query.before:
            with self._news.costly(request, "entries"):
                numbers, pages = range(before - TAIL, before), self._campaign.pages
                entries = await self._read(
                    request, query, evening, lambda: rendered(pages.entries(evening.access, numbers))
                )
        with in_language(language):
            html = (
                rendering.templates(SITE)
                .get_template("live.html")
                .render(
                    **inlined("live", "live.css", "roller.css", site=SITE),
                    title=frame.heading,
                    frame=frame,
                    entries=entries[::-1],
                    is_tail=not before,
                    session=evening.id,
                    campaign=campaign.id,
                    evenings=campaign.listings,
                    left_behind=campaign.left_behind,
                    is_earlier=campaign.after(evening) is not None,
                    kept={name: value for name, value in (("session", query.session), ("lang", query.lang)) if value},
                    languages=LANGUAGES,
                )
            )
        return HTMLResponse(html)

    async def view(self, request: Request, query: Query) -> Response:
        """The news, and the parts of the page that it changes. A newcomer gets only the latest records."""
        is_new = "after" not in request.query_params
        evening = await self._news.awaited(request, query, query.after, query.shown)
        frame = await self._frames.since(evening, query.shown, self._language(query, evening))
        head = frame.head
        after = max(0, head.count - TAIL) if is_new else head.place_of(query.after)
        fields = self._news.fields(request, query, evening, head, after) | {
            "receipt": frame.receipt,
            "heading": frame.heading,
            "whole": frame.whole,
            "entries": frame.entries,
            "cast": frame.cast,
            "parts": {**frame.parts, **frame.seats.get(query.who, {})},
        }
        if is_new:
            fields |= {"decks": frame.decks, "commitments": head.commitments}
        return as_json(fields)

    async def entries(self, request: Request, query: Query) -> Response:
        """Those with the given numbers, or else one step of a search."""
        pages, numbers = self._campaign.pages, query.numbers[:MOST_ENTRIES]

        def fields() -> object:
            if numbers:
                told = pages.entries(evening.access, numbers)
                return {"receipt": told.receipt, "entries": rendered(told)}
            found = pages.search(evening.access, query.q[:200], query.before)
            return {"receipt": found.entries.receipt, "entries": rendered(found.entries), "before": found.before}

        with self._news.costly(request, "entries"):
            evening = await self._news.awaited(request, query)
            return as_json(await self._read(request, query, evening, fields))

    async def explain(self, request: Request, query: Query) -> Response:
        def explained() -> Response:
            try:
                found = self._app.explain(evening.access, number)
            except Refusal as refusal:
                if 1 <= number <= evening.head.count:
                    raise
                return PlainTextResponse(str(refusal), 404)
            return HTMLResponse(rendering.explanation_html(found.sections, found.entry.receipt))

        # Starlette's own converter fails on a number with more digits than `int` will read.
        if not re.fullmatch("[0-9]{1,99}", digits := request.path_params["number"]):
            raise HTTPException(404)
        number = int(digits)
        with self._news.costly(request, "explain"):
            evening = await self._news.awaited(request, query)
            return await self._read(request, query, evening, explained)

    async def _read(self, request: Request, query: Query, evening: Evening, work: Callable[[], T]) -> T:
        return await self._campaign.reading(work, self._language(query, evening), queue=asking.sender(request))

    def _language(self, query: Query, evening: Evening) -> str:
        return query.lang or self._campaign.language(evening)

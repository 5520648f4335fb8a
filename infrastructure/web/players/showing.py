"""The routes that give the page and its parts."""

from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse

from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.application.page import TAIL
from rollbook.infrastructure.locales import LANGUAGES, in_language
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.present.html.assets import inlined
from rollbook.infrastructure.web.players import SITE, asking, stream
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.evening import Evening
from rollbook.infrastructure.web.players.frames import Frames, rendered
from rollbook.infrastructure.web.players.news import News
from rollbook.infrastructure.web.players.rejections import as_json

MOST_ENTRIES = 100

T = TypeVar("T")


class Showing:
    def __init__(self, campaign: Campaign, news: News) -> None:
        self._campaign, self._news, self._app = campaign, news, campaign.app
        self._frames = Frames(campaign)

    async def page(self, request: Request) -> Response:
        campaign, evening = self._campaign, await self._news.awaited(request)
        language = self._language(request, evening)
        frame = await self._frames.since(evening, "", language)
        entries = frame.entries
        if before := asking.number(request, "before"):
            with self._news.costly(request, "entries"):
                numbers, pages = range(before - TAIL, before), self._campaign.pages
                entries = await self._read(request, evening, lambda: rendered(pages.entries(evening.access, numbers)))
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
                    kept={name: value for name, value in request.query_params.items() if name in ("session", "lang")},
                    languages=LANGUAGES,
                )
            )
        return HTMLResponse(html)

    async def view(self, request: Request) -> Response:
        """The news, and the parts of the page that it changes. A newcomer gets only the latest records."""
        known, shown = request.query_params.get("after"), request.query_params.get("shown", "")
        who = asking.number(request, "who")
        evening = await self._news.awaited(request, known or "", shown)
        frame = await self._frames.since(evening, shown, self._language(request, evening))
        head = frame.head
        after = max(0, head.count - TAIL) if known is None else head.place_of(known)
        fields = self._news.fields(request, evening, head, after) | {
            "receipt": frame.receipt,
            "heading": frame.heading,
            "whole": frame.whole,
            "entries": frame.entries,
            "cast": frame.cast,
            "parts": {**frame.parts, **frame.seats.get(who, {})},
        }
        if known is None:
            fields |= {"decks": frame.decks, "commitments": head.commitments}
        return as_json(fields)

    async def entries(self, request: Request) -> Response:
        """Those with the given numbers, or else one step of a search."""
        pages, text = self._campaign.pages, request.query_params.get("q", "")[:200]
        numbers, before = asking.numbers(request, "numbers", most=MOST_ENTRIES), asking.number(request, "before")

        def fields() -> object:
            if numbers:
                told = pages.entries(evening.access, numbers)
                return {"receipt": told.receipt, "entries": rendered(told)}
            found = pages.search(evening.access, text, before)
            return {"receipt": found.entries.receipt, "entries": rendered(found.entries), "before": found.before}

        with self._news.costly(request, "entries"):
            evening = await self._news.awaited(request)
            return as_json(await self._read(request, evening, fields))

    async def explain(self, request: Request) -> Response:
        def explained() -> Response:
            try:
                found = self._app.explain(evening.access, number)
            except Refusal as refusal:
                if 1 <= number <= evening.head.count:
                    raise
                return PlainTextResponse(str(refusal), 404)
            return HTMLResponse(rendering.explanation_html(found.sections, found.entry.receipt))

        number = asking.entry(request)
        with self._news.costly(request, "explain"):
            evening = await self._news.awaited(request)
            return await self._read(request, evening, explained)

    async def events(self, request: Request) -> Response:
        with self._news.costly(request, "events"):
            receipt, evening = request.headers.get("last-event-id", ""), await self._news.awaited(request)
            if "session" not in request.query_params:
                evening = self._campaign.holding(receipt)
        updates = stream.updates(self._campaign, evening, receipt, self._language(request, evening))
        return StreamingResponse(updates, media_type="text/event-stream")

    async def _read(self, request: Request, evening: Evening, work: Callable[[], T]) -> T:
        return await self._campaign.reading(work, self._language(request, evening), queue=asking.sender(request))

    def _language(self, request: Request, evening: Evening) -> str:
        return str(request.state.chosen or self._campaign.language(evening))

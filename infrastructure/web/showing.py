"""The routes that give the page and its parts."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse

from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.html.assets import inlined
from rollbook.infrastructure.web import stream
from rollbook.infrastructure.web.campaign import Campaign
from rollbook.infrastructure.web.news import News


class Showing:
    def __init__(self, campaign: Campaign, news: News) -> None:
        self._campaign, self._news, self._app = campaign, news, campaign.app

    async def page(self, request: Request) -> Response:
        evening = await self._news.awaited(request)

        def rendered() -> str:
            page = self._app.for_players.page(evening.access)
            told = page.entries
            return (
                rendering.templates()
                .get_template("live.html")
                .render(
                    title=page.heading,
                    subtitle=told.game.title,
                    **inlined("live"),
                    entries=[],
                    sheets="",
                    receipt=told.receipt,
                )
            )

        return HTMLResponse(await self._campaign.reading(rendered, request.state.language))

    async def explain(self, request: Request) -> Response:
        def explained() -> Response:
            try:
                found = self._app.explain(evening.access, number)
            except Refusal as refusal:
                if 1 <= number <= evening.head.count:
                    raise
                return PlainTextResponse(str(refusal), 404)
            return HTMLResponse(rendering.explanation_html(found.sections, found.entry.receipt))

        with self._news.costly(request, "explain"):
            evening, number = await self._news.awaited(request), request.path_params["number"]
            return await self._campaign.reading(explained, request.state.language)

    async def events(self, request: Request) -> Response:
        with self._news.costly(request, "events"):
            receipt, evening = request.headers.get("last-event-id", ""), await self._news.awaited(request)
            if "session" not in request.query_params:
                evening = self._campaign.holding(receipt)
        updates = stream.updates(self._campaign, evening, receipt, request.state.language)
        return StreamingResponse(updates, media_type="text/event-stream")

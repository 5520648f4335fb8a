"""The players' site: only for those who have its address, and read-only unless the seats are open."""

from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from rollbook.domain.kernel.messages import language_now, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.application.access import Access, check_writable
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.locales import in_language
from rollbook.infrastructure.web.players import asking
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.limits import Limits
from rollbook.infrastructure.web.players.news import News
from rollbook.infrastructure.web.players.playing import Playing
from rollbook.infrastructure.web.players.rejections import rejection
from rollbook.infrastructure.web.players.showing import Showing
from rollbook.infrastructure.web.shared.requests import HEADERS, as_json, is_token

_USUAL_LIMITS = Limits()

View = Callable[[Request, asking.Query], Awaitable[Response]]


class PlayersSite:
    """An ASGI application for a session's campaign. Its page is at `/{token}/`."""

    def __init__(
        self,
        app: Rollbook,
        access: Access,
        *,
        play: bool = False,
        new_token: bool = False,
        promised: str | None = None,
        limits: Limits = _USUAL_LIMITS,
    ) -> None:
        if play:
            check_writable(access.export, access.actor)
        # An evening with no language of its own is served in the one that is being spoken now.
        self.campaign = campaign = Campaign(app, access, play=play, language=language_now())
        self.token = settings.page_token(campaign.id, renew=new_token, promised=promised)
        news, self._playing = News(campaign, limits), Playing(campaign, limits)
        showing = Showing(campaign, news)
        gets = {
            "": showing.page,
            "explain/{number}": showing.explain,
            "export.jsonl": news.export,
            "news": news.news,
            "view": showing.view,
            "entries": showing.entries,
        }
        posts = {"seat": self._playing.seat, "try": self._playing.attempt, "play": self._playing.play}
        routes = [
            Route(f"/{{token}}/{path}", self._guarded(view), methods=[method])
            for method, views in (("GET", gets), ("POST", posts))
            for path, view in views.items()
        ]
        self._routed = Starlette(routes=routes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._routed(scope, receive, send)

    def stop(self) -> None:
        """Answer all who are waiting, and take no more work. Call it from the server's own loop."""
        self.campaign.stop()
        self._playing.stop()

    def _guarded(self, view: View) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            with in_language(asking.chosen_language(request) or self.campaign.language()):
                try:
                    is_known = is_token(request.path_params["token"], self.token)
                    response = await view(request, asking.query(request)) if is_known else stranger(request)
                except Refusal as refusal:
                    response = rejection(refusal)
            response.headers.update(HEADERS)
            return response

        return endpoint


def stranger(request: Request) -> Response:
    text = tr("That is not this table's address. Ask the GM for it.")
    if request.method == "POST" or request.scope["path"].endswith(("/news", "/view")):
        return as_json({"error": text, "code": "wrong-address"}, 403)
    return PlainTextResponse(text, 403)

"""`serve`: the players' live page."""

from rollbook.cli import terminal
from rollbook.cli.showing import show
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.replies.results import Serving, Shown


def serve(workspace: Workspace, lan: bool, port: int | None, new_token: bool) -> Shown:
    from rollbook.infrastructure.web import server
    from rollbook.infrastructure.web.feed import Feed

    access = workspace.access()
    feed = Feed(workspace.app, access)
    token = settings.page_token(access.listing.id, renew=new_token)
    listener = server.listen(lan, port)
    url = f"http://{server.own_address(lan)}:{listener.getsockname()[1]}/{token}/"
    show(Serving(access.listing.name, url, lan), json=workspace.options.json)
    if not workspace.options.json:
        terminal.show_qr(url)
    server.run(feed, token, listener)
    return Shown()

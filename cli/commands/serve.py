"""`serve`: the players' live page."""

import sys

import segno

from rollbook.cli import terminal
from rollbook.cli.showing import show
from rollbook.domain.kernel.messages import tr
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.page import PlayersPages
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.json.results import Serving, Shown
from rollbook.infrastructure.web.players.site import PlayersSite
from rollbook.infrastructure.web.shared import server
from rollbook.infrastructure.web.shared.reach import listen, reach_of, served


def serve(
    workspace: Workspace,
    lan: bool,
    port: int | None,
    new_token: bool,
    play: bool,
    host: str | None,
    public_url: str | None,
) -> Shown:
    access = workspace.access()
    with listen(lan, host, port) as listener:
        reach = reach_of(listener, port, lan=lan, host=host, public_url=public_url)
        site = PlayersSite(workspace.app, access, play=play, new_token=new_token)
        url = f"{reach.root}/{site.token}/"
        evening = site.campaign.latest
        warnings = _doubts_about_seats(workspace, evening.access) if play else ()
        others = tuple(f"{each}/{site.token}/" for each in reach.others)
        serving = Serving(
            evening.name, url, reach.lan, play, others, reach.is_public, warnings=(*reach.warnings, *warnings)
        )
        show(serving, json=workspace.options.json)
        if not workspace.options.json:
            _show_qr(url)
        server.run([(served(site, reach), listener)])
    return Shown()


def _doubts_about_seats(workspace: Workspace, access: Access) -> tuple[str, ...]:
    if PlayersPages(workspace.app.sessions).page(access).table.rules_version > 1:
        return ()
    return (
        tr(
            "This evening was begun by the first release, so phones can only watch it. For seats: end, then new --after"
        ),
    )


def _show_qr(text: str) -> None:
    code = segno.make(text, error="l")
    if "utf" in (sys.stdout.encoding or "").lower():
        code.terminal(compact=True, border=2)
    else:
        terminal.write("".join("  " if dark else "##" for dark in row) + "\n" for row in code.matrix_iter(border=1))
    sys.stdout.flush()

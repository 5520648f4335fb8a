"""`screen`: the GM's page in a browser, and the players' page beside it."""

import socket
import threading
import webbrowser
from contextlib import suppress

from rollbook.cli.showing import show
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.json.results import ScreenOpen, Shown
from rollbook.infrastructure.web.screen import guard
from rollbook.infrastructure.web.screen.phones import Phones
from rollbook.infrastructure.web.screen.site import ScreenSite
from rollbook.infrastructure.web.shared import server
from rollbook.infrastructure.web.shared.reach import Reach, listen, reach_of, served


def screen(
    workspace: Workspace,
    lan: bool,
    port: int | None,
    no_browser: bool,
    new_token: bool,
    players_port: int | None,
    host: str | None,
    public_url: str | None,
) -> Shown:
    workspace.check_writable()
    players_port = 0 if port == 0 and players_port is None else players_port
    with (
        guard.listen(port) as own,
        listen(lan, host, players_port, "--players-port") as players,
    ):
        reach = reach_of(players, players_port, lan=lan, host=host, public_url=public_url)
        addresses, sites = opened(workspace, own, players, reach, new_token=new_token)
        warnings = (*server.moved_port(own, port, guard.USUAL_PORT), *reach.warnings)
        show(replace(addresses, warnings=warnings), json=workspace.options.json)
        if not no_browser:
            open_browser(addresses.url)
        server.run(sites)
    return Shown()


def opened(
    workspace: Workspace, own: socket.socket, players: socket.socket, reach: Reach, *, new_token: bool = False
) -> tuple[ScreenOpen, server.Served]:
    """The addresses, and both sites, each with the socket that it is to answer on."""
    phones = Phones(workspace.app, reach, new_token=new_token)
    gate = guard.Guard(own.getsockname()[1])
    site = ScreenSite(workspace, phones, gate)  # It opens the current campaign, which settles the phones' address.
    return ScreenOpen(gate.url, phones.url, reach.lan, phones.others, reach.is_public), [
        (site, own),
        (served(phones, reach), players),
    ]


def open_browser(url: str) -> None:
    """In a thread, since a browser that runs in the terminal would keep the server from starting."""

    def attempt() -> None:
        with suppress(webbrowser.Error, OSError):  # The address has been printed.
            webbrowser.open(url)

    threading.Thread(target=attempt, daemon=True).start()

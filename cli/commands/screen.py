"""`screen`: the GM's page in a browser, and the players' page beside it."""

import socket
import threading
import webbrowser
from contextlib import suppress

from rollbook.cli.showing import show
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.json.results import ScreenOpen, Shown
from rollbook.infrastructure.web.screen import guard
from rollbook.infrastructure.web.screen.phones import Phones
from rollbook.infrastructure.web.screen.site import ScreenSite
from rollbook.infrastructure.web.shared import server


def screen(workspace: Workspace, lan: bool, port: int | None, no_browser: bool, new_token: bool) -> Shown:
    workspace.check_writable()
    with (
        guard.listen(port) as own,
        server.listen(lan, 0 if port == 0 else None) as players,
    ):
        addresses, served = opened(workspace, own, players, lan=lan, new_token=new_token)
        show(addresses, json=workspace.options.json)
        if not no_browser:
            open_browser(addresses.url)
        server.run(served)
    return Shown()


def opened(
    workspace: Workspace, own: socket.socket, players: socket.socket, *, lan: bool = False, new_token: bool = False
) -> tuple[ScreenOpen, server.Served]:
    """The addresses, and both sites, each with the socket that it is to answer on."""
    phones = Phones(workspace.app, server.own_address(lan), players.getsockname()[1], lan=lan, new_token=new_token)
    gate = guard.Guard(own.getsockname()[1])
    site = ScreenSite(workspace, phones, gate)  # It opens the current campaign, which settles the phones' address.
    return ScreenOpen(gate.url, phones.url, lan), [(site, own), (phones, players)]


def open_browser(url: str) -> None:
    """In a thread, since a browser that runs in the terminal would keep the server from starting."""

    def attempt() -> None:
        with suppress(webbrowser.Error, OSError):  # The address has been printed.
            webbrowser.open(url)

    threading.Thread(target=attempt, daemon=True).start()

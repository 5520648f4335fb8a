"""`screen`: the GM's table in a browser, and the players' page beside it."""

import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from rollbook.cli.commands.screen_lines import LineInterpreter
from rollbook.cli.showing import show
from rollbook.infrastructure.commands.confined import ConfinedWorkspace
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.json.results import ScreenOpen, Shown
from rollbook.infrastructure.web.screen import guard
from rollbook.infrastructure.web.screen.phones import Phones
from rollbook.infrastructure.web.screen.site import ScreenSite
from rollbook.infrastructure.web.shared import server


class Opened(NamedTuple):
    addresses: ScreenOpen
    served: server.Served


def screen(workspace: Workspace, lan: bool, port: int | None, browser: bool, new_token: bool) -> Shown:
    workspace.check_writable()
    with (
        guard.listen(port) as own,
        server.listen(lan, 0 if port == 0 else None) as players,
        opened(workspace.opened_with, own, players, lan=lan, new_token=new_token) as (addresses, served),
    ):
        show(addresses, json=workspace.options.json)
        if browser:
            open_browser(addresses.url)
        server.run(served)
    return Shown()


@contextmanager
def opened(
    options: Options, own: socket.socket, players: socket.socket, *, lan: bool = False, new_token: bool = False
) -> Iterator[Opened]:
    """Both sites, each with the socket that it is to answer on."""
    with closing(ConfinedWorkspace(options)) as workspace:
        phones = Phones(workspace.app, server.own_address(lan), players.getsockname()[1], lan=lan, new_token=new_token)
        gate = guard.Guard(own.getsockname()[1])
        site = ScreenSite(LineInterpreter(workspace), phones, gate)
        yield Opened(ScreenOpen(gate.url, phones.url, lan), [(site, own), (phones, players)])


def open_browser(url: str) -> None:
    """In a thread, since a browser that runs in the terminal would keep the server from starting."""

    def attempt() -> None:
        with suppress(webbrowser.Error, OSError):  # The address has been printed.
            webbrowser.open(url)

    threading.Thread(target=attempt, daemon=True).start()

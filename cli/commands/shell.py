"""Handing the terminal to a command that keeps running."""

import gc

from rollbook.infrastructure.application.results import Result
from rollbook.infrastructure.commands.workspace import Workspace


class Shell:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def play(self, file: str | None, keep_going: bool, encoding: str | None) -> Result:
        from rollbook.cli.commands.play import play

        _settle_in()
        return play(self._workspace, file, keep_going, encoding)

    def serve(self, lan: bool, port: int | None, new_token: bool, play: bool) -> Result:
        from rollbook.cli.commands.serve import serve

        _settle_in()
        return serve(self._workspace, lan, port, new_token, play)

    def screen(self, lan: bool, port: int | None, browser: bool, new_token: bool) -> Result:
        from rollbook.cli.commands.screen import screen

        _settle_in()
        return screen(self._workspace, lan, port, browser, new_token)

    def join(self, address: str, who: str | None, keep_going: bool) -> Result:
        from rollbook.cli.commands.join import join

        _settle_in()
        return join(self._workspace, address, who, keep_going)

    def demo(self, folder: str | None) -> Result:
        from rollbook.cli.demo.tour import demo

        _settle_in()
        return demo(folder)


def _settle_in() -> None:
    """The program starts with the garbage collector off, which suits only a short command."""
    gc.freeze()
    gc.enable()

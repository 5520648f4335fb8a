"""What the commands give back that are not use cases of the application."""

from rollbook.infrastructure.results import Audited, Result


class HelpText(Result):
    text: str


class CommandList(Result):
    examples: tuple[tuple[str, str], ...]
    groups: tuple[tuple[str, tuple[str, ...]], ...]
    in_console: bool


class Serving(Result):
    session: str
    url: str
    lan: bool
    play: bool = False
    others: tuple[str, ...] = ()
    is_public: bool = False


class ScreenOpen(Result):
    url: str
    players_url: str
    lan: bool
    others: tuple[str, ...] = ()
    is_public: bool = False


class Toured(Result):
    folder: str
    files: tuple[str, ...]
    honest: Audited
    doctored: Audited
    transcript: tuple[str, ...]
    what_next: tuple[str, ...]


class Shown(Result):
    """From a command that printed as it went."""

    all_done: bool = True

    @property
    def ok(self) -> bool:
        return self.all_done

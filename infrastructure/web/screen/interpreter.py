"""What the screen needs from outside its layer: someone to run its lines."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.results import NeedsConfirmation, NeedsFaces, Result
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.logformat.listings import Listing


class Interpreter(Protocol):
    """The command language, with one current session. One thread uses it."""

    @property
    def app(self) -> Rollbook: ...

    @property
    def language(self) -> str | None:
        """The one that the program was started in, if any was given."""

    def current(self) -> Access | None:
        """None for an empty book."""

    def choose(self, listing: Listing) -> None: ...

    def spelt_out(self, line: str) -> str:
        """A line without its shorthand."""

    def run(
        self, line: str, uploads: Mapping[str, bytes], agreed: int | None
    ) -> Result | NeedsFaces | NeedsConfirmation:
        """`agreed` is the `last` of a question that the GM has said yes to. No file is used but the uploads."""

    def complete(self, text: str) -> tuple[str, list[str]]:
        """The word being typed, and what it could become."""

    def as_lines(self, result: Result) -> Iterable[str]: ...

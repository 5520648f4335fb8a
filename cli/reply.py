"""What a command has to say. Only the form that is wanted is ever worked out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Reply(NamedTuple):
    data: Callable[[], dict[str, Any]]
    text: Callable[[], Iterable[str]]
    warnings: Sequence[str] = ()
    ok: bool = True
    file: Iterable[bytes] | None = None
    """An export bound for standard output, in place of the text."""
    entry: int | None = None
    """The entry that it wrote."""
    sealed: bool = False
    silent: bool = False

    @classmethod
    def shown(cls, *, ok: bool = True) -> "Reply":
        """From a command that printed as it went."""
        return cls(dict, list, ok=ok, silent=True)

    def json(self) -> dict[str, Any]:
        return {**self.data(), "warnings": list(self.warnings)}

"""Declaring a command that click parses."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from rollbook.domain.kernel.messages import short, tr

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result

Handler = Callable[..., "Result"]
"""It takes the workspace, then each parameter by name."""


class Declared(click.Command):
    def __init__(self, verb: str, does: str, example: str, handler: Handler, *params: click.Parameter) -> None:
        super().__init__(verb, params=list(params), help=does, epilog=f"Example: {example}")
        self.example, self.handler = example, handler

    @property
    def options(self) -> list[str]:
        return [name for param in self.params for name in param.opts if name.startswith("--")]


class _EntryNumber(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).removeprefix("#")
        if not (text.isascii() and text.isdigit() and len(text) < 12):
            self.fail(tr("{text} is not an entry number, such as 12", text=short(str(value))))
        return int(text)


ENTRY = _EntryNumber()
FILE = click.Path()


def optional(name: str, kind: Any = None) -> click.Argument:
    return click.Argument([name], required=False, type=kind)


def flag(name: str, does: str) -> click.Option:
    return click.Option([name], is_flag=True, help=does)


CAMPAIGN = flag("--campaign", "Cover every evening of the campaign.")

"""`log`."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.infrastructure.application.filters import LogFilter
from rollbook.infrastructure.commands.declaring import Declared, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace

_SPAN = re.compile(r"#?([0-9]{1,11})?(-|\.\.|:)?#?([0-9]{1,11})?")


def _run(
    workspace: "Workspace",
    name: str | None,
    who: str | None,
    scene: str | None,
    kinds: Sequence[str],
    span: str | None,
    last: int | None,
) -> "Result":
    if name and _SPAN.fullmatch(name):
        span, name = name, None
    words = tuple(word for kind in kinds for word in kind.split(","))
    wanted = LogFilter(who or name, scene, words, None if span is None else _span(span), last)
    return workspace.app.log_of(workspace.access(), wanted)


def _span(text: str) -> range:
    found = _SPAN.fullmatch(text)
    first, dash, last = found.groups() if found else (None, None, None)
    if not (first or last) or (first and last and int(first) > int(last)):
        raise Misuse(tr("{text} is not a range of entries. Type one such as 10-20, 10- or -20.", text=short(text)))
    start = int(first or 1)
    return range(start, int(last or sys.maxsize) + 1 if dash else start + 1)


command = Declared(
    "log",
    "List the entries, voided ones too.",
    "log --who Ana --kind check",
    _run,
    optional("name"),
    click.Option(["--who"], metavar="NAME", help="Only what concerns this character."),
    click.Option(["--scene"], metavar="TITLE", help="Only this scene: a part of its title, or its number."),
    click.Option(["--kind", "kinds"], metavar="COMMAND", multiple=True, help="Only entries made by this command."),
    click.Option(["--range", "span"], metavar="A-B", help="Only these entries. Either end may be left out."),
    click.Option(["--last"], metavar="N", type=click.IntRange(min=1), help="Only the last N of those."),
)

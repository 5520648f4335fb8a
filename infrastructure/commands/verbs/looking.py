"""`state`, `log`, `explain`, `history` and `receipt`."""

import re
import sys
from collections.abc import Sequence

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.infrastructure.application import looking, remembering
from rollbook.infrastructure.application.queries import LogFilter
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Explanation, History, Log, ReceiptFor, State

_SPAN = re.compile(r"#?([0-9]{1,11})?(-|\.\.|:)?#?([0-9]{1,11})?")


def run_state(workspace: Workspace, who: str | None, at: int | None) -> State:
    return looking.state(workspace.app, workspace.access(), who=who, at=at)


def run_explain(workspace: Workspace, entry: int) -> Explanation:
    return workspace.app.explain(workspace.access(), entry)


def run_history(workspace: Workspace, who: str, thing: str | None, campaign: bool) -> History:
    return (remembering.history if campaign else looking.history)(workspace.app, workspace.access(), who, thing)


def run_receipt(workspace: Workspace, entry: int | None) -> ReceiptFor:
    return looking.receipt(workspace.app, workspace.access(), entry)


def run_log(
    workspace: Workspace,
    name: str | None,
    who: str | None,
    scene: str | None,
    kinds: Sequence[str],
    span: str | None,
    last: int | None,
    find: str | None,
    campaign: bool,
) -> Log:
    if name and _SPAN.fullmatch(name):
        span, name = name, None
    words = tuple(word for kind in kinds for word in kind.split(","))
    wanted = LogFilter(who or name, scene, words, None if span is None else _span(span), last, find or "")
    return (remembering.log if campaign else looking.log)(workspace.app, workspace.access(), wanted)


def _span(text: str) -> range:
    found = _SPAN.fullmatch(text)
    first, dash, last = found.groups() if found else (None, None, None)
    if not (first or last) or (first and last and int(first) > int(last)):
        raise Misuse(tr("{text} is not a range of entries. Type one such as 10-20, 10- or -20.", text=short(text)))
    start = int(first or 1)
    return range(start, int(last or sys.maxsize) + 1 if dash else start + 1)

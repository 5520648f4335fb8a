"""`log` and `history` over a whole campaign."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import replace
from rollbook.domain.views.latest_names import latest_names
from rollbook.domain.views.mends import mended_in
from rollbook.infrastructure.application import queries
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.logformat.session import Session, warnings_of
from rollbook.infrastructure.results import History, Log, Result

R = TypeVar("R", bound=Result)


def log(app: Rollbook, access: Access, wanted: queries.LogFilter) -> Log:
    with app.sessions.reading_all(app.sessions.campaign(access)) as evenings:
        mended = mended_in((each.name, each.ledger) for each in evenings)
        found = _of_each(
            evenings,
            wanted.who,
            lambda each, who: queries.log(each.name, each.ledger, wanted._replace(who=who), mended[each.id]),
        )
        entries = [replace(view, evening=name) for name, each in found for view in each.entries][-(wanted.last or 0) :]
        secret = access.actor == "gm" and any(each.secret for each in entries)
        return Log(access.listing.name, tuple(entries), secret=secret, warnings=warnings_of(evenings))


def history(app: Rollbook, access: Access, who: str, thing: str | None) -> History:
    """What an evening only carries over is no change."""
    with app.sessions.reading_all(app.sessions.campaign(access)) as evenings:
        found = _of_each(evenings, who, lambda each, name: queries.history(each.ledger, name or who, thing))
        steps = [
            replace(step, entry=replace(step.entry, evening=name))
            for name, each in found
            for step in each.steps
            if step.entry.number > 1 or name == evenings[0].name
        ]
        secret = access.actor == "gm" and any(each.secret for _, each in found)
        return History(found[-1][1].who, tuple(steps), secret=secret, warnings=warnings_of(evenings))


def _of_each(
    evenings: Sequence[Session], who: str | None, ask: Callable[[Session, str | None], R]
) -> list[tuple[str, R]]:
    """A character is followed through any change of name. It is refused only if every evening refuses it."""
    named = [(ledger.names, names) for ledger, names in latest_names([each.ledger for each in evenings])]
    latest = who and match(
        who,
        {then[key]: now[key] for then, now in named for key in then}
        | {name: name for _, now in named for name in now.values()},
    )
    found, refusals = [], []
    for evening, (then, now) in zip(evenings, named, strict=True):
        called: Sequence[str | None] = (
            [then[key] for key in then if fold(now[key]) == fold(latest)] if latest else [who]
        )
        try:
            found += [(evening.name, ask(evening, name)) for name in called[:1]]
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[-1]
    return found

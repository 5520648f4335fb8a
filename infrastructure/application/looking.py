"""Looking at a session. Each result is frozen, so later entries cannot change it."""

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.seats.seating import pass_for
from rollbook.domain.views.search import find_character
from rollbook.infrastructure.application import queries
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.queries import LogFilter
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.logformat.session import warnings_of
from rollbook.infrastructure.results import History, Invitation, Log, Luck, Overview, ReceiptFor, State


def state(app: Rollbook, access: Access, *, who: str | None = None, at: int | None = None) -> State:
    name = access.listing.name
    return app.ask(access, lambda ledger: queries.state(name, ledger if at is None else ledger.until(at), who))


def log(app: Rollbook, access: Access, wanted: LogFilter) -> Log:
    mended = app.sessions.mended(access)
    return app.ask(access, lambda ledger: queries.log(access.listing.name, ledger, wanted, mended))


def history(app: Rollbook, access: Access, who: str, thing: str | None = None) -> History:
    return app.ask(access, lambda ledger: queries.history(ledger, who, thing))


def receipt(app: Rollbook, access: Access, entry: int | None = None) -> ReceiptFor:
    return app.ask(access, lambda ledger: queries.receipt(access.listing.name, ledger, entry))


def luck(app: Rollbook, access: Access, who: str | None, campaign: bool) -> Luck:
    with app.sessions.reading_all(app.sessions.campaign(access) if campaign else [access]) as evenings:
        return replace(queries.luck([each.ledger for each in evenings], who), warnings=warnings_of(evenings))


def overview(app: Rollbook, access: Access, *, after: int | None = None) -> Overview:
    """The table in a few words, with the entries that follow `after`."""
    with app.sessions.reading(access) as session:
        return queries.overview(access.listing, session.ledger, after)


def next_words(app: Rollbook, access: Access, before: str) -> list[str]:
    """The names, stats and words of the game that could follow the start of a line."""
    with app.sessions.reading(access) as session:
        return list(queries.next_words(session.ledger, before))


def invitation(app: Rollbook, access: Access, who: str) -> Invitation:
    with app.sessions.reading(access) as session:
        ledger = session.ledger
        if (seat := ledger.seats.taken.get(find_character(ledger, who))) is None:
            raise Refusal(tr("Nobody has {name}'s seat, so it needs no pass.", name=short(who)))
        return Invitation(seat.who, ledger.names[seat.who], pass_for(seat, session.seeds), secret=True)

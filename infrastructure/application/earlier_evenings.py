"""Revealing a hidden sheet in the evenings that it came from."""

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import InternalError, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import Reveal
from rollbook.domain.log.decide import decide_entry
from rollbook.domain.log.entry import Statement
from rollbook.domain.syntax.line import Line, quote
from rollbook.domain.syntax.reader import spread_range
from rollbook.domain.syntax.words import is_option
from rollbook.domain.table.hidden import SheetHidden, SheetRevealed
from rollbook.infrastructure.application.access import Access, check_writable
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.results import Recorded


def with_earlier_evenings(sessions: Sessions, access: Access, recorded: Recorded) -> Recorded:
    """A sheet that was carried over is revealed in the evenings that it came from, each in an entry of its own."""
    sheets = {fact.who for fact in recorded.entry.logged.facts if isinstance(fact, SheetRevealed)}
    said: list[str] = []
    while sheets and access.listing.parent:
        try:
            with sessions.reading(access) as later:
                sheets &= {fact.who for fact in later.ledger.entry(1).facts if isinstance(fact, SheetHidden)}
            earlier = next((each for each in sessions.book.listings() if each.id == access.listing.parent), None)
            if earlier is None or not sheets:
                break
            access = Access(earlier)
            said += _reveal_in(sessions, access, sheets)
        except (Refusal, InternalError) as error:
            said.append(
                tr(
                    "It is still hidden in {session}: {problem} Reveal it there: use {session}",
                    session=access.listing.name,
                    problem=error,
                )
            )
            break
    return replace(recorded, warnings=(*recorded.warnings, *said)) if said else recorded


def _reveal_in(sessions: Sessions, access: Access, sheets: set[int]) -> list[str]:
    with sessions.writing(access) as session:
        ledger = session.playable()
        if not (hidden := tuple(sorted(sheets & ledger.sheets.hidden))):
            return []
        line = " ".join(["reveal", *(quote(ledger.names[who]) for who in hidden)])
        decision = decide_entry(ledger, Statement(Reveal(who=hidden), line), session.seeds)
        number = sessions.append(session, decision.entry).number
    return [tr("Revealed in {session} too, at its entry {entry}.", session=access.listing.name, entry=number)]


def check_not_left_behind(sessions: Sessions, access: Access, line: Line) -> None:
    """A removed monster does not carry over, so `reveal` must be told the last evening that it was in."""
    if line.verb != "reveal" or access.listing.parent is None:
        return
    check_writable(access.export, access.actor)
    typed = [word.text for word in line.words if not is_option(word)]
    words = [*typed, *(name for word in typed for name in spread_range(word) or ())]
    wanted = {fold(word) for word in words if not word.removeprefix("#").isdigit()} - {"all"}
    listings = {each.id: each for each in sessions.book.listings()}
    listing: Listing | None = access.listing
    while wanted and listing:
        try:
            with sessions.reading(Access(listing)) as session:
                names, hidden = session.ledger.names, sorted(session.ledger.sheets.hidden)
        except Refusal:
            return  # An evening that cannot be read must not stop a reveal in this one.
        left = [names[who] for who in hidden if fold(names[who]) in wanted]
        if left and listing.id != access.listing.id:
            raise Refusal(
                tr(
                    "{names} did not carry over from {session}. Type: {line}",
                    names=listed(left),
                    session=listing.name,
                    line=" ".join(["reveal", *map(quote, left), "--session", quote(listing.name)]),
                )
            )
        wanted -= {fold(name) for name in names.values()}
        listing = listings.pop(listing.parent or "", None)

"""Sessions by name, and the campaigns that they form."""

from collections.abc import Sequence

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.messages import short
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold, match, suggestion
from rollbook.domain.value import Value
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.entries import assemble, decode_all
from rollbook.infrastructure.logformat.sessions import INCONSISTENT, StoredSession


class Listing(Value):
    id: str
    name: str
    system: str
    parent: str | None


def listing_of(copy: StoredSession) -> Listing:
    try:
        first = next(iter(copy.entries))
        start = shipped_games().ledger(assemble(1, decode_all(first), first.link, {})).start
    except (Unreadable, Refusal, *INCONSISTENT):
        return Listing(copy.session, copy.session, "", None)
    return Listing(copy.session, start.name, start.system, start.parent.session if start.parent else None)


def find_listing(listings: Sequence[Listing], name: str) -> Listing:
    by_name = {listing.name: listing for listing in listings}
    found = match(name, by_name) or next((listing for listing in listings if listing.id == fold(name)), None)
    if found is None:
        raise Refusal(f"There is no session called {short(name)}. {suggestion(name, by_name)}".strip())
    return found


def campaigns(listings: Sequence[Listing]) -> list[list[Listing]]:
    """Sessions grouped by `new --after`, each evening after the one that it follows."""
    followers: dict[str | None, list[Listing]] = {}
    known = {listing.id for listing in listings}
    for listing in listings:
        followers.setdefault(listing.parent if listing.parent in known else None, []).append(listing)
    groups = [[first] for first in followers.pop(None, [])]
    for group in groups:
        for listing in group:
            group.extend(followers.pop(listing.id, []))
    # Only forged sessions can follow one another in a ring.
    return groups + list(followers.values())


def campaign_of(listings: Sequence[Listing], listing: Listing) -> list[Listing]:
    return next(group for group in campaigns(listings) if listing in group)

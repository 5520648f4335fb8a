"""Sessions by name, and the campaigns that they form."""

from collections.abc import Sequence
from contextlib import suppress

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Start
from rollbook.infrastructure.logformat.codec import Codec, EntryOpened, Stored, Unreadable
from rollbook.infrastructure.logformat.stored import StoredSession


class Listing(Value):
    id: str
    name: str
    system: str
    parent: str | None


def start_in(codec: Codec, first_event: Stored) -> Start | None:
    with suppress(Unreadable):
        opened = codec.decode(*first_event)
        if isinstance(opened, EntryOpened) and isinstance(opened.said.command, Start):
            return opened.said.command
    return None


def start_of(codec: Codec, stored: StoredSession) -> Start | None:
    with suppress(Unreadable, StopIteration):
        return start_in(codec, next(iter(next(iter(stored.entries)).events)))
    return None


def listing_of(codec: Codec, stored: StoredSession) -> Listing:
    """A session whose first entry cannot be read goes by its id."""
    if start := start_of(codec, stored):
        return Listing(stored.session, start.name, start.system, start.parent.session if start.parent else None)
    return Listing(stored.session, stored.session, "", None)


def find_listing(listings: Sequence[Listing], name: str) -> Listing:
    by_name = {listing.name: listing for listing in listings}
    found = match(name, by_name) or next((listing for listing in listings if listing.id == fold(name)), None)
    if found is None:
        hint = suggestion(name, by_name)
        raise Refusal(tr("There is no session called {name}. {hint}", name=short(name), hint=hint).strip())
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


def no_session_yet() -> str:
    return tr("There is no session yet. Start one, as in: new --system athkri")

"""The list of a book's evenings, campaign by campaign."""

from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.languages import session_language
from rollbook.infrastructure.application.results import CampaignRow
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat.listings import campaigns


def campaign_rows(sessions: Sessions, current: Access) -> tuple[CampaignRow, ...]:
    listings = sessions.listings(current.export)
    names = {listing.id: listing.name for listing in listings}
    rows = []
    for group in campaigns(listings):
        for evening, listing in enumerate(group, 1):
            access = replace(current, listing=listing)
            placed = (listing == current.listing, group[0].name, evening, names.get(listing.parent or ""))
            rows.append(
                CampaignRow(
                    sessions.summary(access), *placed, sessions.title(access), session_language(sessions, access)
                )
            )
    return tuple(rows)

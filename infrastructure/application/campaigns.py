"""The list of a book's evenings, campaign by campaign."""

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.state import Table
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.languages import session_language
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat.listings import campaigns
from rollbook.infrastructure.results import CampaignRow
from rollbook.infrastructure.storage.titles import last_title_facts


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
                    sessions.summary(access), *placed, _title(sessions, access), session_language(sessions, access)
                )
            )
    return tuple(rows)


def _title(sessions: Sessions, access: Access) -> str:
    """A book's session is loaded only if its title was corrected. One that cannot be read has none."""
    facts = None if access.export else last_title_facts(sessions.book.recorder, sessions.codec, access.listing.id)
    try:
        if facts is None:
            with sessions.reading(access) as session:
                return session.ledger.table.title
        if not facts:
            return ""
        rules = sessions.codec.games[access.listing.system].rules
        return evolve(rules, Table(rules.blank, {}, {}, rules.version), facts).title
    except Refusal:
        return ""

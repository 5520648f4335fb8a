"""A session's own language, which its first row tells without a load."""

from contextlib import suppress

from rollbook.domain.log.start import language_of
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.listings import start_in


def session_language(sessions: Sessions, access: Access) -> str | None:
    """None if it has none, or its first entry cannot be read."""
    with suppress(IndexError, StopIteration, Unreadable):
        if access.export:
            topic, state = next(iter(access.export.stored[access.listing.id].entries)).events[0]
        else:
            _, topic, state = sessions.book.recorder.select_rows(access.listing.id, gt=None, lte=None, limit=1)[0]
        if start := start_in(sessions.codec, (topic, state)):
            return language_of(start)
    return None

"""Bringing a copy of one evening up to date, and finding which campaign it belongs to."""

from collections.abc import Mapping
from contextlib import suppress

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.joining.copy import Copy
from rollbook.infrastructure.joining.memory import Memory
from rollbook.infrastructure.joining.routes import Declined, Routes
from rollbook.infrastructure.joining.transport import too_much
from rollbook.infrastructure.logformat.codec import Codec

LARGEST_EVENING = 300_000_000
MOST_EVENINGS = 2_000
_MOST_RESTARTS = 3


class Fetched(Value):
    copy: Copy
    """Another than was given, if the server's log does not follow on from that."""
    next: str | None
    play: bool
    left_behind: Mapping[str, str]
    """The names of the evenings on other branches, by their ids."""


def fetch(routes: Routes, codec: Codec, memory: Memory, copy: Copy | None, wait: int = 0) -> Fetched:
    """With no copy, it is the campaign's latest evening. Whatever was taken is replayed, even if the rest fails."""
    news = routes.news(copy.id, copy.receipt, wait) if copy else routes.news(None)
    copy, restarts = copy or Copy(codec, news.session), 0
    try:
        while True:
            if news.after != copy.count:
                if news.after or (restarts := restarts + 1) > _MOST_RESTARTS:
                    raise routes.nonsense()
                copy = Copy(codec, copy.id)
            copy.extend(news.records)
            if copy.size > LARGEST_EVENING:
                raise too_much(routes.transport.address)
            if copy.damage or not news.more:
                break
            news = routes.news(copy.id, copy.receipt)
    finally:
        # A secret is kept before it is sent, so one that is in these records is remembered by now.
        copy.replay(memory.holders())
    if not copy.count:
        raise routes.nonsense()
    return Fetched(copy, news.next if copy.is_whole else None, news.play, news.left_behind)


def campaign_of(routes: Routes, codec: Codec, memory: Memory, latest: Copy) -> str:
    """It goes by the first of its evenings that was joined. Its address may change, and evenings may be missed."""
    token = routes.transport.address.token
    campaign = memory.campaign_of(token) or memory.campaign_of(latest.id)
    earlier, asked = latest.listing.parent if memory.knows_any_campaign() else None, set[str]()
    while campaign is None and earlier and earlier not in asked and len(asked) < MOST_EVENINGS:
        asked.add(earlier)
        campaign = memory.campaign_of(earlier)
        earlier = None if campaign else _parent_of(routes, codec, earlier)
    for sign in (token, latest.id):
        memory.file_under(sign, campaign or latest.id)
    return campaign or latest.id


def _parent_of(routes: Routes, codec: Codec, session: str) -> str | None:
    copy = Copy(codec, session)
    with suppress(Declined):
        copy.extend(routes.news(session).records[:1])
    return copy.listing.parent

"""A book's session as the players see it, kept up to date an entry at a time."""

from rollbook.domain.log.events import SealOpened
from rollbook.infrastructure.logformat.codec import Codec, Unreadable
from rollbook.infrastructure.logformat.entries import NO_KEYS
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.logformat.stored import StoredSession, for_players
from rollbook.infrastructure.storage.rows import row_count


class PlayersCopy:
    def __init__(self, codec: Codec, listing: Listing, whole: StoredSession) -> None:
        self.version = sum(map(row_count, whole.entries))
        """The rows of its stream that it has taken."""
        self._codec, self._stored = codec, for_players(whole)
        self.session = Session.of(codec, listing, self._stored)

    def is_at(self, entry: int, link: str) -> bool:
        return (self.session.count, self.session.link.hex()) == (entry, link)

    def extend(self, more: StoredSession) -> bool:
        """False if it must be read anew: these entries do not follow, or they open a seal on an earlier one."""
        session = self.session
        if session.damage or more.fault or not more.entries or more.find(SealOpened):
            return False
        try:
            for entry in for_players(more).entries:
                session.absorb(session.checked(entry, self._codec.decode_each(entry.events), NO_KEYS))
                self._stored.entries.append(entry)
        except Unreadable:
            return False
        self.version += sum(map(row_count, more.entries))
        return True

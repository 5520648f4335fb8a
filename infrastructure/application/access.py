"""Which session a request is about, and who makes it."""

from typing import Literal

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.logformat.codec import Codec
from rollbook.infrastructure.logformat.listings import Listing, listing_of
from rollbook.infrastructure.logformat.session import Session

Actor = Literal["gm", "players"]
"""Players see a session through their filter, and cannot write to it."""


class Export:
    """The sessions in one export file."""

    def __init__(self, codec: Codec, path: str) -> None:
        from rollbook.infrastructure.logformat.jsonl import read_export

        self.path = path
        self.stored = {stored.session: stored for stored in read_export(path)}
        self.listings = [listing_of(codec, stored) for stored in self.stored.values()]
        self._codec = codec
        self._read: dict[str, Session] = {}

    def session(self, listing: Listing) -> Session:
        if listing.id not in self._read:
            self._read[listing.id] = Session.of(self._codec, listing, self.stored[listing.id])
        return self._read[listing.id]


class Access(Value):
    listing: Listing
    export: Export | None = None
    """Where the session is read from, if not the book."""
    actor: Actor = "gm"


def check_writable(export: object, actor: Actor) -> None:
    if export or actor != "gm":
        raise Refusal(tr("--from and --players are only for looking. Leave them out to use the book itself."))

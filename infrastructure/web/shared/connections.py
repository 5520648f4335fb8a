"""Keeping the open connections within the files that a process may have, so that a crowd locks nobody out."""

import asyncio
import sys

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 1000
ACCEPTED_AT_ONCE = 4
"""A connection has its file for a few turns of the loop before it is counted."""
_SPARE_FILES = 96
"""For the book, the templates, and connections that are not yet counted."""


def room_for_connections() -> int:
    """It takes as many more files as it needs and the system allows: macOS starts a program with 256."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(files, min(most, MOST_CONNECTIONS + _SPARE_FILES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return min(MOST_CONNECTIONS, max(files - _SPARE_FILES, files // 4))


def http_for(room: int) -> type[asyncio.Protocol]:
    """When there is no room, a newcomer replaces whoever has been silent for longest. Our clients then ask again."""
    longest_silent_first: dict[H11Protocol, None] = {}

    class Connection(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(longest_silent_first) >= room:
                silent = next(iter(longest_silent_first))
                del longest_silent_first[silent]
                silent.transport.abort()
            longest_silent_first[self] = None

        def data_received(self, data: bytes) -> None:
            longest_silent_first[self] = longest_silent_first.pop(self, None)
            super().data_received(data)

        def connection_lost(self, exc: Exception | None) -> None:
            longest_silent_first.pop(self, None)
            super().connection_lost(exc)

    return Connection

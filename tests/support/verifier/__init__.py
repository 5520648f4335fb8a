"""Checks an export's chain, receipts, seals, faces, seats and parent links from the manual alone.

It follows docs/format.md and docs/format-seats.md, and shares no code with Rollbook.
"""

import hashlib
import json
from pathlib import Path

from .faces import check_faces
from .hashing import canonical, commitment, digest, key_at, numbers, pick, receipt, stream_of
from .parts import ON_A_SHEET, named, of_kind, require, unwrapped
from .seats import Seats

__all__ = [
    "ON_A_SHEET",
    "canonical",
    "commitment",
    "digest",
    "key_at",
    "named",
    "numbers",
    "pick",
    "receipt",
    "stream_of",
    "verify",
]


def check_chain(lines):
    """Gives the receipts."""
    link, receipts = bytes(32), set()
    for number, line in enumerate(lines, 1):
        parts = [part for name, data in line["events"] for part in (name, canonical(data))]
        link = digest(link, "1", lines[0]["session"], str(number), *parts)
        require(line["entry"] == number and link.hex() == line["link"], number, "broken chain")
        receipts.add(receipt(number, link))
    return receipts


def known_seeds(lines):
    given = [(data["seed"], data["value"]) for data in named(lines, "seed.revealed/1")]
    seeds = [(name, bytes.fromhex(value)) for name, value in [*given, *lines[0].get("seeds", {}).items()]]
    for name, seed in seeds:
        require(
            hashlib.sha256(seed).hexdigest() == named(lines[:1], "session.started/1")[0]["commitments"][name],
            1,
            "wrong seed",
        )
    return dict(seeds)


def check_parent(lines, sessions, seats):
    for data in named(lines[:1], "session.carried-over/1"):
        parent = data["parent"]
        if before := sessions.get(parent["session"]):
            ends = [(line["entry"], line["link"]) for line in before if named([line], "session.ended/1")]
            require(ends == [(parent["entry"], parent["link"])], 1, "wrong parent link")
            held = seats[parent["session"]].holders
            carried = of_kind(unwrapped(lines[0]["events"]), "seat.taken/1")
            require(all(held.get(seat["who"]) == seat["holder"] for seat in carried), 1, "a seat was not carried over")


def verify(path, receipts=()):
    """Gives the number of generated and joint faces checked."""
    sessions = {}
    for line in [json.loads(text) for text in Path(path).read_bytes().splitlines() if text.strip()]:
        if "session" in line:
            lines = sessions[line["session"]] = []
        lines.append(line)
    seen = set().union(*map(check_chain, sessions.values()))
    for each in receipts:
        require(each.upper() in seen, each, "no such receipt")
    seats = {session: Seats(known_seeds(lines)) for session, lines in sessions.items()}
    checked = sum(check_faces(lines, seats[session]) for session, lines in sessions.items())
    for lines in sessions.values():
        check_parent(lines, sessions, seats)
    return checked

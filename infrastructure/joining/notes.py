"""What one seat remembers: its secrets, its requests, how far it has seen, and its warnings."""

import secrets
from typing import Any, Literal

import msgspec

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.entry import Request
from rollbook.infrastructure.application.seats import holder_of
from rollbook.infrastructure.joining.memory import Memory

_OURS = "campaign = :campaign AND who = :who"

Fate = Literal["pending", "recorded", "unrecorded"]


class Sent(Value):
    """A request, which is kept before it first leaves."""

    evening: str
    holder: str
    request: Request
    time: str
    fate: Fate = "pending"
    entry: int = 0


class Kept(Value):
    """A warning that was given."""

    evening: str
    about: str
    text: str
    receipt: str = ""
    """The last of a history that the server no longer gives."""


class Notes:
    """The part of a memory that is about one character in one campaign, or about watching it."""

    def __init__(self, memory: Memory, campaign: str, who: int) -> None:
        self.memory, self.campaign, self.who = memory, campaign, who

    def secret_of(self, holder: str) -> str | None:
        rows = self._run(f"SELECT secret FROM secrets WHERE holder = :holder AND {_OURS}", holder=holder)
        return rows[0][0] if rows else None

    def unused_secret(self) -> str:
        """The same one until it is seen to hold a seat, so that a seat whose reply was lost is still ours."""
        unused, secret = f"SELECT secret FROM secrets WHERE {_OURS} AND NOT held", secrets.token_hex(32)
        self._run(
            f"INSERT INTO secrets SELECT :holder, :campaign, :who, :secret, 0 WHERE NOT EXISTS ({unused})",
            holder=holder_of(secret),
            secret=secret,
        )
        return str(self._run(f"SELECT secret FROM secrets WHERE {_OURS} ORDER BY rowid DESC LIMIT 1")[0][0])

    def note_held(self, holder: str) -> None:
        self._run("UPDATE secrets SET held = 1 WHERE holder = :holder AND NOT held", holder=holder)

    def last_evening(self) -> str | None:
        rows = self._run(f"SELECT evening FROM seen WHERE {_OURS} ORDER BY rowid DESC LIMIT 1")
        return rows[0][0] if rows else None

    def seen(self, evening: str) -> str | None:
        rows = self._run(f"SELECT receipt FROM seen WHERE {_OURS} AND evening = :evening", evening=evening)
        return rows[0][0] if rows else None

    def note_seen(self, evening: str, entry: int, receipt: str, *, instead: bool = False) -> None:
        """Another run may have seen further, and is not set back unless the history has changed."""
        self._run(
            "INSERT INTO seen VALUES (:campaign, :who, :evening, :entry, :receipt) "
            "ON CONFLICT (campaign, who, evening) "
            "DO UPDATE SET entry = :entry, receipt = :receipt WHERE :instead OR entry < :entry",
            evening=evening,
            entry=entry,
            receipt=receipt,
            instead=instead,
        )

    def claim(self, sent: Sent, last: int) -> bool:
        """Keep a request, unless another run has one under way, or had one recorded after entry `last`."""
        self._run(
            "INSERT INTO requests SELECT :id, :campaign, :who, :evening, :holder, :request, :sent, 'pending', 0 "
            f"WHERE NOT EXISTS (SELECT 1 FROM requests WHERE {_OURS} AND fate = 'pending') AND NOT EXISTS "
            f"(SELECT 1 FROM requests WHERE {_OURS} AND fate = 'recorded' AND evening = :evening AND entry > :last)",
            id=sent.request.id,
            evening=sent.evening,
            holder=sent.holder,
            request=msgspec.json.encode(sent.request),
            sent=sent.time,
            last=last,
        )
        return self.sent(sent.request.id) is not None

    def sent(self, request_id: str) -> Sent | None:
        return next(iter(self._requests("id = :id", id=request_id)), None)

    def with_fate(self, fate: Fate) -> list[Sent]:
        return self._requests("fate = :fate", fate=fate)

    def settle(self, request_id: str, entry: int | None) -> None:
        fate: Fate = "recorded" if entry else "unrecorded"
        self._run(
            "UPDATE requests SET fate = :fate, entry = :entry WHERE id = :id",
            fate=fate,
            entry=entry or 0,
            id=request_id,
        )

    def warnings(self) -> list[Kept]:
        rows = self._run(f"SELECT evening, about, text, receipt FROM warnings WHERE {_OURS} ORDER BY rowid")
        return [Kept(*row) for row in rows]

    def keep(self, warning: Kept) -> None:
        self._run(
            "INSERT OR IGNORE INTO warnings VALUES (:campaign, :who, :evening, :about, :text, :receipt)",
            **msgspec.structs.asdict(warning),
        )

    def _requests(self, condition: str, **values: object) -> list[Sent]:
        rows = self._run(
            f"SELECT evening, holder, request, sent, fate, entry FROM requests WHERE {_OURS} AND {condition} "
            "ORDER BY rowid",
            **values,
        )
        return [
            Sent(evening, holder, msgspec.json.decode(data, type=Request), *rest)
            for evening, holder, data, *rest in rows
        ]

    def _run(self, statement: str, **values: object) -> list[Any]:
        return self.memory.run(statement, campaign=self.campaign, who=self.who, **values)

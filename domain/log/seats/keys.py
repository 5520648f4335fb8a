"""A seat's keys. They come from the table seed and a salt. An audit that lacks either takes them from the record."""

from typing import TypeVar

from rollbook.domain.chance.generated import Seeds, commitment
from rollbook.domain.chance.joint import key_in_series
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import KeysBegun, KeyUsed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seat_index import Seat, Seats

_HEX = lazy_pattern("[0-9a-f]*")
SALT_DIGITS = 32


def is_hex(text: str, digits: int = 64) -> bool:
    return len(text) == digits and _HEX.fullmatch(text) is not None


def series(seed: bytes, who: int, salt: str, *, private: bool) -> KeysBegun:
    return KeysBegun(who, "" if private else salt, commitment(key_in_series(seed, salt, who, 0)))


def begun(ledger: Ledger, who: int, salt: str, seeds: Seeds, recorded: Entry | None) -> KeysBegun:
    seats, private = ledger.seats, ledger.keeps_private
    if not (is_hex(salt, SALT_DIGITS) or (recorded and recorded.private and not salt)):
        raise Refusal(tr("A series of keys needs a salt of 128 bits."))
    if seeds.table and salt:
        fact = series(seeds.table, who, salt, private=private)
    else:
        fact = replace(_on_record(KeysBegun, who, recorded), salt="" if private else salt)
    _check_new(seats, fact.commitment)
    return fact


def next_key(seats: Seats, seat: Seat, seeds: Seeds, recorded: Entry | None) -> KeyUsed:
    if (seed := seeds.table) and seat.salt:
        key, following = (key_in_series(seed, seat.salt, seat.who, seat.used + step) for step in (0, 1))
        fact = KeyUsed(seat.who, key.hex(), commitment(following))
    else:
        fact = _on_record(KeyUsed, seat.who, recorded)
    if not opens(fact.key, seat.commitment):
        raise Refusal(tr("Its key is not the one that was committed to."))
    _check_new(seats, fact.commitment)
    return fact


def opens(key: str, committed: str) -> bool:
    return is_hex(key) and commitment(bytes.fromhex(key)) == committed


K = TypeVar("K", KeysBegun, KeyUsed)


def _on_record(kind: type[K], who: int, recorded: Entry | None) -> K:
    for fact in recorded.facts if recorded else ():
        if isinstance(fact, kind) and fact.who == who:
            return fact
    raise Refusal(tr("It does not give the seat's key."))


def _check_new(seats: Seats, committed: str) -> None:
    if not is_hex(committed) or seats.was_committed(committed):
        raise Refusal(tr("A key serves once, so each commitment must be a new one."))

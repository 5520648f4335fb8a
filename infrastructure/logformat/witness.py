"""What a player's phone saw, which it saves on one line after the record."""

import re
from collections.abc import Sequence

import msgspec

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.logformat.codec import BAD_JSON, Unreadable

_START = re.compile(rb'\{\s*"witness"\s*:')


class Unrecorded(Value):
    """A request that the phone sent and never saw recorded."""

    line: str
    sent: str
    after: str | None = None
    """The last receipt that the phone had by then."""


class Witness(Value):
    receipts: tuple[str, ...] = ()
    unrecorded: tuple[Unrecorded, ...] = ()
    warnings: tuple[str, ...] = ()


class _Line(Value):
    witness: Witness


def is_witness(text: bytes) -> bool:
    return bool(_START.match(text))


def read_witness(text: bytes) -> Witness:
    try:
        return msgspec.json.decode(text, type=_Line).witness
    except (*BAD_JSON, RecursionError) as error:
        raise Unreadable(tr("what the phone witnessed cannot be read ({problem})", problem=str(error)[:80])) from None


def together(witnesses: Sequence[Witness]) -> Witness:
    return Witness(
        tuple(receipt for each in witnesses for receipt in each.receipts),
        tuple(request for each in witnesses for request in each.unrecorded),
        tuple(warning for each in witnesses for warning in each.warnings),
    )

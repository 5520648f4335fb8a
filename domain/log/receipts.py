"""An entry's receipt: its number, and the start of its link."""

from collections.abc import Sequence

from rollbook.domain.log.entry import Entry

_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def receipt(number: int, link: bytes) -> str:
    code = code_of(link)
    return f"{number}-{code[:4]}-{code[4:8]}-{code[8:12]}-{code[12:]}"


def receipt_of(entry: Entry) -> str:
    return receipt(entry.number, entry.link)


def code_of(link: bytes) -> str:
    bits = int.from_bytes(link[:10])
    return "".join([_CROCKFORD[bits >> shift & 31] for shift in range(75, -1, -5)])


def entry_in(receipt: str) -> int:
    """The number that a receipt begins with, or 0."""
    number = receipt.partition("-")[0]
    return int(number) if number.isascii() and number.isdigit() and len(number) < 10 else 0


def place_of(entries: Sequence[Entry], receipt: str) -> int:
    """The number of the entry that has this receipt, or 0."""
    number = entry_in(receipt)
    return number if 1 <= number <= len(entries) and receipt_of(entries[number - 1]) == receipt else 0

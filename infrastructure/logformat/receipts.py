"""Receipts: writing them, and what one claims. `chat.py` reads them."""

from rollbook.domain.log.entry import Entry
from rollbook.domain.value import Value

_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 16
_HASH_LENGTH = 64


def receipt(number: int, link: bytes) -> str:
    code = code_of(link)
    return f"{number}-{code[:4]}-{code[4:8]}-{code[8:12]}-{code[12:]}"


def receipt_of(entry: Entry) -> str:
    return receipt(entry.number, entry.link)


def code_of(link: bytes) -> str:
    bits = int.from_bytes(link[:10])
    return "".join([_CROCKFORD[bits >> shift & 31] for shift in range(75, -1, -5)])


class Receipt(Value):
    text: str
    entry: int | None
    """None for a whole hash given alone."""
    code: str

    @property
    def is_hash(self) -> bool:
        return len(self.code) == _HASH_LENGTH

    @property
    def is_mangled(self) -> bool:
        """Whether no link at all could give it."""
        return not self.is_hash and (len(self.code) != _CODE_LENGTH or "U" in self.code)

    def spelling(self, link: bytes) -> str:
        """What its code would be, for that link."""
        return link.hex() if self.is_hash else code_of(link)

    def matches(self, link: bytes) -> bool:
        return self.code == self.spelling(link)

"""What a receipt claims. `chat.py` finds them in pasted text."""

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.receipts import code_of

_CODE_LENGTH = 16
_HASH_LENGTH = 64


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

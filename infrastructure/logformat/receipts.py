"""Receipts: writing them, reading them back, and picking them out of chat."""

import re

from rollbook.domain.language.line import plain_signs
from rollbook.domain.log.entry import Entry
from rollbook.domain.patterns import lazy_pattern
from rollbook.domain.value import Value

_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", "- ")
_RECEIPT = lazy_pattern(
    r"(?<![0-9A-Za-z])(?:(?:([0-9]{1,9})[- ]+)?([0-9a-f]{64})|([0-9]{1,9})[- ]+((?:[0-9a-z]{4}[- ]*){3}[0-9a-z]{4}))"
    r"(?![0-9A-Za-z])",
    re.IGNORECASE | re.ASCII,
)
_DASHED = lazy_pattern(
    r"(?<![0-9A-Za-z])(?<![0-9A-Za-z]-)([0-9]{1,7})(?:-[0-9a-z]{3,5}){3}-[0-9a-z]{1,5}(?![0-9A-Za-z])",
    re.IGNORECASE | re.ASCII,
)


def receipt(number: int, link: bytes) -> str:
    code = _code(link)
    return f"{number}-{code[:4]}-{code[4:8]}-{code[8:12]}-{code[12:]}"


def receipt_of(entry: Entry) -> str:
    return receipt(entry.number, entry.link)


def _code(link: bytes) -> str:
    bits = int.from_bytes(link[:10])
    return "".join([_CROCKFORD[bits >> shift & 31] for shift in range(75, -1, -5)])


class Receipt(Value):
    text: str
    entry: int | None
    """None for a whole hash given alone."""
    code: str

    def matches(self, link: bytes) -> bool:
        return self.code == (link.hex() if len(self.code) == 64 else _code(link))


def read_receipt(text: str) -> Receipt | None:
    found = _RECEIPT.fullmatch(" ".join(plain_signs(text).split()))
    return _receipt(found) if found else None


def receipts_in(chat: str) -> list[Receipt]:
    """Receipts in pasted text. One that is mangled is still picked out, so that it fails and is not skipped."""
    text = re.sub(r"-\s*\n\s*", "-", plain_signs(chat).replace("\\-", "-"))
    found = [read_receipt(each[0]) or Receipt(each[0], int(each[1]), "") for each in _DASHED.finditer(text)]
    rest, start = re.sub(r"[^\S\n]+", " ", _DASHED.sub("\n", text)), 0
    while match := _RECEIPT.search(rest, start):
        # Spaces for dashes could be any four short words. A printed code has a digit, and never I, L, O or U.
        if match[4] and (re.search("(?i)[ilou]", match[4]) or not re.search("[0-9]", match[4])):
            start = match.end(3)
        else:
            found.append(_receipt(match))
            start = match.end()
    return list({(each.entry, each.code): each for each in found}.values())


def _receipt(found: re.Match[str]) -> Receipt:
    if found[2]:
        return Receipt(found[0], int(found[1]) if found[1] else None, found[2].lower())
    return Receipt(found[0], int(found[3]), found[4].upper().translate(_LOOKALIKES))

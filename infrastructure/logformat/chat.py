"""Picking receipts out of pasted chat. The page's `chat.js` has the same rule, and a test holds the two together.

Among other words, a receipt is a number and four groups of four, joined by dashes, or a whole hash. One group may be
mistyped or lost, so that a slip fails and is not skipped. Given alone, a receipt needs no dashes.
"""

import re

from rollbook.infrastructure.logformat.receipts import Receipt

_TIDYING = (
    ("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]", ""),
    ("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]", "-"),
    ("\r\n?|[\u2028\u2029]", "\n"),
    ("[ \t\u00a0\u2000-\u200a\u202f\u3000]+", " "),
    (" ?\n[ \n>]*", "\n"),
    (r"[\\*_~`]{0,3}-[*_~`]{0,3}", "-"),
)
"""What chat programs add: unseen marks, their own dashes and spaces, quoting, and Markdown."""

_NUMBER, _HASH = "([0-9]{1,9})", "([0-9a-f]{64})"
_GROUP = "(?:\n?-\n?[0-9a-z](?:\n?[0-9a-z]){3})"
_ONE_MISTYPED = "|".join(f"{_GROUP * at}\n?-\n?[0-9a-z]{{1,5}}{_GROUP * (3 - at)}" for at in range(4))
_DASHED = f"({_GROUP * 4}|{_ONE_MISTYPED}|{_GROUP * 3}(?!-[0-9a-z]))"
_LOOSE = "((?:[0-9a-z]{4}[- \n]{0,3}){3}[0-9a-z]{4})"

_FLAGS = re.IGNORECASE | re.ASCII
_ADDRESS = re.compile("https?://[!-~]+", _FLAGS)
_AMONG_WORDS = re.compile(f"(?:^|[^0-9a-z])((?:{_NUMBER}-)?{_HASH}|{_NUMBER}{_DASHED})(?![0-9a-z])", _FLAGS)
_ALONE = re.compile(f"((?:{_NUMBER}[- \n]+)?{_HASH}|{_NUMBER}[- \n]+{_LOOSE})", _FLAGS)
_LOOKALIKES = str.maketrans("OIL", "011")


def read_receipt(text: str) -> Receipt | None:
    """The receipt that is the whole of this text."""
    found = _ALONE.fullmatch(_tidied(text))
    return _receipt(found) if found else None


def receipts_in(chat: str) -> list[Receipt]:
    """Each once, in order. Web addresses hold none."""
    if alone := read_receipt(chat):
        return [alone]
    distinct: dict[tuple[int | None, str], Receipt] = {}
    for each in map(_receipt, _AMONG_WORDS.finditer(_ADDRESS.sub(" ", _tidied(chat)))):
        distinct.setdefault((each.entry, each.code), each)
    return list(distinct.values())


def _tidied(text: str) -> str:
    for pattern, plain in _TIDYING:
        text = re.sub(pattern, plain, text)
    return text.strip(" \n")


def _receipt(found: re.Match[str]) -> Receipt:
    text, before_hash, whole_hash, before_code, groups = found.groups()
    number = before_hash or before_code
    code = whole_hash.lower() if whole_hash else re.sub("[- \n]", "", groups).upper().translate(_LOOKALIKES)
    return Receipt(text.replace("\n", "" if "-" in text else " "), int(number) if number else None, code)

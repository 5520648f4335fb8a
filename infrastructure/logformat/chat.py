"""Picking receipts out of pasted chat. The page's `chat.js` takes the same steps, and a test holds the two together."""

import re
from collections.abc import Callable, Sequence

from rollbook.infrastructure.logformat.receipts import Receipt

_FLAGS = re.IGNORECASE | re.ASCII
_LOOKALIKES = str.maketrans("OIL", "011")
_TIDYING = (
    ("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]", ""),
    ("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]", "-"),
    ("\r\n?|[\u2028\u2029]", "\n"),
    ("[ \t\u00a0\u2000-\u200a\u202f\u3000]+", " "),
    (" ?\n[ \n>]*", "\n"),
    (r"[\\*_~`]{0,3}-[*_~`]{0,3}", "-"),
)
"""What chat programs add: unseen marks, their own dashes and spaces, quoting, and Markdown."""

_START, _END = "(^|[^0-9a-z])", "(?![0-9a-z])"
_CLEAR_START = "(^|[^0-9a-z:./-]|(?:^|[^0-9])[:./]|(?:^|[^0-9a-z])-)"
"""Not the tail of a time, a date or a dashed name."""
_DASH = r"\n?-\n?"
_WRAPPED_GROUP = r"(?:[0-9a-z]\n?){3}[0-9a-z]"
_LOOSE_CODE = "((?:[0-9a-z]{4}[- \n]{0,3}){3}[0-9a-z]{4})"
_ALONE = re.compile(f"(?:([0-9]{{1,9}})[- \n]+)?([0-9a-f]{{64}})|([0-9]{{1,9}})[- \n]+{_LOOSE_CODE}", _FLAGS)
_UUID = re.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", _FLAGS)
_ADDRESS = re.compile("https?://[!-~]+", _FLAGS)
_WORD = re.compile("[a-z]*[aeiouy][a-z]*|[0-9]+(?:am|pm|st|nd|rd|th)?|[0-9]*d(?:[0-9]+|f)", _FLAGS)
_TAKEN = "\0"


def _odd(groups: Sequence[str]) -> list[str]:
    """The groups that are no word, number, hour or dice."""
    return [group for group in groups if not _WORD.fullmatch(group)]


def _has_digit(groups: Sequence[str]) -> bool:
    return bool(re.search("[0-9]", "".join(groups)))


def _is_as_printed(groups: Sequence[str]) -> bool:
    code = "".join(groups)
    return bool(re.fullmatch("[0-9A-HJKMNP-TV-Z]+", code)) and not code.isdigit()


def _is_dashed_code(groups: Sequence[str]) -> bool:
    odd = _odd(groups)
    return _is_as_printed(groups) or len(odd) >= 2 or _has_digit(odd)


def _is_loose_code(groups: Sequence[str]) -> bool:
    """Without its dashes, a code could be any four short words, or a hexadecimal id."""
    odd, code = _odd(groups), "".join(groups)
    if re.fullmatch("[0-9a-f]+", code, _FLAGS):
        return False
    return len(odd) >= 3 or (_has_digit(odd) and (len(odd) == 2 or not re.search("[ilou]", code, _FLAGS)))


def _is_spaced_slip(groups: Sequence[str]) -> bool:
    return _is_as_printed(groups) and len(_odd(groups)) >= 3


class _Shape:
    """A way to write a receipt. Its pattern catches what stands before it, its number and its code."""

    def __init__(self, pattern: str, is_code: Callable[[Sequence[str]], bool]) -> None:
        self._pattern, self._is_code = re.compile(pattern + _END, _FLAGS), is_code

    def take(self, text: str, found: dict[int, Receipt]) -> str:
        """Notes each one under its place, and gives the text with those blanked out."""
        kept, done, start = [], 0, 0
        while match := self._pattern.search(text, start):
            place = match.end(1)
            if self._is_code(_groups(match[3])):
                found[place] = _receipt(text[place : match.end()], match[2], match[3])
                kept += [text[done:place], _TAKEN * (match.end() - place)]
                done = start = match.end()
            else:
                start = place + 1
        return "".join([*kept, text[done:]])


_DASHED = _Shape(f"{_START}([0-9]{{1,9}})((?:{_DASH}{_WRAPPED_GROUP}){{4}})", _is_dashed_code)
_OTHER_SHAPES = (
    _Shape(f"{_START}(?:([0-9]{{1,9}})-)?([0-9a-f]{{64}})", lambda _: True),
    _Shape(f"{_CLEAR_START}([0-9]{{1,7}})((?:{_DASH}[0-9a-z]{{3,5}}){{3}}{_DASH}[0-9a-z]{{1,5}})", _is_dashed_code),
    _Shape(f"{_CLEAR_START}([0-9]{{1,9}})[- \n]{{1,3}}{_LOOSE_CODE}", _is_loose_code),
    _Shape(f"{_CLEAR_START}([0-9]{{1,7}})((?:-[0-9a-z]{{4}}){{3}})", _is_loose_code),
    _Shape(f"{_CLEAR_START}([0-9]{{1,7}})((?: [0-9a-z]{{3,5}}){{4}})", _is_spaced_slip),
)
"""The surest first: a hash, a letter too many or too few, no dashes, a group lost, and a slip with no dashes."""


def read_receipt(text: str) -> Receipt | None:
    """The receipt that is the whole of this text."""
    found = _ALONE.fullmatch(_tidied(text))
    return _receipt(found[0], found[1] or found[3], found[2] or found[4]) if found else None


def receipts_in(chat: str) -> list[Receipt]:
    """Each once, in order. One that is mangled is still picked out, so that it fails and is not skipped."""
    if (alone := read_receipt(chat)) and ("-" in alone.text or _odd(_groups(alone.text))):
        return [alone]
    found: dict[int, Receipt] = {}
    text = _blanked(_ADDRESS, _DASHED.take(_blanked(_UUID, _tidied(chat)), found))
    for shape in _OTHER_SHAPES:
        text = shape.take(text, found)
    distinct: dict[tuple[int | None, str], Receipt] = {}
    for _, each in sorted(found.items()):
        distinct.setdefault((each.entry, each.code), each)
    return list(distinct.values())


def _tidied(text: str) -> str:
    for pattern, plain in _TIDYING:
        text = re.sub(pattern, plain, text)
    return text.strip(" \n")


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: _TAKEN * len(found[0]), text)


def _groups(code: str) -> list[str]:
    groups = re.findall("[^- ]+", code.replace("\n", ""))
    return groups if len(groups) >= 4 else re.findall(".{1,4}", "".join(groups))


def _receipt(text: str, number: str | None, code: str) -> Receipt:
    code = "".join(_groups(code))
    code = code.lower() if len(code) == 64 else code.upper().translate(_LOOKALIKES)
    return Receipt(text.replace("\n", "" if "-" in text else " "), int(number) if number else None, code)

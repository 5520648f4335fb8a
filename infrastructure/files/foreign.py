"""Reading JSON that another tool wrote."""

import json
import re
from typing import Any

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import without_unprintable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.names import tidy_name

DEEPEST = 50
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""What reading a record raises when it lacks the expected shape."""


def parsed(text: str, file: str) -> Any:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(tr("{file} is not whole JSON: line {line} breaks it.", file=file, line=error.lineno)) from None
    except (RecursionError, ValueError):
        raise _too_deep(file) from None
    level = [data]
    for _ in range(DEEPEST):
        level = [
            each
            for one in level
            for each in (one.values() if isinstance(one, dict) else one)
            if isinstance(each, dict | list)
        ]
        if not level:
            return data
    raise _too_deep(file)


def _too_deep(file: str) -> Refusal:
    return Refusal(tr("{file} nests more than {limit} deep, or holds too long a number.", file=file, limit=DEEPEST))


def plain(text: str) -> str:
    """On one line, with nothing that a terminal would obey."""
    return tidy_name(without_unprintable(" ".join(text.split())))


def number(value: Any) -> int:
    """It may be written as text, with a remark after it."""
    found = re.match(r"\s*([+-]?[0-9]{1,6})(?![0-9])", str(value))
    if not found:
        raise ValueError(value)
    return int(found[1])

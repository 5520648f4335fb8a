"""A message of another tool's chat, whichever tool it was."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, TypeVar

from rollbook.domain.chance.faces import Die
from rollbook.domain.chance.tally import Face
from rollbook.domain.features.imported.rules import ImportRoll, check_roll
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.state import GM
from rollbook.infrastructure.files.foreign import MISSHAPEN, plain
from rollbook.infrastructure.progress import tracked

T = TypeVar("T")
LONGEST_FORMULA = 1000


class Message(Value):
    key: str
    time: datetime
    speaker: str
    """Empty for the GM, or for nobody."""
    text: str
    rolls: Sequence[ImportRoll] = ()
    is_private: bool = False
    aside: str = ""
    """A part that was for the GM alone."""


class ChatLog(Value):
    tool: str
    messages: Sequence[Message]
    unread: Sequence[str]
    """Where each message that could not be read stands in the file."""
    marks_whispers: bool = True


def gathered(tool: str, records: Iterable[tuple[str, T]], read: Callable[[T], Message | None]) -> ChatLog:
    """`records` come each with its place. Of those with one key, the last counts."""
    found, unread = dict[str, Message](), list[str]()
    for place, record in tracked(records, tr("reading")):
        try:
            if message := read(record):
                found[message.key] = message
        except (Refusal, RecursionError, OSError, *MISSHAPEN):
            unread.append(place)
    return ChatLog(tool, sorted(found.values(), key=lambda each: each.time), unread)


def moment(milliseconds: Any) -> datetime:
    """In this machine's time zone."""
    time = datetime.fromtimestamp(milliseconds / 1000, UTC).astimezone()
    if not 2000 <= time.year < 2200:
        raise ValueError(milliseconds)
    return time


def roll_of(formula: str, total: Any, faces: Iterable[Face] = ()) -> ImportRoll:
    """Its message and its roller are filled in later."""
    number = float(total)
    stated = str(int(number)) if number.is_integer() else format(Decimal(repr(number)), "f")
    roll = ImportRoll("", GM, plain(formula)[:LONGEST_FORMULA], stated, tuple(faces))
    check_roll(roll)
    return roll


def face_of(die: Die, value: Any, *, dropped: bool = False, exploded: bool = False) -> Face:
    if float(value) != int(value):
        raise ValueError(value)
    return Face(die, int(value), "dropped" if dropped else "exploded" if exploded else "")

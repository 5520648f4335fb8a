"""Reading `clock`."""

import re
from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.clocks.rules import CLOCKS, EndClock, MoveClock, StartClock
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.spelling import match
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.sheet import counter_in
from rollbook.domain.table.state import AnyTable


def read_clock(reader: Reader[Any]) -> Command:
    end = reader.flag("--end")
    if _is_number(reader.peek()):
        reader.misuse(tr("A clock's name comes first"))
    words = [reader.take(tr("a name"))]
    while reader and not _is_number(reader.peek()):
        words.append(reader.take(""))
    name = tidy_name(" ".join(words))
    if end:
        return EndClock(_running(reader, name))
    text = reader.take(tr("a size, +N or -N"))
    if text[0] in "+-":
        return MoveClock(_running(reader, name), whole(text, tr("The amount")))
    if numbers := counter_in(text):
        return StartClock(name, numbers[1], numbers[0])
    return StartClock(name, whole(text, tr("A clock's size")))


def _is_number(word: str) -> bool:
    return re.match("[+-]?[0-9]|[+-]$", word) is not None


def _running(reader: Reader[Any], word: str) -> str:
    return match(word, {clock.name: clock.name for clock in CLOCKS.of(reader.table).values()}) or word


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    return [clock.name for clock in CLOCKS.of(table).values()] if verb == "clock" else ()


LANGUAGE: Language[Any] = Language(verbs={"clock": read_clock}, completions=_completions)

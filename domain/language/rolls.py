"""Reading `roll`, and dice wherever they are typed."""

import re
from typing import Any

from rollbook.domain.dice.parser import parse
from rollbook.domain.language.reader import Reader
from rollbook.domain.messages import tr
from rollbook.domain.spelling import match, nearest
from rollbook.domain.table.commands import (
    Roll,
)
from rollbook.domain.table.state import GM

_IN_LABEL = re.compile(r"\[[^\[\]]*$")
_STARTS_DICE = re.compile(r"[^a-z]|d$|d\s*[0-9%]|df(?![a-z]{3})")


def is_amount(word: str) -> bool:
    return re.match(r"[+-]?[0-9]|d[0-9]", word) is not None


def read_expression(reader: Reader[Any]) -> str:
    words = [reader.take(tr("dice, such as 2d6+3"))]
    while reader and (reader.peek() != "vs" or _IN_LABEL.search(" ".join(words))):
        words.append(reader.take(""))
    text = " ".join(words)
    parse(text)
    return text


def _roller(reader: Reader[Any]) -> int:
    if not reader:
        return GM
    word, alone = reader.words[0].text, len(reader.words) == 1
    if reader.named_exactly(word) and not (alone and _STARTS_DICE.match(reader.peek())):
        return reader.who().id
    if reader.peek()[:1].isascii() and _STARTS_DICE.match(reader.peek()):
        return GM
    if alone and match(word, reader.names) is None and not nearest(word, reader.names):
        return GM
    return reader.who().id


def read_roll(reader: Reader[Any]) -> Roll:
    reader.unquote()
    reader.faces()
    return Roll(_roller(reader), read_expression(reader), reader.target())

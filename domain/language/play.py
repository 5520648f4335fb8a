"""Reading the commands that every game shares."""

import re
from typing import Any

from rollbook.domain.dice.parser import parse
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.reader import Reader
from rollbook.domain.language.sheets import read_name, read_set
from rollbook.domain.messages import listed, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import match, nearest
from rollbook.domain.table.commands import (
    Command,
    Damage,
    Grant,
    Heal,
    Note,
    Remove,
    Rename,
    Return,
    Roll,
    Scene,
    SetRules,
)
from rollbook.domain.table.house_rules import house_rules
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


def read_grant(reader: Reader[Any]) -> Command:
    return Grant(reader.who().id, reader.number(tr("the number to give")))


def read_shared(reader: Reader[Any], game: AnyGame) -> Command:
    match reader.line.verb:
        case "set":
            return read_set(reader, game)
        case "rule":
            if not reader:
                reader.misuse(tr("The house rules here are {rules}", rules=listed(house_rules(game.rules))))
            words = [reader.take(tr("a house rule")) for _ in range(len(reader.words))]
            return SetRules(read_rules(game, words))
        case "rename":
            return Rename(reader.who().id, read_name(reader.take(tr("the new name"))))
        case "remove":
            return Remove(reader.several())
        case "return":
            return Return(reader.several())
        case "roll":
            reader.unquote()
            reader.faces()
            return Roll(_roller(reader), read_expression(reader), reader.target())
        case "damage":
            return Damage(reader.several(is_amount), reader.number(tr("the damage")))
        case "heal":
            return Heal(reader.several(is_amount), reader.number(tr("the healing")))
        case "note":
            return Note(reader.take(tr("its text")))
        case "scene":
            return Scene(reader.take(tr("a title")))
    raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=reader.line.verb))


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

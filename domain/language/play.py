"""Reading the commands that every game shares."""

from typing import Any

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.settings import read_name
from rollbook.domain.language.sheets import read_set, read_unset
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import (
    Command,
    Grant,
    Note,
    Remove,
    Rename,
    Return,
    Scene,
    SetRules,
)
from rollbook.domain.table.house_rules import house_rules


def read_grant(reader: Reader[Any]) -> Command:
    return Grant(reader.who().id, reader.number(tr("the number to give")))


def read_shared(reader: Reader[Any], game: AnyGame) -> Command:
    match reader.line.verb:
        case "set":
            return read_set(reader, game)
        case "unset":
            return read_unset(reader, game)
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
        case "note":
            return Note(reader.take(tr("its text")))
        case "scene":
            return Scene(reader.take(tr("a title")))
    for feature in game.features:
        if reader.usage in feature.usages:
            return feature.language.verbs[reader.usage.verb](reader)
    raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=reader.line.verb))

"""Given events, when a typed command, then events. No parser and no database."""

from functools import cache

import pytest

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Change, Set, Setting
from rollbook.domain.table.decide import decide
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.table.state import Table
from rollbook.infrastructure.files.sources import shipped_game

ANA, BO, OGRE = 1, 2, 3


class Given:
    """A table built from events, as entry 2. Each command that is played on it is the next entry."""

    def __init__(self, game, *events, version=None):
        self.rules = rules = game.rules
        blank = Table(rules.blank, default_rules(rules), {}, version or rules.version, entry=2)
        self.table = evolve(rules, blank, events)

    def when(self, command, faces=""):
        """The events that come of a command, which are then applied. `faces` has a `/` between sides."""
        table = replace(self.table, entry=self.table.entry + 1)
        typed = tuple(tuple(side.split()) for side in faces.split("/")) if faces else ()
        events = decide(self.rules, table, command, Chance(OnRecord(()), typed))
        self.table = evolve(self.rules, table, events)
        return list(events)

    def refuses(self, command, faces="", *, saying):
        with pytest.raises(Refusal) as refusal:
            self.when(command, faces)
        assert saying and saying in str(refusal.value)


@cache
def _game(system):
    games = shipped_games()
    if games.is_from_file(system):
        return games.begun(system, shipped_game(system, pytest.fail), None)[0]
    return games[system]


def given(*events, system="dice", version=None):
    """A table with two players, Ana and Bo, and the GM's Ogre."""
    cast = CharacterAdded(ANA, "Ana"), CharacterAdded(BO, "Bo"), CharacterAdded(OGRE, "Ogre", npc=True)
    return Given(_game(system), *cast, *events, version=version)


def setting(who, **values):
    return Set((Change(who, tuple(Setting(name, value) for name, value in values.items())),))

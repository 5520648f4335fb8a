"""The games that an application knows. It is passed in, so a test or a program can bring games of its own."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from rollbook.domain.chance.faces import CardsDrawn, DiceRolled
from rollbook.domain.event import Event
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.games.usage import LEAVING, OF_THE_LOG, OTHER_VERBS, QUESTIONS, SHARED, Usage
from rollbook.domain.log.commands import LOG_COMMANDS, Start
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import LOG_EVENTS
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import tr
from rollbook.domain.refusal import InternalError, NewerFormat, Refusal
from rollbook.domain.table.commands import COMMANDS, Command
from rollbook.domain.table.events import EVENTS
from rollbook.domain.table.results import RollResolved

_SHARED_EVENTS = (*EVENTS, *LOG_EVENTS, DiceRolled, CardsDrawn, RollResolved)
_SHARED_COMMANDS = (*COMMANDS, *LOG_COMMANDS)
_RESERVED_VERBS = frozenset({*OF_THE_LOG, *QUESTIONS, *OTHER_VERBS, *LEAVING})


class BadGame(InternalError):
    """A game that does not keep to the protocol."""


class Registry:
    def __init__(self, games: Iterable[AnyGame]) -> None:
        self._games: dict[str, AnyGame] = {}
        self._events = {kind.topic: kind for kind in _SHARED_EVENTS}
        self._commands = {kind.tag(): kind for kind in _SHARED_COMMANDS}
        for game in games:
            self._register(game)

    def __iter__(self) -> Iterator[AnyGame]:
        return iter(self._games.values())

    def __getitem__(self, name: str) -> AnyGame:
        return self._games[name]

    def get(self, name: str) -> AnyGame | None:
        return self._games.get(name)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._games)

    @property
    def events(self) -> tuple[type[Event], ...]:
        return tuple(self._events.values())

    @property
    def commands(self) -> tuple[type[Command], ...]:
        """All but `Amend`, which holds one of these."""
        return tuple(self._commands.values())

    @cached_property
    def usages(self) -> Mapping[str, Usage]:
        """The commands that write an entry in any game, each as the first that has it types it."""
        found = dict(SHARED)
        for game in self:
            found |= {usage.verb: usage for usage in game.language.usages if usage.verb not in found}
        return found

    def ledger(self, first: Entry) -> Ledger:
        """The ledger that a session's first entry begins."""
        start = first.said.command
        if not isinstance(start, Start):
            raise Refusal(tr("Entry 1 does not start a session."))
        game = self.get(start.system)
        if game is None or start.rules_version > game.rules.version:
            raise NewerFormat(
                tr(
                    "This session was played under newer rules ({game}). Upgrade Rollbook to open it.",
                    game=start.system,
                )
            )
        return Ledger(game, first)

    def _register(self, game: AnyGame) -> None:
        _check_verbs(game)
        _enter(game, self._games, game.name, game)
        for event in game.rules.events:
            _check_prefix(game, event.topic)
            _enter(game, self._events, event.topic, event)
        for command in game.rules.commands:
            _check_prefix(game, command.tag())
            _enter(game, self._commands, command.tag(), command)


def _check_verbs(game: AnyGame) -> None:
    described = [usage.verb for usage in game.language.usages]
    for verb in (*described, *game.language.verbs):
        if verb in _RESERVED_VERBS or described.count(verb) > 1:
            raise BadGame(f"{game.name}: the verb {verb} is taken.")
        if verb not in SHARED and not (verb in described and verb in game.language.verbs):
            raise BadGame(f"{game.name}: the verb {verb} needs both a usage and a reader.")


def _check_prefix(game: AnyGame, name: str) -> None:
    if not name.startswith(f"{game.name}."):
        raise BadGame(f"{game.name}: the stored name {name} must begin with the game's own.")


def _enter(game: AnyGame, known: dict[str, Any], name: str, what: object) -> None:
    if name in known:
        raise BadGame(f"{game.name}: the name {name} is taken.")
    known[name] = what

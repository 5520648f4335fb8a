"""The games and features that an application knows. It is passed in, so a test can bring its own."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from rollbook.domain.chance.faces import CardsDrawn, DiceRolled
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError, NewerFormat, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import LOG_COMMANDS, Start
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import LOG_EVENTS
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.game import AnyGame, Feature
from rollbook.domain.syntax.cells import Row
from rollbook.domain.syntax.usage import FILE_GAMES, LEAVING, OF_THE_LOG, OTHER_VERBS, QUESTIONS, SHARED, Usage
from rollbook.domain.table.commands import COMMANDS, Command
from rollbook.domain.table.events import EVENTS
from rollbook.domain.table.results import RollResolved
from rollbook.domain.table.rules import Features

FILE = "file"
"""What file games' stored names begin with. The system of one that is not shipped is `file:TITLE`."""

_SHARED_EVENTS: tuple[type[Event], ...] = (
    *EVENTS,
    *LOG_EVENTS,
    DiceRolled,
    CardsDrawn,
    RollResolved,
)
_SHARED_COMMANDS: tuple[type[Command], ...] = (*COMMANDS, *LOG_COMMANDS)
_RESERVED_VERBS = frozenset({*OF_THE_LOG, *QUESTIONS, *OTHER_VERBS, *LEAVING})


class BadGame(InternalError):
    """A game that does not keep to the protocol."""


class Deferred(NamedTuple):
    """A game that is imported, and checked, when it is first needed."""

    name: str
    usages: Sequence[Usage]
    load: Callable[[], AnyGame]


class GameFile(NamedTuple):
    name: str
    text: str
    rows: Callable[[str], Sequence[Row]]
    """Reads a file that it names."""
    warn: Callable[[str], None]
    is_shipped: bool = False


Equip = Callable[[AnyGame], AnyGame]


class FileGames(Protocol):
    """What makes a game from a file, or from the entry 1 that holds one."""

    GAME: AnyGame

    def recorded(self, system: str, first: Entry) -> AnyGame: ...

    def begun(
        self, system: str | None, file: GameFile | None, before: Ledger | None, equip: Equip
    ) -> tuple[AnyGame, dict[str, int | str]]: ...


class DeferredFiles(NamedTuple):
    systems: Sequence[str]
    """The games that are shipped as files."""
    usages: Sequence[Usage]
    load: Callable[[], FileGames]


class Registry:
    """By name, a file game is only what they all share. A session's own comes with its ledger."""

    def __init__(
        self, games: Iterable[AnyGame | Deferred], files: DeferredFiles | None = None, features: Iterable[str] = ()
    ) -> None:
        """`features` are the names of their packages."""
        self._features = [Feature(package) for package in features]
        self._files = files
        self._offered: dict[str, AnyGame | Deferred] = {}
        self._games: dict[str, AnyGame] = {}
        self._events = {kind.topic: kind for kind in _SHARED_EVENTS}
        self._commands = {kind.tag(): kind for kind in _SHARED_COMMANDS}
        self._loading = threading.Lock()
        self._shared = dict(SHARED)
        for feature in self._features:
            self._register_feature(feature)
        for game in games:
            _enter(game.name, self._offered, game.name, game)
            if not isinstance(game, Deferred):
                self._register(game)
        self.names = tuple(self._offered)
        """The games that are written in Python."""
        self.systems = (*self.names, *(files.systems if files else ()))
        """All that `--system` takes."""
        if files:
            _enter(FILE, self._offered, FILE, Deferred(FILE, files.usages, lambda: files.load().GAME))

    def __iter__(self) -> Iterator[AnyGame]:
        return map(self.__getitem__, self.names)

    def __getitem__(self, name: str) -> AnyGame:
        name = FILE if self.is_from_file(name) else name
        with self._loading:
            if name not in self._games and isinstance(offered := self._offered[name], Deferred):
                self._register(offered.load())
        return self._games[name]

    def get(self, name: str) -> AnyGame | None:
        return self[name] if name in self._offered or self.is_from_file(name) else None

    def is_from_file(self, system: str) -> bool:
        return self._files is not None and (system in self._files.systems or system.partition(":")[0] == FILE)

    @property
    def files(self) -> FileGames:
        if self._files is None:
            raise Refusal(tr("A game file cannot be used here."))
        self.get(FILE)
        return self._files.load()

    @cached_property
    def own_usages(self) -> Mapping[str, Sequence[Usage]]:
        """By game. The features' are under no name."""
        return {"": [usage for each in self._features for usage in each.usages]} | {
            FILE_GAMES if name == FILE else name: game.usages if isinstance(game, Deferred) else game.language.usages
            for name, game in self._offered.items()
        }

    @cached_property
    def usages(self) -> Mapping[str, Usage]:
        """The commands that write an entry in any game, each as the first that has it types it."""
        found = dict(SHARED)
        for own in self.own_usages.values():
            found |= {usage.verb: usage for usage in own if usage.verb not in found}
        return found

    def event(self, topic: str) -> type[Event] | None:
        if topic not in self._events:
            self.get(topic.partition(".")[0])
        return self._events.get(topic)

    def events(self) -> tuple[type[Event], ...]:
        self._load_all()
        return tuple(self._events.values())

    def commands(self, *, so_far: bool = False) -> tuple[type[Command], ...]:
        """All but `Amend`, `Ask` and `Mend`, which hold these. `so_far` leaves out games that are still deferred."""
        if not so_far:
            self._load_all()
        with self._loading:
            return tuple(self._commands.values())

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
        if self.is_from_file(start.system):
            game = self._equipped(self.files.recorded(start.system, first))
        return Ledger(game, first)

    def begun(
        self, system: str | None, file: GameFile | None, before: Ledger | None
    ) -> tuple[AnyGame, dict[str, int | str]]:
        """A new session's game from a file, and the house rules that the file puts in force."""
        game, rules = self.files.begun(system, file, before, self._equipped)
        return self._equipped(game), rules

    def _equipped(self, game: AnyGame) -> AnyGame:
        """With every feature that it does not replace."""
        in_use = [each for each in self._features if each.name not in game.rules.replaces]
        replaced = [each.rules for each in self._features if each not in in_use]
        typed = [*SHARED.values(), *(usage for each in in_use for usage in each.usages), *game.language.usages]
        rules = replace(game.rules, features=Features([each.rules for each in in_use], replaced))
        return replace(game, rules=rules, features=in_use, usages={usage.verb: usage for usage in typed})

    def _register_feature(self, feature: Feature) -> None:
        for usage in feature.usages:
            if usage.verb in _RESERVED_VERBS:
                raise BadGame(f"{feature.name}: the verb {usage.verb} is taken.")
            _enter(feature.name, self._shared, usage.verb, usage)
        for event in feature.rules.evolve:
            _enter(feature.name, self._events, event.topic, event)
        for command in feature.rules.decide.keys() - set(COMMANDS):
            _enter(feature.name, self._commands, command.tag(), command)

    def _load_all(self) -> None:
        for name in self._offered:
            self.get(name)

    def _register(self, game: AnyGame) -> None:
        _check_verbs(game, self._shared)
        for event in game.rules.events:
            _check_prefix(game, event.topic)
            _enter(game.name, self._events, event.topic, event)
        for command in game.rules.commands:
            _check_prefix(game, command.tag())
            _enter(game.name, self._commands, command.tag(), command)
        self._games[game.name] = self._equipped(game)


def _check_verbs(game: AnyGame, shared: Collection[str]) -> None:
    described = [usage.verb for usage in game.language.usages]
    for verb in (*described, *game.language.verbs):
        if verb in _RESERVED_VERBS or described.count(verb) > 1:
            raise BadGame(f"{game.name}: the verb {verb} is taken.")
        if verb not in shared and not (verb in described and verb in game.language.verbs):
            raise BadGame(f"{game.name}: the verb {verb} needs both a usage and a reader.")


def _check_prefix(game: AnyGame, name: str) -> None:
    if not name.startswith(f"{game.name}."):
        raise BadGame(f"{game.name}: the stored name {name} must begin with the game's own.")


def _enter(game: str, known: dict[str, Any], name: str, what: object) -> None:
    if name in known:
        raise BadGame(f"{game}: the name {name} is taken.")
    known[name] = what

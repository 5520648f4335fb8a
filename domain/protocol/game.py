"""The protocol that a game or a feature fills in. Storage, audit, corrections and exports know them only by it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.protocol.buttons import Buttons
from rollbook.domain.protocol.own_words import OwnWords
from rollbook.domain.protocol.quiz import Quiz
from rollbook.domain.protocol.wording import View, Wording
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.syntax.usage import Usage, usages_in
from rollbook.domain.table.commands import Command, Setting
from rollbook.domain.table.rules import AnyRules, FeatureRules, Rules
from rollbook.domain.table.state import AnyTable, Character, G, Table

T = TypeVar("T")


class Language(Value, Generic[G]):
    usages: Sequence[Usage] = ()
    verbs: Mapping[str, Callable[[Reader[G]], Command]] = {}
    """Readers for this game's commands, and for shared ones that it words its own way."""
    read_setting: Callable[[str, str], Setting | None] = lambda name, text: None
    completions: Callable[[Table[G], str], Iterable[str]] = lambda table, verb: ()
    """Its words that could follow a verb, its own or another."""
    own_words: OwnWords = OwnWords()
    plain_value: Callable[[str], str] = lambda text: text
    """What was typed for a stat, as this game keeps it: `8` for `d8`, where a stat is the size of a die."""
    after_word: Callable[[Table[G], str, str], Iterable[str] | None] = lambda table, verb, word: None
    """All that can come next, where a feature's verb and the last word settle that."""
    read_entry: Callable[[str, str, str], Setting | None] = lambda name, sign, text: None
    """A feature's own entry on a sheet, if this is one. The sign is that of a `+=` or `-=`."""


FeatureOdds = Callable[[AnyRules, AnyTable, Command, Patience], Odds | None]


class Feature:
    """What every game gets, such as clocks. It is one package, and each part is imported when it is first needed."""

    def __init__(self, package: str) -> None:
        self._package = package
        self.name = package.rpartition(".")[2]
        self.usages = usages_in(package)
        self.rules = self._part("rules", "RULES", FeatureRules())

    @cached_property
    def language(self) -> Language[Any]:
        return self._part("reading", "LANGUAGE", Language[Any]())

    @cached_property
    def wording(self) -> Wording[Any]:
        return self._part("wording", "WORDING", Wording[Any]())

    @cached_property
    def buttons(self) -> Buttons[Any] | Callable[[AnyRules], Buttons[Any]]:
        """Some depend on the game's rules."""
        return self._part("buttons", "BUTTONS", Buttons[Any]())

    @cached_property
    def odds(self) -> FeatureOdds:
        return self._part("odds", "odds", lambda rules, table, command, patience: None)

    def _part(self, module: str, name: str, default: T) -> T:
        path = f"{self._package}.{module}"
        part: T = getattr(import_module(path), name) if find_spec(path) else default
        return part


class Game(Value, Generic[G]):
    name: str
    rules: Rules[G]
    language: Language[G]
    wording: Wording[G]
    odds: Callable[[Table[G], Command, Patience], Odds | None] = lambda table, command, patience: None
    quiz: Quiz | None = None
    """The questions of a game that teaches."""
    definition: tuple[Event, ...] = ()
    """The facts in entry 1 that a game from a file is made from. Told, they say how it changed since last evening."""
    follows: Callable[[Sequence[Event]], bool] = lambda before: True
    """Whether what they say is true, given the `definition` of the evening before."""
    buttons: Buttons[G] = Buttons()
    features: Sequence[Feature] = ()
    usages: Mapping[str, Usage] = {}
    """How each command that writes an entry is typed in this game. The registry fills in both."""

    @property
    def title(self) -> str:
        return tr(self.rules.title)

    def stat_word(self, name: str) -> str:
        """What the game does not list is the players' own word, and stays as they typed it."""
        return tr(self.wording.stats[name]) if name in self.wording.stats else name

    def usage(self, verb: str) -> Usage | None:
        return self.usages.get(verb)

    def sheet_entry(self, name: str, sign: str, text: str) -> Setting | None:
        return next(filter(None, (each.language.read_entry(name, sign, text) for each in self.features)), None)

    def odds_of(self, table: Table[G], command: Command, patience: Patience) -> Odds:
        shared = (each.odds(self.rules, table, command, patience) for each in self.features)
        if odds := self.odds(table, command, patience) or next(filter(None, shared), None):
            return odds
        raise Refusal(tr("Odds are for a check, an attack, a roll or a draw, as in: odds roll 2d6 vs 8"))

    @property
    def wordings(self) -> list[Wording[Any]]:
        """Its own, and then each feature's."""
        return [self.wording, *[each.wording for each in self.features]]

    @property
    def all_buttons(self) -> list[Buttons[Any]]:
        found = [each.buttons for each in self.features]
        return [self.buttons, *[each(self.rules) if callable(each) else each for each in found]]

    def views(self, table: Table[G], character: Character) -> list[View]:
        return [wording.view(table, character) for wording in self.wordings]

    def thing(self, code: str) -> str | None:
        """The translatable label that it or a feature has for a code."""
        return next((wording.things[code] for wording in self.wordings if code in wording.things), None)


AnyGame = Game[Any]

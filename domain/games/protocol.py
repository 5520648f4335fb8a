"""The protocol that a game or a feature fills in. Storage, audit, corrections and exports know them only by it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, Literal, TypeVar

from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.games.forms import Form
from rollbook.domain.games.own_words import OwnWords
from rollbook.domain.games.quiz import Quiz
from rollbook.domain.games.usage import Usage, usages_in
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import NoFields, Value
from rollbook.domain.language.reader import Reader
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.table.commands import Command, Setting
from rollbook.domain.table.results import Names, Outcome, Resolved
from rollbook.domain.table.rules import AnyRules, FeatureRules, Rules
from rollbook.domain.table.state import AnyTable, Character, G, Table

T = TypeVar("T")


class Badge(Value):
    """One of a row of short words, such as a tag or a place in the order of turns."""

    text: str
    now: bool = False
    down: bool = False


class Meter(Value):
    """Something to draw on a sheet: a row of boxes, a stack of tokens, some cards, or just words."""

    label: str
    shape: Literal["text", "boxes", "tokens", "cards", "clock", "counter", "hand", "tags", "down", "order", "turn"] = (
        "text"
    )
    """`cards` are poker cards, and a `hand` has cards with names."""
    text: str = ""
    filled: int = 0
    size: int = 0
    cards: tuple[str, ...] = ()
    badges: tuple[Badge, ...] = ()


class View(Value):
    """What a game shows of one character, or of the table."""

    fields: Value = NoFields()
    """Its own fields in `state`. `history` follows each of them."""
    meters: Sequence[Meter] = ()
    overview: str = ""
    """The few words that belong in the console's bar."""
    damage: int | None = None
    """Given by a game that counts damage its own way."""
    stats: Mapping[str, int] = {}
    """The stats that everyone has, set or not."""
    turn: int | None = None
    """Whose turn it is, in a view of the table."""


class TermWords(Value):
    name: str
    """What an explanation calls the term."""
    note: str
    """What follows its number in a result, if anything."""


class Offer(Value):
    """Something that a page can give a button to."""

    kind: Literal["check", "roll", "play", "gm", "versus", "points", "edge", "target"]
    """The first four are whole lines, of which `gm` is not for a seat. `versus` lacks another character's name.
    The rest go on the end of a `check`, in this order. A seat may add only `points` to a call.
    """
    label: str
    words: str
    note: str = ""
    """A stat's value, or a saved roll's dice."""


class Language(Value, Generic[G]):
    usages: Sequence[Usage] = ()
    verbs: Mapping[str, Callable[[Reader[G]], Command]] = {}
    """Readers for this game's commands, and for shared ones that it words its own way."""
    read_setting: Callable[[str, str], Setting | None] = lambda name, text: None
    completions: Callable[[Table[G], str], Iterable[str]] = lambda table, verb: ()
    """Its words that could follow a verb, its own or another."""
    offers: Callable[[Table[G], Character], Iterable[Offer]] = lambda table, character: ()
    """What this game lets a character do as the table stands."""
    own_words: OwnWords = OwnWords()
    forms: Callable[[Table[G], Character], Iterable[Form]] = lambda table, character: ()
    """What the GM can fill in for a character. Given the GM, its `sheet` is a newcomer's."""
    plain_value: Callable[[str], str] = lambda text: text
    """What was typed for a stat, as this game keeps it: `8` for `d8`, where a stat is the size of a die."""
    after_word: Callable[[Table[G], str, str], Iterable[str] | None] = lambda table, verb, word: None
    """All that can come next, where a feature's verb and the last word settle that."""


class Wording(Value, Generic[G]):
    """A game's words. The labels inside its facts are identifiers, which these put into words when they are shown."""

    tell: Callable[[Event, Names], str | None] = lambda event, names: None
    """A phrase for one of this game's facts. For a result, what to add after the outcome."""
    rules: Mapping[str, str] = {}
    """The translatable sentence for each rule's code, and under `critical` for what makes one."""
    things: Mapping[str, str] = {}
    """The translatable label for each of its own fields and details, and for each code that they can hold."""
    stats: Mapping[str, str] = {}
    """The translatable name of each stat that its rules read."""
    view: Callable[[Table[G], Character], View] = lambda table, character: View()
    """Given the GM, it shows the table as a whole."""
    label: Callable[[Resolved], str] = lambda result: result.label
    """What a roll was for."""
    asked: Callable[[str], str] = lambda label: label
    """The same, from a result's label alone."""
    term: Callable[[Term], TermWords | None] = lambda term: None
    """None leaves a term to the words that all games share."""
    arrange: Callable[[Sequence[Face]], Sequence[Face]] = lambda faces: faces
    """The order in which a side's faces are shown."""
    warnings: Callable[[Table[G], Command, Sequence[Event]], list[str]] = lambda table, command, events: []
    after_ruling: Callable[[Sequence[Event], Outcome, Names], list[str]] = lambda events, outcome, names: []
    """The lines that would follow from overturning a roll."""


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

    def odds_of(self, table: Table[G], command: Command, patience: Patience) -> Odds:
        shared = (each.odds(self.rules, table, command, patience) for each in self.features)
        if odds := self.odds(table, command, patience) or next(filter(None, shared), None):
            return odds
        raise Refusal(tr("Odds are for a check, an attack, a roll or a draw, as in: odds roll 2d6 vs 8"))

    @property
    def feature_wordings(self) -> list[Wording[Any]]:
        return [each.wording for each in self.features]

    def feature_views(self, table: Table[G], character: Character) -> list[View]:
        return [each.wording.view(table, character) for each in self.features]


AnyGame = Game[Any]

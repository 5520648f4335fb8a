"""The protocol that a game fills in. Storage, audit, corrections and exports know games only by it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from rollbook.domain.chance.chance import Chance
from rollbook.domain.commands import Command, Setting
from rollbook.domain.events import Event
from rollbook.domain.odds import Odds, Patience
from rollbook.domain.reader import Reader
from rollbook.domain.results import Names, Outcome
from rollbook.domain.table import Character, G, Table
from rollbook.domain.value import Json, Value


class HouseRule(Value):
    default: int | str
    words: tuple[str, ...] = ()
    takes_number: bool = False


class Meter(Value):
    """Something to draw on a sheet: a row of boxes, a stack of tokens, some cards, or just words."""

    label: str
    shape: Literal["text", "boxes", "tokens", "cards"] = "text"
    text: str = ""
    filled: int = 0
    size: int = 0
    cards: tuple[str, ...] = ()


class View(Value):
    """What a game shows of one character, or of the table."""

    fields: Json
    meters: Sequence[Meter] = ()
    glance: str = ""
    """The few words that belong in the console's bar."""


class Rules(Value, Generic[G]):
    blank: G
    house: Mapping[str, HouseRule]
    decide: Callable[[Table[G], Command, Chance], list[Event] | None]
    """None leaves the command to the rules that all games share."""
    evolve: Callable[[G, Event, int], G]
    """Applies a fact from the given entry. It never judges or rolls."""
    follow: Callable[[Table[G], Event], list[Event]] = lambda table, event: []
    """What follows in this game from a shared fact, once that is applied: chips for a newcomer, say."""
    fill_in: Callable[[Table[G], Character, Setting], list[Event] | None] = lambda table, who, setting: None
    """The facts for a sheet entry that is not a plain number. None leaves it a plain stat."""
    carry: Callable[[Table[G], Sequence[Character]], list[Event]] = lambda table, cast: []
    """The facts that rebuild, next evening, what this game keeps of these characters and the table."""
    open_roll: Callable[[G], int | None] = lambda game: None
    """The entry of the roll that can still be played on."""
    odds: Callable[[Table[G], Command, Patience], Odds | None] = lambda table, command, patience: None
    version: int = 1
    """The newest rules version. A rule fix raises it, and branches on `table.rules_version`."""


class Language(Value, Generic[G]):
    verbs: Mapping[str, Callable[[Reader[G]], Command]]
    """Readers for this game's commands, and for shared ones that it words its own way."""
    stats: Mapping[str, str]
    """Each spelling of the stats that the rules know, with its stored name."""
    settings: Sequence[str] = ()
    """Sheet entries that are not added to rolls."""
    read_setting: Callable[[str, str], Setting | None] = lambda name, text: None
    completions: Callable[[Table[G], str], Iterable[str]] = lambda table, verb: ()


class Wording(Value, Generic[G]):
    tell: Callable[[Event, Names], str | None]
    """A phrase for one of this game's facts. For a result, what to add after the outcome."""
    rules: Mapping[str, str]
    """The sentence for each rule's code, and under `critical` for what makes one."""
    view: Callable[[Table[G], Character], View]
    """Given the GM, it shows the table as a whole."""
    warnings: Callable[[Table[G], Command, Sequence[Event]], list[str]] = lambda table, command, events: []
    after_ruling: Callable[[Sequence[Event], Outcome, Names], list[str]] = lambda events, outcome, names: []
    """The lines that would follow from overturning a roll."""


class Game(Value, Generic[G]):
    name: str
    title: str
    commands: tuple[type[Command], ...]
    events: tuple[type[Event], ...]
    rules: Rules[G]
    language: Language[G]
    wording: Wording[G]


AnyGame = Game[Any]

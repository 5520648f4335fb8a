"""The protocol that a game fills in. Storage, audit, corrections and exports know games only by it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from rollbook.domain.event import Event
from rollbook.domain.language.reader import Reader
from rollbook.domain.table.commands import Command, Setting
from rollbook.domain.table.results import Names, Outcome
from rollbook.domain.table.rules import Rules
from rollbook.domain.table.state import Character, G, Table
from rollbook.domain.value import Json, Value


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

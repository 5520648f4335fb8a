"""The protocol that a game fills in. Storage, audit, corrections and exports know games only by it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal

from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.games.own_words import OwnWords
from rollbook.domain.games.quiz import Quiz
from rollbook.domain.games.usage import SHARED, Usage
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import NoFields, Value
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.table.commands import Command, Setting
from rollbook.domain.table.results import Names, Outcome, Resolved
from rollbook.domain.table.rules import Rules
from rollbook.domain.table.state import Character, G, Table

if TYPE_CHECKING:
    from rollbook.domain.games.forms import Form
    from rollbook.domain.language.reader import Reader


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
    verbs: "Mapping[str, Callable[[Reader[G]], Command]]" = {}
    """Readers for this game's commands, and for shared ones that it words its own way."""
    read_setting: Callable[[str, str], Setting | None] = lambda name, text: None
    completions: Callable[[Table[G], str], Iterable[str]] = lambda table, verb: ()
    offers: Callable[[Table[G], Character], Iterable[Offer]] = lambda table, character: ()
    """What this game lets a character do as the table stands."""
    own_words: OwnWords = OwnWords()
    forms: "Callable[[Table[G], Character], Iterable[Form]]" = lambda table, character: ()
    """What the GM can fill in for a character. Given the GM, its `sheet` is a newcomer's."""
    plain_value: Callable[[str], str] = lambda text: text
    """What was typed for a stat, as this game keeps it: `8` for `d8`, where a stat is the size of a die."""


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

    @property
    def title(self) -> str:
        return tr(self.rules.title)

    def stat_word(self, name: str) -> str:
        """What the game does not list is the players' own word, and stays as they typed it."""
        return tr(self.wording.stats[name]) if name in self.wording.stats else name

    def usage(self, verb: str) -> Usage | None:
        """How a command that writes an entry is typed in this game."""
        return next((usage for usage in self.language.usages if usage.verb == verb), None) or SHARED.get(verb)

    @property
    def usages(self) -> Mapping[str, Usage]:
        return {**SHARED, **{usage.verb: usage for usage in self.language.usages}}


AnyGame = Game[Any]

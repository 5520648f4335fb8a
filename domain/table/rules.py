"""What a game and each feature must offer, so that the table can be run by them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, Literal, Protocol

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.picking import Stock
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import suggestion
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command, Extras, Setting
from rollbook.domain.table.effects import NO_FIGHTS, Fights
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.results import CRITICAL, FUMBLE, OUTCOMES, Outcome, RollResolved
from rollbook.domain.table.state import AnyTable, Character, G, Table

RULES_VERSION = 3
"""The newest. docs/format.md says what each version changed."""
OFF = "off"


class HouseRule(Value):
    default: int | str | None
    """None for a rule that is not on record until it is set."""
    words: tuple[str, ...] = ()
    takes_number: bool = False
    check: Callable[[int | str], None] | None = None
    """Refuses a bad value, for a rule that takes more than its words."""
    since: int = 1


class EntryFacts(Protocol):
    """The facts of one entry so far, and the table as they leave it."""

    rules: "AnyRules"
    table: AnyTable
    facts: list[Event]
    chance: Chance

    def play(self, command: Command) -> None:
        """Add the facts of a command that is one step of this entry."""

    def fill_in(self, who: int, settings: Iterable[Setting]) -> None:
        """Write on a sheet."""

    def state(self, fact: Event) -> None:
        """Add a fact, and then all that follows from it, in the game and in each feature."""

    def apply(self, facts: Sequence[Event]) -> None:
        """Add facts from which nothing follows."""


Decide = Callable[[EntryFacts, Any, Chance], None]
Evolve = Callable[[AnyTable, Any], AnyTable]
Follow = Callable[[EntryFacts, AnyTable, Any], None]


class FeatureRules(Value):
    decide: Mapping[type[Command], Decide] = {}
    """For each of its commands, what refuses it or states its facts."""
    evolve: Mapping[type[Event], Evolve] = {}
    """For each of its events, what applies it."""
    follow: Mapping[type[Event], Follow] = {}
    """What follows from a fact of any kind, or of a kind derived from it. It is given the table before that fact."""
    for_seats: tuple[type[Command], ...] = ()
    """The commands that a seat may give uncalled, for the character in their `who`."""
    check_seat: Callable[["AnyRules", AnyTable, Command], None] = lambda rules, table, command: None
    """Refuses one of those that needs the GM's leave."""
    fill_in: Callable[[EntryFacts, Character, Setting], bool] = lambda facts, who, setting: False
    """States the facts for a sheet entry that is its own, and says whether it was."""
    erase: Callable[[EntryFacts, Character, str], bool] = lambda facts, who, name: False
    """The same, for taking one off."""
    carry: Callable[[AnyTable, Sequence[Character]], list[Event]] = lambda table, cast: []
    """The facts that rebuild, next evening, what it keeps of these characters and the table."""
    mend: Callable[[AnyTable, AnyTable], Iterable[Command]] = lambda was, now: ()
    """What turns its part of one table into that of another, and still makes sense once play has gone on."""
    cost: Callable[[int, str, int], Command] | None = None
    """The command by which someone pays an amount from a counter, if it keeps counters."""
    house: Mapping[str, HouseRule] = {}
    turn: Callable[[AnyTable], int | None] = lambda table: None
    """Whose turn it is, if it keeps an order of turns."""
    sharing_turn: Callable[[AnyTable, int], Iterable[int]] = lambda table, who: ()
    """Everyone who acts in someone's turn, if that is more than one."""
    result_tables: Callable[[AnyTable], Iterable[ResultTable]] = lambda table: ()
    stocks: Callable[[AnyTable, Sequence[Event]], Iterable[Stock]] = lambda table, facts: ()
    """What each picking of cards among an entry's facts could reach, if it keeps decks."""


class Features:
    """The rules of the features in one game, indexed by what they answer to."""

    def __init__(self, in_use: Sequence[FeatureRules] = (), replaced: Sequence[FeatureRules] = ()) -> None:
        """A game may state the facts of a feature that it has replaced, so those still apply."""
        self.in_use = in_use
        self.decide = {kind: decide for each in in_use for kind, decide in each.decide.items()}
        self.evolve = {kind: apply for each in (*in_use, *replaced) for kind, apply in each.evolve.items()}
        self.for_seats = tuple(kind for each in in_use for kind in each.for_seats)
        self.followers = cache(self._followers)

    def cost(self, who: int, counter: str, amount: int) -> Command:
        return next(each.cost(who, counter, amount) for each in self.in_use if each.cost)

    def _followers(self, kind: type[Event]) -> tuple[Follow, ...]:
        return tuple(follow for each in self.in_use for base, follow in each.follow.items() if issubclass(kind, base))


class Rules(Value, Generic[G]):
    title: str
    commands: tuple[type[Command], ...]
    events: tuple[type[Event], ...]
    """The game's own stored types. Tags are `game.verb`, and topics `game.thing.happened/1`."""
    blank: G
    house: Mapping[str, HouseRule]
    decide: Callable[[Table[G], Command, Chance], list[Event] | None]
    """None leaves the command to the rules that all games share."""
    evolve: Callable[[G, Event, int], G]
    """Applies a fact from the given entry. It never judges or rolls."""
    follow: Callable[[Table[G], Event], list[Event]] = lambda table, event: []
    """What follows in this game from a shared fact, once that is applied: chips for a newcomer, say."""
    fill_in: Callable[[Table[G], Character, Setting], list[Event] | None] = lambda table, who, setting: None
    """The facts for a sheet entry of the game's own. None leaves it a plain stat: a number, with no tag."""
    carry: Callable[[Table[G], Sequence[Character]], list[Event]] = lambda table, cast: []
    """The facts that rebuild, next evening, what this game keeps of these characters and the table."""
    written: Callable[[G, int], Mapping[str, str]] = lambda game, who: {}
    """Its `settings` on someone's sheet, as they would be typed."""
    copied: tuple[type[Personal], ...] = ()
    """The carried facts that someone added `like` another gets too."""
    opening: Callable[[EntryFacts], list[Event]] = lambda facts: []
    """The game's own facts for entry 1, which follow all that is carried over."""
    new_sheet: Callable[[Table[G], Sequence[Setting]], Sequence[Setting]] = lambda table, settings: settings
    """What a newcomer's sheet holds, given what was typed for it."""
    open_rolls: Callable[[G], Collection[int]] = lambda game: ()
    """The entries of the rolls that can still be played on."""
    together: Callable[[Table[G], Event, int], Event] = lambda table, fact, first: fact
    """A fact as it is among several rolls that one line made or asked for, given that line's first entry."""
    stats: Mapping[str, str] = {}
    """Each spelling of the stats that the rules know, with its stored name."""
    abilities: Sequence[str] = ()
    """Stats that are kept as modifiers, though stat blocks print them as scores: 19 for +4."""
    settings: Sequence[str] = ()
    """Sheet entries that are not added to rolls. One may depend on those before it."""
    replaces: frozenset[str] = frozenset()
    """The features that this game does its own way, by name."""
    tables: Callable[[G], Mapping[str, ResultTable]] = lambda game: {}
    """The result tables, by folded name, of a game that keeps its own."""
    turn: Callable[[G], int | None] = lambda game: None
    """Whose turn it is, in a game with its own order of turns."""
    has_fallen: Callable[[G, int], bool] = lambda game, who: False
    """In a game with its own wounds."""
    player_of: Callable[[Table[G], Command], int | None] = lambda table, command: None
    """Whose seat may give one of this game's commands without being called, if any may."""
    uncalled: Callable[[Table[G], Command], Command] = lambda table, command: command
    """A command as it is when a seat gives it without being called."""
    adds_own: Callable[[Command, Command, int, bool], bool] = lambda asked, answer, who, from_seat: False
    """Whether an answer is the command that was asked for, with no more added than this character may add."""
    fights: Fights = NO_FIGHTS
    save: Callable[[Table[G], Character, str, Extras], Any] | None = None
    """The `DiceRoll` for a save with a stat, in a game whose check is one."""
    check: Callable[[Table[G], Character, Sequence[str], Extras, Any], Any] | None = None
    """Likewise for a step that makes a check with these words, perhaps against a `Target`."""
    graded: Callable[[Any], Any] = lambda attack: attack
    """An attack's `DiceRoll`, as the game grades it."""
    grades: Mapping[str, Mapping[str, Outcome]] = {}
    """Each check's, best first. The usual check has no name."""
    push: Callable[[RollResolved], Collection[int]] | None = None
    """The faces that stay when a roll is pushed. It refuses one that cannot be."""
    own_rolls: Literal["", "dice", "cards"] = ""
    """For a game that makes its own rolls, so that an action has no attack or save, and a condition adds no dice.

    With `cards`, its checks take advantage, and its damage is not rolled with dice either.
    """
    blow: Callable[[int, int], Command] | None = None
    """The command that deals someone an amount, in a game with its own wounds."""
    version: int = RULES_VERSION
    """The newest rules version. A change of rule raises it, and branches on `table.rules_version`."""
    features: Features = Features()
    """The registry fills these in."""

    def whose_turn(self, table: Table[G]) -> int | None:
        turns = (self.turn(table.game), *(each.turn(table) for each in self.features.in_use))
        return next((who for who in turns if who is not None), None)

    def in_turn_of(self, table: Table[G], who: int) -> list[int]:
        return [other for each in self.features.in_use for other in each.sharing_turn(table, who)] or [who]

    def has_turn(self, table: Table[G], who: int) -> bool:
        return (turn := self.whose_turn(table)) is not None and who in self.in_turn_of(table, turn)

    def result_tables(self, table: Table[G]) -> list[ResultTable]:
        kept = [found for each in self.features.in_use for found in each.result_tables(table)]
        return [*kept, *self.tables(table.game).values()]


AnyRules = Rules[Any]


def check_newer_rules(table: AnyTable, since: int = 2) -> None:
    """For what a session under older rules cannot hold, since the Rollbook that made it must still open it."""
    if table.rules_version < since:
        raise Refusal(
            tr(
                "That needs newer rules than this session was started under. "
                "Type end, then start the next evening with: new --after SESSION"
            )
        )


def check_results(rules: AnyRules, words: Iterable[str]) -> None:
    """Each must be something that a roll can come to in this game."""
    grades = [name for each in rules.grades.values() for name in each]
    known = list(dict.fromkeys([*grades, *OUTCOMES, *(() if grades else (CRITICAL, FUMBLE))]))
    for word in words:
        if word not in known:
            raise Refusal(
                tr("{word} is not a grade in this game. {hint}", word=short(word), hint=suggestion(word, known))
            )


def needs_the_gm() -> Refusal:
    return Refusal(tr("That needs the GM's leave. Propose it, with propose before the line."))

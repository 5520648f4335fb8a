"""What a game or a feature shows of its facts and its state. Every front end and export is laid out from these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import NoFields, Value
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names, Resolved, RollResolved
from rollbook.domain.table.rules import Rules
from rollbook.domain.table.state import Character, G, Table

Cells = Mapping[str, str | int | None]
"""Part of a row in the CSV export, by column."""


class FactView(Value):
    """One fact, as it is shown. Most give only a phrase, a place in the story and a row."""

    fact: Event
    phrase: str = ""
    story: Literal["never", "with a reason", "always"] = "never"
    """When the abridged story tells its entry. If it does, it tells each fact but those that say `never`."""
    rows: Sequence[Cells] = ()
    """Each needs a `kind`. The entry's own cells, and `who` for a personal fact, are filled in."""
    prose: str = ""
    """For the story, if the phrase is too terse for it."""
    setting: str = ""
    """In place of a phrase, for what is typed as `name=value`. Those on one sheet share a sentence."""
    after: tuple[type[Event], ...] = ()
    afterword: str = ""
    """Just after one of those on the same character, it only adds this: Goblin takes 12, hp 0/7, down."""
    lists: Mapping[str, Sequence[object]] = {}
    """What it adds to lists in the entry's JSON."""
    pictured: tuple[str, tuple[str, ...]] | None = None
    """A name, and poker cards for a page to draw beside it."""
    fells: bool = False
    """Whether its character goes down."""
    left: Cells = {}
    """For the row of the entry's damage or healing of its character."""
    lasting: Cells = {}
    """For every row from its entry on."""
    leads: bool = False
    """Whether it opens its entry, which is then told in the order that it happened."""


class Badge(Value):
    """One of a row of short words."""

    text: str
    now: bool = False
    down: bool = False


Shape = Literal["boxes", "cards", "bar", "alert", "names", "badges", "text", "tokens", "dial", "order", "turn"]
"""`cards` are poker cards, and `names` are cards with words on them. An `alert` is one word beside the sheet's title.

The last three are pressing, and go above every sheet. A phone shows a seat's own meters in this order.
"""


class Meter(Value):
    """Something to draw on a sheet. A terminal shows its text."""

    label: str
    shape: Shape = "text"
    text: str = ""
    filled: int = 0
    size: int = 0
    cards: tuple[str, ...] = ()
    badges: tuple[Badge, ...] = ()
    lengthy: bool = False
    """Whether to leave it out of a sheet in brief."""


class View(Value):
    """What is shown of one character, or of the table."""

    fields: Value = NoFields()
    """Its own fields in `state`. `history` follows each of them."""
    meters: Sequence[Meter] = ()
    overview: str = ""
    """The few words that belong in the console's bar."""
    damage: int | None = None
    """Given by whatever counts damage its own way."""
    stats: Mapping[str, int] = {}
    """The stats that everyone has, set or not."""
    overview_last: bool = False
    """Whether the table's overview can go after the characters', where a narrow bar cuts it off."""
    closing: str = ""
    """The heading of the table's meters at the end of a story, if they belong there."""


class TermWords(Value):
    name: str
    """What an explanation calls the term."""
    note: str
    """What follows its number in a result, if anything."""


class Wording(Value, Generic[G]):
    """The labels inside facts are identifiers, which these put into words when they are shown."""

    facts: Mapping[type[Event], Callable[[Any, Names], FactView]] = {}
    """How each of a feature's facts is shown."""
    view: Callable[[Table[G], Character], View] = lambda table, character: View()
    """Given the GM, it shows the table as a whole."""
    touched: Callable[[Table[G], Table[G]], Iterable[int]] = lambda before, after: ()
    """Those whose view may differ between two tables, though no fact is about them."""
    rules: Mapping[str, str] = {}
    """The translatable sentence for each rule's code, and under `critical` for what makes one."""
    things: Mapping[str, str] = {}
    """The translatable label for each of its fields and details, each code that they can hold, and its house rules.

    A house rule goes under `name=value`, or under `name=` for any other value.
    """
    values: Mapping[str, Callable[[Any], str]] = {}
    """For a field that needs it, the words for a value that it holds, or that one of its parts does, in JSON."""
    label: Callable[[Resolved], str | None] = lambda result: None
    """What one of its own rolls was for, if not its label."""
    calls: Mapping[str, Callable[[Sequence[Event], Names], str | None]] = {}
    """By verb, what a call asks for, given the facts of a rehearsal. A sealed call has none."""
    warnings: Callable[[Rules[G], Table[G], Command, Sequence[Event]], Iterable[str]] = (
        lambda rules, table, command, facts: ()
    )
    """For the GM, about an entry just made. It is given the table before that entry."""

    # The rest are a game's alone.

    tell: Callable[[Event, Names], str | None] = lambda event, names: None
    """A phrase for one of its facts, which the story tells with a reason. For a result, what follows the outcome."""
    stats: Mapping[str, str] = {}
    """The translatable name of each stat that its rules read."""
    asked: Callable[[str], str] = lambda label: label
    """What a roll is for, from a result's label alone."""
    term: Callable[[Term], TermWords | None] = lambda term: None
    """None leaves a term to the words that all games share."""
    grade_rules: Callable[[RollResolved], Iterable[str]] = lambda result: ()
    """The conditions behind a roll's grade."""
    arrange: Callable[[Sequence[Face]], Sequence[Face]] = lambda faces: faces
    """The order in which a side's faces are shown."""

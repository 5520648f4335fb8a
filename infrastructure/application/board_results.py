"""What the GM's screen shows of a session."""

from collections.abc import Mapping

from rollbook.domain.games.forms import Blank, Choice, Form
from rollbook.domain.games.protocol import AnyGame, Meter, Offer
from rollbook.domain.kernel.value import Value
from rollbook.domain.language.tweaks import Piece
from rollbook.domain.table.results import Names
from rollbook.domain.views.calls import Call
from rollbook.domain.views.explanation import Section
from rollbook.domain.views.items import Item
from rollbook.domain.views.sheets import Sheet


class Focus(Value):
    """What the GM is looking at. Whatever is not in the session is passed over."""

    who: tuple[int, ...] = ()
    entry: int | None = None
    until: int | None = None
    """The last entry of the story that is shown, if not the latest."""
    after: int | None = None
    """The entry after which something forgotten is being put in."""


class Tile(Value):
    """A character among the others."""

    id: int
    name: str
    word: str
    """The name as it is typed."""
    npc: bool
    hidden: bool
    unseen: bool
    removed: bool
    seated: bool
    called: bool
    has_turn: bool
    meters: tuple[Meter, ...]
    overview: str
    damage: int
    """A running total, where nothing on the sheet counts it."""


class Shown(Value):
    item: Item
    secret: bool
    """Whether any of it is kept from the players."""
    by_choice: bool
    """Whether its line asked for that, as one that only rests on a hidden sheet does not."""


class OpenDispute(Value):
    entry: int
    """The one that is disputed."""
    text: str
    by: str
    why: str


class Chosen(Value):
    """One character or several, or else the GM, with what can be done for them."""

    tiles: tuple[Tile, ...]
    words: str
    """What names them on a line."""
    offers: tuple[Offer, ...]
    forms: tuple[Form, ...]
    sheet: Sheet | None
    blanks: tuple[Blank, ...]
    """The sheet's, to edit. The GM's are a newcomer's."""
    stats: tuple[Choice, ...]
    tags: tuple[Choice, ...]
    their_stats: tuple[Choice, ...]
    """The stats that others have, which could be a target."""
    blows: tuple[Choice, ...]
    """Others' saved rolls, which could be damage."""

    def offered(self, *kinds: str) -> list[Offer]:
        return [offer for offer in self.offers if offer.kind in kinds]

    def added_to(self, kind: str) -> list[Blank]:
        return [blank for form in self.forms if form.kind == kind for blank in form.blanks]


class Examined(Value):
    """One entry, with what can still be done about it."""

    shown: Shown
    sections: tuple[Section, ...]
    receipt: str
    subject: int
    """The roll or line that it is about, which may be itself."""
    disputes: tuple[OpenDispute, ...]
    pieces: tuple[Piece, ...]
    """Its line as it now stands. Empty if it cannot be amended."""
    is_roll: bool
    can_be_partial: bool
    is_play: bool
    can_undo: bool
    can_reveal: bool


class Board(Value):
    heading: str
    game: AnyGame
    names: Names
    last: int
    receipt: str
    ended: bool
    scene: str
    title: str
    rules: Mapping[str, str]
    """Every house rule of the game, with nothing for one that is not set."""
    rule_words: Mapping[str, tuple[str, ...]]
    rules_version: int
    hides_monsters: bool
    fallen: tuple[str, ...]
    """Those with a hidden sheet who are down or removed."""
    has_secrets: bool
    rolls_initiative: bool
    """Whether `initiative` needs no dice to be named."""
    tiles: tuple[Tile, ...]
    table: Sheet
    clocks: tuple[Choice, ...]
    decks: tuple[Choice, ...]
    tables: tuple[Choice, ...]
    calls: tuple[Call, ...]
    disputes: tuple[OpenDispute, ...]
    story: tuple[Shown, ...]
    """Newest first."""
    undoes: str
    """What a bare `undo` would take back, if anything."""
    undo_to: int | None
    """The entry before the last line, if that line made several."""
    can_redo: bool
    chosen: Chosen
    examined: Examined | None
    warnings: tuple[str, ...]

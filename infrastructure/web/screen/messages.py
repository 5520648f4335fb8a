"""What the screen's page sends, and what it is answered."""

from typing import Annotated, Literal

from msgspec import Meta

from rollbook.domain.kernel.value import Value
from rollbook.domain.language.forms import Filled
from rollbook.infrastructure.application.board import Focus

Panel = Literal[
    "table", "who", "add", "entry", "players", "end", "downloads", "report", "evenings", "library", "search"
]
Way = Literal["roll", "ask", "real"]
Number = Annotated[int, Meta(ge=1, le=10**12)]


class View(Value):
    """All that a page remembers. It is the query of its address, so that a reload keeps it."""

    panel: Panel = "table"
    who: tuple[int, ...] = ()
    entry: Number | None = None
    evening: str = ""
    """The one that `entry` is of, if not the one on the screen."""
    q: Annotated[str, Meta(max_length=200)] = ""
    """What is sought, in the campaign or in the library."""
    until: Number | None = None
    way: Way = "roll"
    after: Number | None = None
    """The entry after which the GM is putting in something forgotten."""
    hidden: bool = False
    secret: bool = False
    """Whether the Secret switch is on."""
    lang: str = ""
    stamp: str | None = None
    """That of what the page shows, if it is to be sent nothing until there is news."""

    @property
    def focus(self) -> Focus:
        who, entry = (
            self.who if self.panel == "who" else (),
            self.entry if self.panel == "entry" and not self.evening else None,
        )
        seat = self.who[0] if self.who and self.panel == "players" else None
        return Focus(until=self.until) if self.hidden else Focus(who, entry, self.until, self.after, seat)


class Upload(Value):
    name: str
    content: bytes


class Order(Value):
    """A line to run, or the start of one and the blanks that finish it."""

    id: Annotated[str, Meta(min_length=8, max_length=64)]
    line: str
    session: str = ""
    seen: int = 0
    """The session that the page shows, and its last entry there."""
    blanks: tuple[Filled, ...] = ()
    way: Way | Literal["odds"] = "roll"
    by: str = ""
    """Whose phone is asked to roll."""
    after: Number | None = None
    """Where the line goes, if it is a line of play that was forgotten."""
    secret: bool = False
    """Whether the Secret switch was on when it was given."""
    pressed: bool = False
    """Whether a button gave it, so that advice is to be a button too."""
    face: str = ""
    new_side: bool = False
    agreed: int | None = None
    """The `last` of the question that the GM has said yes to."""
    uploads: tuple[Upload, ...] = ()


class Answer(Value):
    kind: Literal["done", "shown", "refused", "faces", "question", "restate"]
    line: str
    """As it was run. For a question, the line to send if the answer is yes."""
    html: str = ""
    last: int = 0
    new_side: bool = False
    entry: int | None = None
    """One that the page should open."""
    discreet: bool = False
    """Whether the line holds a secret, and so stays out of the history."""

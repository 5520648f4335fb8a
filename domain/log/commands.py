"""The commands that are about the log itself, and not about the table."""

from typing import TYPE_CHECKING, Literal, Self

from rollbook.domain.chance.faces import SeedName
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import Command, NewerCommand
from rollbook.domain.table.results import SEALED

Verdict = Literal["stands", "success", "partial", "failure", "sealed"]


class Parent(Value):
    """The evening before, and its hash at `end`."""

    session: str
    entry: int
    link: str


class Salted(Command):
    """A command that begins series of keys. They follow from its `salt`, so nobody but the GM may ever learn that."""

    if TYPE_CHECKING:

        @property
        def salt(self) -> str: ...

    @property
    def is_private(self) -> bool:
        return bool(self.salt)

    def public(self) -> Self:
        return replace(self, salt="")


class Start(Salted, tag="new"):
    name: str
    system: str
    rules_version: int
    rules: dict[str, int | str]
    commitments: dict[SeedName, str]
    guessable: bool = False
    parent: Parent | None = None
    salt: str = ""


class End(Command, tag="end"):
    pass


class Cut(Command, tag="cut"):
    who: int
    word: str


class Undo(Command, tag="undo"):
    entry: int | None = None
    to: int | None = None


class Redo(Command, tag="redo"):
    pass


class About(Command):
    """A command about an earlier entry. It is sealed if that entry is."""

    entry: int


class Dispute(About, tag="dispute"):
    by: int | None = None


class Ruling(About, tag="ruling"):
    verdict: Verdict
    place: int | None = None
    """Which of an action's further rolls it is on."""
    grade: str = ""

    @property
    def since(self) -> int:
        return 3 if self.place is not None or self.grade else 2 if self.verdict == "partial" else 1

    @property
    def is_sealed(self) -> bool:
        return self.verdict == SEALED


class Reveal(Command, tag="reveal"):
    entry: int | None = None
    who: tuple[int, ...] = ()
    """Whose hidden sheets. With neither, it reveals all."""
    but: tuple[int, ...] = ()
    """The secrets that are left out of all, since they would give away a sheet that stays hidden."""

    @property
    def since(self) -> int:
        return 3 if self.but else 2 if self.who else 1

    @property
    def is_all(self) -> bool:
        return self.entry is None and not self.who


class TakeSeat(Salted, NewerCommand, tag="seat"):
    who: int
    holder: str
    """The hash of the seat's secret."""
    salt: str


class Unseat(Command, tag="unseat"):
    who: tuple[int, ...]
    moving: bool = False
    """Whether the next entry gives the seat back, on another device."""

    @property
    def since(self) -> int:
        return 3 if self.moving else 2


class Propose(Command, tag="propose"):
    line: str
    """It is read again if it is accepted, as though the GM had typed it."""

    @property
    def since(self) -> int:
        return 3


class Decline(Command, tag="decline"):
    @property
    def since(self) -> int:
        return 3


class RenewKeys(Salted, NewerCommand, tag="keys"):
    """A new series for every seat, where another copy of the log may have used the next keys."""

    salt: str


class RenewChance(Command, tag="restore"):
    """For a book that was put back, whose next faces, and perhaps whose seed, players have seen.

    Its word is stirred in as a cut's is, and stays sealed until the end. A session under any rules may hold it.
    """

    word: str = ""

    @property
    def hides(self) -> bool:
        return True

    @property
    def is_sealed(self) -> bool:
        return not self.word

    def without_hidden(self) -> Self:
        return replace(self, word="")


class SecretLine(Command, tag="secret"):
    """All that players see of a `--secret` line: whether it drew faces, and how."""

    generated: bool = False
    entered: bool = False
    imported: bool = False

    @property
    def is_sealed(self) -> bool:
        return True


class SealedLine(NewerCommand, tag="screened"):
    """All that players see of a line that rests on a hidden sheet: the word that it was typed with."""

    word: str

    @property
    def verb(self) -> str:
        return self.word

    @property
    def is_sealed(self) -> bool:
        return True


LOG_COMMANDS = (
    Start,
    End,
    Cut,
    Undo,
    Redo,
    Dispute,
    Ruling,
    Reveal,
    TakeSeat,
    Unseat,
    Propose,
    Decline,
    RenewKeys,
    RenewChance,
    SecretLine,
    SealedLine,
)

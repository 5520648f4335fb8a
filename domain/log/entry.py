"""An entry: one line that the GM typed, and the facts that came of it."""

from itertools import takewhile
from typing import Generic, Literal, Self

from typing_extensions import TypeVar

from rollbook.domain.chance.chance import Typed
from rollbook.domain.chance.faces import DiceRolled, Drawn, Source
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import About, Salted, SecretLine
from rollbook.domain.log.events import EntryMended, FacesAdded, RollSpoiled
from rollbook.domain.table.commands import Command, NewerCommand
from rollbook.domain.table.results import Outcome
from rollbook.domain.table.state import GM

Facts = tuple[Event, ...]
Secrecy = Literal["secret", "hidden"]
"""A whole `--secret` line, or a part of an open one: a hidden modifier, or what rests on a hidden sheet."""


C = TypeVar("C", bound=Command, default=Command, covariant=True)
"""The commands that a statement may hold. A decoder spells them out, from a registry."""


class Request(Value):
    """What a seat sent. It is public even where the entry is sealed, so that the seat can check it."""

    id: str
    line: str = ""
    receipt: str = ""
    """The last that the seat had seen."""
    bits: str = ""
    commitment: str = ""
    plan: str = ""
    """These three are for joint dice. The plan stands for the command and the dice that the seat agreed to."""


class Tie(Value):
    """The roll that a line follows from, and the outcome that it had. The line counts only while that holds."""

    entry: int
    outcome: Outcome | None = None


class Repeat(Value):
    """What makes a line the re-roll of an earlier one. It is played in that one's place, with the same command."""

    entry: int
    who: int = GM
    """Whose dice they are, and so who pays."""
    side: int = 0
    places: tuple[int, ...] = ()
    """Of the dice that are picked up, if not all."""
    counter: str = ""
    cost: int = 0
    push: bool = False

    @property
    def verb(self) -> str:
        return "push" if self.push else "reroll"


class Statement(Value, Generic[C]):
    """A line, understood."""

    command: C
    line: str = ""
    faces: Typed = ()
    why: str = ""
    secret: bool = False
    on: int | None = None
    rejudge: bool = False
    after: int | None = None
    """The entry after which a forgotten line was played."""
    batch: int | None = None
    """Where one typed line made several entries, the first of them."""
    actor: int = GM
    """The character whose seat gave it."""
    request: Request | None = None
    call: int | None = None
    """The entry of the call that it answers."""
    tie: Tie | None = None
    draw: bool = False
    """Whether a correction other than `amend` rolls the dice that it leaves other entries in need of."""
    repeat: Repeat | None = None
    proposal: int | None = None
    """The entry of the proposal that it accepts or declines."""

    @property
    def secrecy(self) -> Secrecy | None:
        return "secret" if self.secret else "hidden" if self.command.hides else None

    def public(self) -> Self:
        """Less what is private in its command, and the typed line that says the same."""
        if not self.command.is_private:
            return self
        return replace(self, command=self.command.public(), line=self.line if isinstance(self.command, Salted) else "")


class Amend(About, Generic[C], tag="amend"):
    said: Statement[C]
    draw: bool = False
    """Whether the faces that the new line lacks are generated."""

    @property
    def since(self) -> int:
        return 2 if self.draw else 1

    @property
    def is_sealed(self) -> bool:
        return self.said.command.is_sealed

    @property
    def is_private(self) -> bool:
        return self.said.command.is_private

    def public(self) -> Self:
        return replace(self, said=self.said.public())


class Ask(NewerCommand, Generic[C], tag="ask"):
    """A call: a roll that is put on record before it is made."""

    command: C
    by: int
    """Whose seat is to roll."""
    line: str = ""

    @property
    def hides(self) -> bool:
        return self.command.hides

    @property
    def is_sealed(self) -> bool:
        return self.command.is_sealed

    def without_hidden(self) -> Self:
        return replace(self, command=self.command.without_hidden(), line="")

    @property
    def is_private(self) -> bool:
        return self.command.is_private

    def public(self) -> Self:
        return replace(self, command=self.command.public(), line="") if self.is_private else self


class Mend(Command, Generic[C], tag="mend"):
    """A correction of an evening that has ended. It is a line of play in a later one, and leaves that one as it is."""

    session: str
    name: str
    entry: int
    steps: tuple[C, ...] = ()
    """What makes the difference, on tonight's sheets."""
    said: Statement[C] | None = None
    """The restated line, or else an `undo` or a `ruling`."""
    private: bool = False
    """Whether that tells of a secret, which this evening cannot reveal."""

    @property
    def verb(self) -> str:
        return "amend"

    @property
    def since(self) -> int:
        return 3

    @property
    def is_private(self) -> bool:
        return self.private

    def public(self) -> Self:
        return replace(self, said=None) if self.private else self


class Secret(Value):
    salt: str
    contents: str


class SheetSeal(Value):
    """The seal on what one part of an entry wrote on one hidden sheet."""

    who: int
    digest: str = ""
    secret: Secret | None = None


class Seal(Value):
    secrecy: Secrecy
    digest: str = ""
    secret: Secret | None = None
    """None in a copy that may not see inside."""
    sheets: tuple[int, ...] = ()
    """The hidden sheets that the part rests on. It opens when they have all been revealed, and no other way."""
    written: tuple[SheetSeal, ...] = ()
    """Each of these opens with its own sheet, so that one sheet can be checked while the others stay hidden."""

    def closed(self) -> "Seal":
        return replace(self, secret=None, written=tuple(replace(each, secret=None) for each in self.written))


class Restatement(Value):
    """The facts that a correction puts in place of an earlier entry's."""

    entry: int
    facts: Facts
    seal: Seal | None = None


class Entry(Value):
    number: int
    said: Statement
    facts: Facts
    seal: Seal | None = None
    restated: tuple[Restatement, ...] = ()
    at: str = ""
    """By the GM's clock, with its offset from UTC. Never proof of order."""
    link: bytes = b""
    private: bool = False
    """Whether the whole of its line is under a seal of its own, which no reveal opens. The rest has the public line."""

    @property
    def subject(self) -> int:
        command = self.said.command
        return command.entry if isinstance(command, About) else self.number

    @property
    def own_facts(self) -> Facts:
        """Less the faces that it adds to other entries."""
        if self.said.draw or type(self.said.command) is Amend:
            return tuple(takewhile(lambda fact: type(fact) is not FacesAdded, self.facts))
        return self.facts

    @property
    def faces_added(self) -> dict[int, list[Drawn]]:
        """By the entry that they are for."""
        found: dict[int, list[Drawn]] = {}
        draws: list[Drawn] = []
        for fact in self.facts[len(self.own_facts) :]:
            if isinstance(fact, FacesAdded):
                draws = found.setdefault(fact.entry, [])
            elif isinstance(fact, Drawn):
                draws.append(fact)
        return found

    @property
    def amended_facts(self) -> Facts:
        """What an amendment puts in place of its subject's facts."""
        return next(part.facts for part in self.restated if part.entry == self.subject)

    @property
    def source(self) -> Source | None:
        """Where its faces came from, if it drew any: "entered" if any side's were, else "joint" if any were.

        Players know this of a secret.
        """
        command = self.said.command
        if type(command) is SecretLine:
            if command.imported:
                return "imported"
            return "entered" if command.entered else "generated" if command.generated else None
        source = None
        for fact in self.facts:
            if isinstance(fact, Drawn) and source != "entered" and (source is None or fact.source != "generated"):
                source = fact.source
        return source

    @property
    def is_sealed(self) -> bool:
        """Whether this copy has only the public form of its own line."""
        return self.seal is not None and self.seal.secret is None

    @property
    def has_closed_seal(self) -> bool:
        """Whether any part of it is sealed from this copy, those that restate other entries included."""
        return bool(self.seal or self.restated) and any(seal.secret is None for _, seal in self.seals)

    @property
    def seals(self) -> list[tuple[int, Seal]]:
        """Each seal here, with the secret entry that it is about."""
        own = [(self.subject, self.seal)] if self.seal else []
        return own + [(part.entry, part.seal) for part in self.restated if part.seal]


def draws_in(facts: Facts) -> list[Drawn]:
    return [fact for fact in facts if isinstance(fact, Drawn)]


def is_spoiled(entry: Entry) -> bool:
    return any(type(fact) is RollSpoiled for fact in entry.facts)


def has_no_dice(drawn: Drawn) -> bool:
    """Whether its dice are left out, since a hidden sheet gives them."""
    return isinstance(drawn, DiceRolled) and not drawn.dice


def mend_in(entry: Entry) -> EntryMended | None:
    return entry.facts[0] if entry.facts and type(entry.facts[0]) is EntryMended else None

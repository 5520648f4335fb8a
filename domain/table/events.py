"""The facts that every game can record."""

from rollbook.domain.chance.tally import Term
from rollbook.domain.kernel.event import Detail, Event, OnSheet, Personal, Whom


class RuleSet(Event):
    topic = "rule.set/1"
    name: str
    value: int | str


class CharacterAdded(Personal):
    topic = "character.added/1"
    name: str
    npc: bool = False


class CharacterSeated(Personal):
    """The sheet is complete, so chips and help points can be dealt."""

    topic = "character.seated/1"


class CharacterRenamed(Personal):
    topic = "character.renamed/1"
    old: str
    name: str


class CharacterRemoved(Personal):
    topic = "character.removed/1"


class CharacterReturned(Personal):
    topic = "character.returned/1"


DIE = "die"
"""The tag of a stat that was typed as a die, as in `fighting=d8`. In an expression it stands for that die."""


class SheetEntry(OnSheet):
    """Something is written on a sheet under a name, which nothing else there has."""

    name: str


class StatSet(SheetEntry):
    topic = "stat.set/1"
    value: int | str
    tag: str = ""

    @property
    def as_typed(self) -> str:
        if self.tag == DIE:
            return f"{self.name}=d{self.value}"
        return f"{self.name}={self.value}" + (f":{self.tag}" if self.tag else "")


class StatUnset(OnSheet):
    topic = "stat.unset/1"
    since = 2
    name: str


class DamageMarked(Personal):
    topic = "damage.marked/1"
    amount: int

    @property
    def working(self) -> tuple[Term, ...]:
        """How the amount came about, where it was not simply given."""
        return ()

    @property
    def fells(self) -> bool:
        """For a game that counts wounds its own way, and so has no event for going down."""
        return False


class DamageHealed(Personal):
    topic = "damage.healed/1"
    amount: int


class WentDown(Personal):
    topic = "health.went-down/1"
    since = 2

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("down", Whom([self.who])),)


class GotUp(Personal):
    topic = "health.got-up/1"
    since = 2


class AmountDealt(Personal):
    """Whose doing the damage or healing is, where no roll says so."""

    topic = "amount.dealt/1"
    since = 3


class CameToNothing(Event):
    """All that is left of a line whose cause a correction has taken away."""

    topic = "line.lapsed/1"
    since = 3

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("lapsed", True),)


class NoteTaken(Event):
    topic = "note.taken/1"
    text: str


class SceneOpened(Event):
    topic = "scene.opened/1"
    title: str


class SessionEnded(Event):
    topic = "session.ended/1"


EVENTS = (
    RuleSet,
    CharacterAdded,
    CharacterSeated,
    CharacterRenamed,
    CharacterRemoved,
    CharacterReturned,
    StatSet,
    StatUnset,
    DamageMarked,
    DamageHealed,
    AmountDealt,
    CameToNothing,
    NoteTaken,
    SceneOpened,
    SessionEnded,
)

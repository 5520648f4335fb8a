"""Recording another tool's rolls and talk, as given."""

import re

from msgspec.structs import replace

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.faces import DiceRolled, faces_of
from rollbook.domain.chance.tally import Face, Tally
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import LARGEST_NUMBER
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command
from rollbook.domain.table.events import NoteTaken
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.table.validity import check_free_text

MOST_FACES = 10_000
LONGEST_LABEL = 2000
_DECIMAL = r"-?[0-9]{1,15}(?:\.[0-9]{1,20})?"


class Foreign(Command):
    @property
    def since(self) -> int:
        return 3

    @property
    def is_imported(self) -> bool:
        return True


class BeginImport(Foreign, tag="import"):
    tool: str


class Said(Foreign):
    message: str
    """Tells its message from any other, so that a longer copy of the log adds only what is new."""
    who: int


class ImportTalk(Said, tag="imported.note"):
    text: str


class ImportRoll(Said, tag="imported.roll"):
    formula: str
    total: str
    faces: tuple[Face, ...] = ()
    """A die of 0 is one whose size the log does not give."""
    caption: str = ""


class ImportBegun(Event):
    topic = "import.begun/1"
    since = 3

    tool: str


class Spoke(Personal):
    topic = "character.spoke/1"
    since = 3


class ImportedDetails(Value):
    formula: str
    caption: str = ""


class RollImported(Resolved, kw_only=True):
    topic = "roll.imported/1"
    since = 3

    caption: str = ""

    def details(self, names: Names) -> Value:
        return ImportedDetails(self.label, self.caption)


def is_fair(face: Face) -> bool:
    """Whether it is a face of its die. A sum of explosions is not, and so says nothing of luck."""
    return face.die != "card" and face.value in faces_of(face.die)


def check_roll(command: ImportRoll) -> None:
    check_printable(command.formula, command.caption)
    is_plain = all(
        isinstance(each.value, int)
        and abs(each.value) <= LARGEST_NUMBER
        and each.mark in ("", "dropped", "exploded")
        and (0 <= each.die <= LARGEST_NUMBER if isinstance(each.die, int) else is_fair(each))
        for each in command.faces
    )
    is_short = len(command.faces) <= MOST_FACES and len(command.formula + command.caption) <= LONGEST_LABEL
    if not (is_plain and is_short and re.fullmatch(_DECIMAL, command.total)):
        raise Refusal(tr("That imported roll has a face or a total that cannot be kept."))


def _begin(facts: EntryFacts, command: BeginImport, chance: Chance) -> None:
    check_label(command.tool)
    if facts.table.entry != 2:
        raise _not_imported()
    facts.state(ImportBegun(command.tool))


def _talk(facts: EntryFacts, command: ImportTalk, chance: Chance) -> None:
    _check_speaker(facts.table, command)
    check_free_text(command.text)
    if command.who == GM:
        facts.state(NoteTaken(command.text))
    else:
        facts.state(Spoke(command.who))
        facts.state(NoteTaken(f"{facts.table.cast[command.who].name}: {command.text}"))


def _roll(facts: EntryFacts, command: ImportRoll, chance: Chance) -> None:
    _check_speaker(facts.table, command)
    check_roll(command)
    fair = [(each.die, int(each.value)) for each in command.faces if each.die != "card" and is_fair(each)]
    dice, faces = tuple(die for die, _ in fair), tuple(face for _, face in fair)
    facts.state(DiceRolled(command.who, side=0, source="imported", dice=dice, faces=faces))
    total = None if "." in command.total else int(command.total)
    side = Tally(command.who, "imported", command.faces, (), total, fraction=command.total if total is None else "")
    facts.state(
        RollImported(roll=facts.table.entry, label=command.formula, side=side, rule="imported", caption=command.caption)
    )


def _check_speaker(table: AnyTable, command: Said) -> None:
    if not table.origin:
        raise _not_imported()
    check_printable(command.message)
    if command.who != GM:
        table.character(command.who)


def _not_imported() -> Refusal:
    return Refusal(tr("Only an evening that begins as an import can hold another tool's rolls."))


RULES = FeatureRules(
    decide={BeginImport: _begin, ImportTalk: _talk, ImportRoll: _roll},
    evolve={
        ImportBegun: lambda table, event: replace(table, origin=event.tool),
        Spoke: lambda table, event: table,
        RollImported: lambda table, event: table,
    },
)

"""A game that only the tests know. A dare keeps the higher of two d20, and one that reaches 15 wins a feather.

Under rules version 1 it took 18.
"""

from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.features import FEATURES
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.event import Detail, Personal, Whom
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.protocol.game import Game, Language
from rollbook.domain.protocol.wording import Meter, View, Wording
from rollbook.domain.registry import Registry
from rollbook.domain.resolution.grades import judge
from rollbook.domain.resolution.modifiers import ReadySide, terms_of
from rollbook.domain.resolution.pipeline import Attempt, Throw, resolve
from rollbook.domain.resolution.targets import Target
from rollbook.domain.syntax.usage import Usage
from rollbook.domain.table.commands import Command, Side
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.rules import Rules
from rollbook.domain.table.state import GM

FEATHER_FROM = {1: 18, 2: 15}


class Dare(Command, tag="feathers.dare"):
    side: Side
    secret: bool = False


class FeatherWon(Personal):
    topic = "feathers.feather.won/1"

    def noticed(self):
        return (Detail("feather", Whom([self.who])),)


class DareResolved(Resolved):
    topic = "feathers.dare.resolved/1"


class Fields(Value):
    feathers: int


class Daring(Attempt):
    def throw(self, side, new_draw):
        draw = new_draw()
        rolled = [draw.die(20), draw.die(20)]
        kept = rolled.index(max(rolled))
        faces = tuple(Face(20, face, "kept" if at == kept else "") for at, face in enumerate(rolled))
        return Throw((draw.rolled(),), side.tally(draw.source, faces, Term("faces", rolled[kept], "kept die")))

    def grade(self, throw, against):
        return self.result(DareResolved, judge(throw.tally, self.target), throw.tally)

    def effects(self, result):
        who = self.side.roller
        return [result, FeatherWon(who.id)] if result.outcome == "success" and who.is_player else [result]


def decide(table, command, chance):
    if not isinstance(command, Dare):
        return None
    who = table.present(command.side.who)
    side, target = ReadySide(who, terms_of(who, command.side, {})), Target(FEATHER_FROM[table.rules_version])
    return resolve(Daring(table=table, label="dare", side=side, target=target), chance)


def evolve(feathers, event, entry):
    return (*feathers, event.who) if isinstance(event, FeatherWon) else feathers


def read_dare(reader):
    reader.faces()
    return Dare(reader.side(reader.who())[0], reader.line.secret)


def tell(event, names):
    return f"{names[event.who]} wins a feather" if isinstance(event, FeatherWon) else None


def view(table, character):
    held = table.game.count(character.id)
    return View() if character.id == GM else View(Fields(held), [Meter("feathers", "tokens", filled=held, size=held)])


DARE = Usage(
    "dare SIDE [= FACES] [--secret]",
    "Keep the higher of two d20.",
    "dare Ana nerve",
    options=("--secret",),
    faces=True,
    takes="sides",
)
FEATHERS = Game(
    name="feathers",
    rules=Rules(
        title="Feathers",
        commands=(Dare,),
        events=(DareResolved, FeatherWon),
        blank=(),
        house={},
        decide=decide,
        evolve=evolve,
        carry=lambda table, cast: [FeatherWon(who) for who in table.game],
        version=2,
    ),
    language=Language([DARE], {"dare": read_dare}),
    wording=Wording(tell=tell, view=view),
)


def with_feathers(**rules):
    """The shipped games and this one, with any of its `Rules` replaced."""
    return Registry([*shipped_games(), replace(FEATHERS, rules=replace(FEATHERS.rules, **rules))], features=FEATURES)

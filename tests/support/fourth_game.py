"""A game that only the tests know. A dare keeps the higher of two d20, and one that reaches 15 wins a feather.

Under rules version 1 it took 18.
"""

from rollbook.domain.chance.tally import Face, Tally, Term, total_of
from rollbook.domain.features import FEATURES
from rollbook.domain.games.protocol import Game, Language
from rollbook.domain.games.registry import Registry
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.usage import Usage
from rollbook.domain.games.wording import Meter, View, Wording
from rollbook.domain.kernel.event import Detail, Personal, Whom
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import Command, Side
from rollbook.domain.table.results import Resolved, modifier_terms, reach, stat_term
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


def decide(table, command, chance):
    if not isinstance(command, Dare):
        return None
    who = table.present(command.side.who)
    draw = chance.draw(0, who)
    rolled = [draw.die(20), draw.die(20)]
    kept = rolled.index(max(rolled))
    faces = tuple(Face(20, face, "kept" if at == kept else "") for at, face in enumerate(rolled))
    terms = (Term("faces", rolled[kept], "kept die"), *(stat_term(who, key, {}) for key in command.side.stats))
    terms += tuple(modifier_terms(command.side))
    target = FEATHER_FROM[table.rules_version]
    outcome, rule = reach(total_of(terms), target)
    side = Tally(who.id, draw.source, faces, terms, total_of(terms))
    facts = [
        draw.rolled(),
        DareResolved(roll=table.entry, label="dare", side=side, rule=rule, target=target, outcome=outcome),
    ]
    return [*facts, FeatherWon(who.id)] if outcome == "success" and who.is_player else facts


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

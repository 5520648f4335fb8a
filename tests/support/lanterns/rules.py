from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.commands import Command
from rollbook.domain.table.events import SceneOpened
from rollbook.domain.table.rules import FeatureRules
from rollbook.domain.table.state import FeatureState

FULL = 3
OIL = FeatureState("lanterns", 0)


class Light(Command, tag="lantern"):
    who: int


class OilSet(Personal):
    topic = "lantern.oil-set/1"
    oil: int


def _light(facts, command, chance):
    if OIL.of(facts.table.sheet(command.who)) == FULL:
        raise Refusal("That lantern is full.")
    facts.state(OilSet(command.who, FULL))


def _burn(facts, before, scene):
    for each in filter(OIL.of, before.cast.values()):
        facts.state(OilSet(each.id, OIL.of(each) - 1))


RULES = FeatureRules(
    decide={Light: _light},
    evolve={OilSet: lambda table, fact: table.with_character(OIL.on(table.cast[fact.who], fact.oil))},
    follow={SceneOpened: _burn},
    for_seats=(Light,),
    carry=lambda table, cast: [OilSet(each.id, OIL.of(each)) for each in filter(OIL.of, cast)],
)

from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import FactView, Meter, View, Wording
from rollbook.domain.table.state import GM
from support.lanterns.rules import FULL, OIL, OilSet


class Fields(Value):
    oil: int


def _told(fact, names):
    phrase = f"{names[fact.who]}'s lantern has {fact.oil} oil"
    return FactView(fact, phrase, "always", [{"kind": "lantern", "value": fact.oil, "maximum": FULL}])


def _view(table, character):
    if character.id == GM:
        return View()
    oil = OIL.of(character)
    meters = [Meter("lantern", "bar", f"{oil}/{FULL}", oil, FULL)] if oil else []
    return View(Fields(oil), meters, f"oil {oil}" if oil else "")


WORDING = Wording(facts={OilSet: _told}, view=_view)

from rollbook.domain.protocol.buttons import Buttons, Offer
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM
from support.lanterns.rules import FULL, OIL


def _offers(table, character):
    if character.id != GM and OIL.of(character) < FULL:
        yield Offer("play", "Fill the lantern", f"lantern {quote(character.name)}")


BUTTONS = Buttons(_offers)

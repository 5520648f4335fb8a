"""A button for each saved roll."""

from collections.abc import Iterator
from typing import Any

from rollbook.domain.kernel.text import in_words
from rollbook.domain.protocol.buttons import Buttons, Offer
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.views.notation import dice_text


def _offers(table: AnyTable, character: Character) -> Iterator[Offer]:
    for each in character.rolls.values():
        yield Offer(
            "roll", each.name, f"roll {quote(character.name)} {quote(each.name)}", in_words(dice_text(each.expression))
        )


BUTTONS: Buttons[Any] = Buttons(_offers)

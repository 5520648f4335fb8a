"""What d20 games do with their die: advantage, and natural criticals and fumbles."""

import re
from functools import lru_cache

from rollbook.domain.chance.tally import Tally
from rollbook.domain.dice.expression import Sum, dice_in
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Edge
from rollbook.domain.table.state import AnyTable

D20 = 20


class Natural(Value):
    critical_from: int
    fumble_to: int

    def flags(self, tally: Tally) -> tuple[bool, bool]:
        """Whether the first kept d20 is a critical, and whether it is a fumble."""
        for face in tally.faces:
            if face.die == D20 and face.mark != "dropped":
                return int(face.value) >= self.critical_from, int(face.value) <= self.fumble_to
        return False, False


@lru_cache(maxsize=16)
def read_natural(value: int | str) -> Natural:
    found = re.fullmatch("([0-9]{1,2})/([0-9]{1,2})", str(value))
    if not found or not int(found[2]) < int(found[1]) <= D20:
        raise Refusal(
            tr(
                "natural is the lowest d20 that is a critical, then the highest that is a fumble. "
                "Type natural=20/1, natural=19/0 for no fumbles, or natural=off."
            )
        )
    return Natural(int(found[1]), int(found[2]))


def check_natural(value: int | str) -> None:
    read_natural(value)


def natural_at(table: AnyTable) -> Natural | None:
    value = table.rules.get("natural", "off")
    return None if value == "off" else read_natural(value)


@lru_cache(maxsize=256)
def with_edge(text: str, expression: Sum, edge: Edge) -> str:
    """The text of an expression, with its first lone d20 rolled twice."""
    if not edge:
        return text
    for dice in dice_in(expression):
        start, end = dice.span
        if not dice.selection and (found := re.match(r"1?\s*d\s*20(?![0-9])", text[start:end], re.IGNORECASE)):
            return text[:start] + ("2d20kh" if edge == "adv" else "2d20kl") + text[start + found.end() :]
    raise Refusal(
        tr(
            "{word} needs a single d20 to roll twice. For other dice, say which to keep, as in {example}.",
            word=edge,
            example="3d6kh2" if edge == "adv" else "3d6kl2",
        )
    )

"""A rolled amount, in words."""

from typing import Any

from rollbook.domain.protocol.wording import Cells, FactView, Wording
from rollbook.domain.table.results import AmountRolled, Names
from rollbook.domain.views.notation import dice_text


def _rolled(fact: AmountRolled, names: Names) -> FactView:
    tally, dice = fact.tally, dice_text(fact.expression)
    faces = " ".join(map(str, tally.rolled))
    row: Cells = {"kind": "roll", "what": fact.name, "stood_for": fact.expression, "total": tally.total}
    row = {**row, "faces": f"[{faces}]", "source": tally.source}
    return FactView(fact, rows=[row], setting=f"({dice}: {faces})" if faces else f"({dice})")


WORDING: Wording[Any] = Wording(facts={AmountRolled: _rolled})

"""A rolled amount, in words."""

from typing import Any

from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.wording import Cells, FactView, Wording
from rollbook.domain.table.results import AmountRolled, Names
from rollbook.domain.views.notation import dice_text


def _rolled(fact: AmountRolled, names: Names) -> FactView:
    tally, dice = fact.tally, dice_text(fact.expression)
    faces = " ".join(map(str, tally.rolled))
    row: Cells = {"kind": "roll", "what": fact.name, "stood_for": fact.expression, "total": tally.total}
    row = {**row, "faces": f"[{faces}]", "source": tally.source}
    phrase = tr("{dice} for {stat}: {faces} = {total}", dice=dice, stat=fact.name, faces=faces, total=tally.total)
    return FactView(fact, phrase, rows=[row])


WORDING: Wording[Any] = Wording(facts={AmountRolled: _rolled})

"""Death saves, in words."""

from typing import Any

from rollbook.domain.features.dying.rules import SAVES, Saves, SavesCounted
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import AnyTable, Character


class SaveFields(Value):
    death_saves: tuple[int, int] | None = None
    """Successes and failures, for someone who has any."""


def _counts(saves: Saves | SavesCounted) -> str:
    return tr("{made} made, {failed} failed", made=saves.successes, failed=saves.failures)


def _counted(fact: SavesCounted, names: Names) -> FactView:
    if not (fact.successes or fact.failures):
        return FactView(fact)
    row: Cells = {"kind": "death-saves", "value": fact.successes, "total": fact.failures}
    return FactView(
        fact, tr("{name}'s death saves: {counts}", name=names[fact.who], counts=_counts(fact)), "always", [row]
    )


def _view(table: AnyTable, character: Character) -> View:
    if (saves := SAVES.of(character)) == Saves():
        return View()
    meter = Meter(tr("death saves"), text=_counts(saves))
    return View(SaveFields((saves.successes, saves.failures)), [meter], "+" * saves.successes + "-" * saves.failures)


WORDING: Wording[Any] = Wording(
    facts={SavesCounted: _counted},
    view=_view,
    things={
        "death_saves": translatable("death saves"),
        "death=saves": translatable("a player at 0 makes death saves"),
        "death=off": translatable("no death saves"),
    },
)

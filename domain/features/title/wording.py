"""The evening's title, in words."""

from typing import Any

from rollbook.domain.features.title.rules import TitleSet
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import FactView, Meter, View, Wording
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class TitleFields(Value):
    title: str | None


def _set(fact: TitleSet, names: Names) -> FactView:
    return FactView(fact, tr("title: {title}", title=fact.title), rows=[{"kind": "title", "what": fact.title}])


def _view(table: AnyTable, character: Character) -> View:
    if character.id != GM:
        return View()
    return View(TitleFields(table.title or None), [Meter(tr("title"), text=table.title)] if table.title else [])


WORDING: Wording[Any] = Wording(facts={TitleSet: _set}, things={"title": translatable("title")}, view=_view)

"""The evening's title, in words."""

from typing import Any

from rollbook.domain.features.title.rules import TitleSet
from rollbook.domain.games.protocol import Meter, View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class TitleFields(Value):
    title: str | None


def _tell(event: Event, names: Names) -> str | None:
    return tr("title: {title}", title=event.title) if isinstance(event, TitleSet) else None


def _view(table: AnyTable, character: Character) -> View:
    if character.id != GM:
        return View()
    return View(TitleFields(table.title or None), [Meter(tr("title"), text=table.title)] if table.title else [])


WORDING: Wording[Any] = Wording(tell=_tell, things={"title": translatable("title")}, view=_view)

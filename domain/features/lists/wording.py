"""Lists, in words."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.features.lists.rules import LISTED, ListSet
from rollbook.domain.kernel.messages import listed, tr, translatable
from rollbook.domain.kernel.text import worded
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import FactView, Meter, View, Wording
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character

_LABELS = {
    "resist": translatable("resists"),
    "immune": translatable("immune to"),
    "vulnerable": translatable("vulnerable to"),
    "gear": translatable("gear"),
}


class ListFields(Value):
    lists: Mapping[str, tuple[str, ...]]


def _set(fact: ListSet, names: Names) -> FactView:
    rows = [{"kind": "list", "what": fact.name, "result": ", ".join(fact.items)}]
    words = tr("{group} {part}", group=tr(_LABELS[fact.name]), part=listed(fact.items) or tr("none"))
    return FactView(
        fact, story="with a reason", rows=rows, setting=worded(quote(f"{fact.name}={','.join(fact.items)}"), words)
    )


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    lists = dict(LISTED.of(character))
    return View(ListFields(lists), [Meter(tr(_LABELS[name]), text=", ".join(items)) for name, items in lists.items()])


WORDING: Wording[Any] = Wording(facts={ListSet: _set}, things={"lists": translatable("list")}, view=_view)

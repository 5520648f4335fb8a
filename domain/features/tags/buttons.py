"""Setting and clearing tags on the GM's screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.tags.state import TAGS
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.offers import naming
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, AnyTable, Character


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if chosen[0].id == GM:
        return
    who = naming(table, chosen)
    setting = (
        Blank("word", tr("Condition"), needed=True),
        Blank("number", tr("For turns"), width="short"),
        Button(tr("Add the condition"), f"tag {who}", "*"),
    )
    clearing = [
        Button(f"{tag} ×", f"untag {who} {quote(tag)}", style="pill", name=tr("Clear {tag}", tag=tag))
        for tag in dict.fromkeys(tag.name for each in chosen for tag in TAGS.of(each).values())
    ]
    yield Form("card", (*setting, *clearing), id="tagging")


BUTTONS: Buttons[Any] = Buttons(forms=_forms)

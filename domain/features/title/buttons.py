"""Giving the evening a title on the GM's screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Form
from rollbook.domain.table.state import GM, AnyTable, Character


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if chosen[0].id == GM:
        title = Blank("words", tr("This evening's title"), value=table.title, needed=True, width="wide")
        yield Form("settings", (title, Button(tr("Save the title"), "title", "*")), id="titling")


BUTTONS: Buttons[Any] = Buttons(forms=_forms)

"""Editing a sheet's lists on the GM's screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.lists.rules import LISTED
from rollbook.domain.protocol.buttons import Blank, Buttons, Form
from rollbook.domain.table.state import GM, AnyTable, Character


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if len(chosen) == 1 and chosen[0].id != GM:
        lists = LISTED.of(chosen[0]).items()
        yield Form("sheet", tuple(Blank("word", name, f"{name}=", value=",".join(items)) for name, items in lists))


BUTTONS: Buttons[Any] = Buttons(forms=_forms)

"""Starting, moving and ending clocks on the GM's screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.clocks.rules import CLOCKS
from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, AnyTable, Character


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if chosen[0].id != GM:
        return
    for clock in CLOCKS.of(table).values():
        line = f"clock {quote(clock.name)}"
        advance = Button("+", f"{line} +1", name=tr("Advance the clock {name}", name=clock.name))
        yield Form("dial", (advance,), clock.name)
        moves = (Button("−1", f"{line} -1"), Button("+1", f"{line} +1"), Button(tr("End the clock"), f"{line} --end"))
        yield Form("drawer", moves, tr("Clocks"), caption=clock.name)
    new = (
        Blank("word", tr("Clock's name"), needed=True, width="wide"),
        Blank("number", tr("Segments"), value="6", needed=True, width="short"),
        Button(tr("Start the clock"), "clock", "*"),
    )
    yield Form("drawer", new, tr("Clocks"), "new-clock")


BUTTONS: Buttons[Any] = Buttons(forms=_forms)

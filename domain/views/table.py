"""The one view of the table, which `state`, the GM's screen and the phones lay out."""

from collections.abc import Mapping

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.seating import seated
from rollbook.domain.log.start import language_of
from rollbook.domain.table.state import THE_GM
from rollbook.domain.views.calls import Call, calls
from rollbook.domain.views.proposals import Proposal, proposals
from rollbook.domain.views.sheets import Sheet, sheet


class TableView(Value):
    system: str
    game: str
    """Its title."""
    language: str | None
    last: int
    receipt: str
    ended: bool
    scene: str
    rules: Mapping[str, int | str]
    rules_version: int
    characters: tuple[Sheet, ...]
    """In the order that they were added."""
    sheet: Sheet
    """That of the table as a whole."""
    calls: tuple[Call, ...]
    proposals: tuple[Proposal, ...]
    seats: Mapping[int, str]
    """The characters whose players have taken a seat."""

    @property
    def players_first(self) -> list[Sheet]:
        return sorted(self.characters, key=lambda each: each.npc)


def table_view(ledger: Ledger) -> TableView:
    game, table = ledger.game, ledger.table
    turn = game.rules.whose_turn(table)
    return TableView(
        system=game.name,
        game=game.title,
        language=language_of(ledger.start),
        last=ledger.last,
        receipt=receipt_of(ledger.entries[-1]),
        ended=table.ended,
        scene=table.scene,
        rules=dict(table.rules),
        rules_version=table.rules_version,
        characters=tuple(sheet(game, table, each, turn) for each in table.known),
        sheet=sheet(game, table, THE_GM),
        calls=tuple(calls(ledger)),
        proposals=tuple(proposals(ledger)),
        seats={seat.who: table.cast[seat.who].name for seat in seated(ledger)},
    )

"""What the players' live page shows of a session."""

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.table.results import Names
from rollbook.domain.value import Value
from rollbook.domain.views.items import Item, item
from rollbook.domain.views.sheets import Sheet, sheets
from rollbook.domain.views.story import Teller
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.logformat.session import Session, heading_of


class PlayersPage(Value):
    heading: str
    game: AnyGame
    names: Names
    items: tuple[Item, ...]
    sheets: tuple[Sheet, ...]
    receipts: tuple[str, ...]
    lines: tuple[str, ...]
    """The players' export, which a phone checks for itself."""


def players_page(session: Session) -> PlayersPage:
    ledger, teller = session.ledger, Teller(session.ledger)
    return PlayersPage(
        heading_of(ledger, session.name),
        ledger.game,
        teller.names,
        tuple(item(teller, teller.tell(entry)) for entry in ledger.entries),
        tuple(sheets(ledger.game, ledger.table)),
        tuple(map(receipt_of, ledger.entries)),
        tuple(line.decode() for line in jsonl.lines(session.sound_part())),
    )

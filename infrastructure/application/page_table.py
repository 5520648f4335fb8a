"""The table as a phone shows it: the sheets, who is seated, and what each seat can do."""

from rollbook.domain.games.protocol import Offer
from rollbook.domain.language.line import quote
from rollbook.domain.language.offers import offers
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seating import free_characters, seated
from rollbook.domain.messages import tr
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.value import Value
from rollbook.domain.views.calls import Call, calls
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.sheets import Sheet, sheets


class Named(Value):
    who: int
    name: str
    typed: str
    """As a line spells it."""
    npc: bool


class SeatShown(Value):
    character: Named
    sheet: Sheet
    offers: tuple[Offer, ...]
    gifts: tuple[Offer, ...]
    """Like a `versus`, each lacks another character's name."""
    calls: tuple[Call, ...]
    in_play: bool
    """False if the character is away, or the evening has ended."""
    only_when_called: bool


class TableShown(Value):
    sheets: tuple[Sheet, ...]
    """The table's own is last."""
    present: tuple[Named, ...]
    free: tuple[Named, ...]
    seats: tuple[SeatShown, ...]
    calls: tuple[Call, ...]
    takes_newcomers: bool


def table_shown(ledger: Ledger) -> TableShown:
    game, table = ledger.game, ledger.table
    drawn, open_calls = {sheet.who: sheet for sheet in sheets(game, table)}, calls(ledger)
    seats = [
        SeatShown(
            _named(character),
            drawn[character.id],
            tuple(offer for offer in offers(game, table, character) if offer.kind != "gm"),
            _gifts(table, character),
            tuple(call for call in open_calls if call.by == character.id),
            not (character.removed or table.ended),
            table.rules.get("phones") == "calls",
        )
        for character in (table.cast[seat.who] for seat in seated(ledger))
    ]
    return TableShown(
        tuple(drawn.values()),
        tuple(_named(each) for each in table.cast.values() if not each.removed),
        tuple(map(_named, free_characters(ledger))),
        tuple(seats),
        tuple(open_calls),
        not table.ended and table.rules_version > 1 and table.rules.get("seats") != "closed",
    )


def _named(character: Character) -> Named:
    return Named(character.id, character.name, quote(character.name), character.npc)


def _gifts(table: AnyTable, character: Character) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            "versus",
            tr("Give {card}", card=card_word(card)),
            f"give {quote(character.name)} {quote(card)} to",
            f"from {quote(pile.name)}",
        )
        for pile in table.decks.values()
        for card in dict.fromkeys(pile.hand(character.id))
    )

"""What Athkri shows of a character, and of the table."""

from rollbook.domain.chance.faces import JOKER
from rollbook.domain.games.athkri.rules.plays import chips, chips_on, luck
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Meter, View
from rollbook.domain.table.state import GM, Character

THINGS = {
    "joker": translatable("joker"),
    "chips": translatable("chips"),
    "kept": translatable("kept"),
    "deck size": translatable("deck size"),
    "deck faces": translatable("deck faces"),
    "deck jokers": translatable("deck jokers"),
    "chips=on": translatable("luck chips are in play"),
    "chips=off": translatable("no luck chips"),
    "critical=deck-max": translatable("the deck's highest card is a critical"),
    "critical=ten-or-more": translatable("a 10 or more is a critical"),
}


class SheetFields(Value):
    joker: bool
    chips: int


class DeckFields(Value):
    size: int
    faces: tuple[str, ...]
    jokers: int


class GmFields(Value):
    chips: int


class TableFields(Value):
    deck: DeckFields
    gm: GmFields


def view(table: AthkriTable, character: Character) -> View:
    if character.id == GM:
        return _table_view(table)
    held, joker = chips(table, character.id), character.id in table.game.holders
    meters, overview = [], []
    if character.is_player and chips_on(table):
        meters.append(Meter(tr("chips"), "tokens", filled=held, size=luck(character)))
        overview.append(trn("{count} chip", "{count} chips", held))
    if joker:
        meters.append(Meter(tr("holds"), "cards", cards=(JOKER,)))
        overview.append(tr("Joker"))
    return View(SheetFields(joker, held), meters, " ".join(overview))


def _table_view(table: AthkriTable) -> View:
    deck, held = table.game.deck, chips(table, GM)
    cards = trn("{count} card", "{count} cards", len(deck.cards))
    meters = [
        Meter(
            tr("deck"), text=trn("{cards} with {count} Joker", "{cards} with {count} Jokers", deck.jokers, cards=cards)
        )
    ]
    overview = [tr("faces {cards}", cards="".join(deck.faces)) if deck.faces else tr("faces none")]
    if deck.faces:
        meters.append(Meter(tr("face cards"), "cards", cards=deck.faces))
    if chips_on(table):
        meters.append(Meter(tr("GM's chips"), "tokens", filled=held, size=held))
        overview.append(trn("gm {count} chip", "gm {count} chips", held))
    fields = TableFields(DeckFields(len(deck.cards), deck.faces, deck.jokers), GmFields(held))
    return View(fields, meters, ", ".join(overview))

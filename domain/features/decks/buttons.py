"""Decks and hands, on the GM's screen and on a phone."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.offers import naming
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Choice, Form, Offer, line_form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.cards import card_word

_FILES = ".csv,.tsv,.txt,.xlsx,.ods"


def _offers(table: AnyTable, character: Character) -> Iterator[Offer]:
    name = quote(character.name)
    for pile in DECKS.of(table).values():
        deck = f"from {quote(pile.name)}"
        draw = f"draw {deck}" if character.id == GM else f"draw {name} {deck}"
        yield Offer("gm", tr("Draw from {deck}", deck=pile.name), draw)
        for card in dict.fromkeys(pile.hand(character.id)):
            discard = f"discard {name} {quote(card)} {deck}"
            yield Offer("play", tr("Discard {card}", card=card), discard, on_a_phone=False)


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    piles = DECKS.of(table).values()
    if chosen[0].id == GM:
        yield Form(
            "plays",
            tuple(Button(tr("Shuffle {deck}", deck=each.name), f"shuffle {quote(each.name)}") for each in piles),
        )
        yield _new_deck()
    elif len(chosen) == 1:
        yield from _hand_forms(table, chosen[0])
    elif piles:
        deal = f"deal {naming(table, chosen)} from"
        deals = [
            Button(tr("Deal each a card from {deck}", deck=each.name), f"{deal} {quote(each.name)}", dice="real")
            for each in piles
        ]
        yield Form("plays", tuple(deals), id="dealing")


def _new_deck() -> Form:
    standard = (
        Choice(tr("Poker, 52 cards"), "poker"),
        Choice(tr("Poker, with Jokers"), "poker54"),
        Choice(tr("Spanish deck"), "spanish"),
        Choice(tr("Tarot"), "tarot"),
    )
    controls = (
        Blank("word", tr("Deck's name"), needed=True, part="name", width="wide"),
        Blank("choice", tr("Cards"), choices=standard, needed=True, part="cards"),
        Button(tr("Add the deck"), "deck", "name cards"),
        Blank("file", tr("Or a file with a card on each row"), hint=_FILES),
        Button(tr("Upload the deck"), "deck", "name file"),
    )
    return Form("drawer", controls, tr("Add a deck"), "decking")


def _hand_forms(table: AnyTable, character: Character) -> Iterator[Form]:
    """The screen has a drawer for each deck, and a phone two buttons for the whole hand."""
    name = quote(character.name)
    hands = {
        pile.name: tuple(
            Choice(card_word(card), f"{quote(card)} from {quote(pile.name)}") for card in dict.fromkeys(held)
        )
        for pile in DECKS.of(table).values()
        if (held := pile.hand(character.id))
    }
    if not hands:
        return
    any_card = Blank("choice", tr("Card"), choices=tuple(card for hand in hands.values() for card in hand), needed=True)
    yield Form("seat", (any_card, Button(tr("Discard a card"), f"discard {name}", "*")))
    others = [each for each in table.known if each.id != character.id and not each.removed]
    if takers := tuple(Choice(each.name, f"to {quote(each.name)}") for each in others):
        taker = Blank("choice", tr("Who gets it"), choices=takers, needed=True)
        yield Form("seat", (any_card, taker, Button(tr("Give a card"), f"give {name}", "*")))
        for deck, hand in hands.items():
            blanks = (replace(any_card, choices=hand), replace(taker, label=tr("To whom")))
            yield line_form(tr("Give away a card of {deck}", deck=deck), f"give {name}", blanks)


def _seat_forms(table: AnyTable, character: Character) -> list[Form]:
    return [form for form in _hand_forms(table, character) if form.place == "seat"]


BUTTONS: Buttons[Any] = Buttons(_offers, _forms, seat_forms=_seat_forms)

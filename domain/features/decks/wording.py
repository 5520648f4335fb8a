"""Decks and hands, as they are told and shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollbook.domain.chance.decks import as_poker
from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.decks.piles import DECKS, CardsDiscarded, CardsGiven, CardsKept, DeckMade, DeckShuffled
from rollbook.domain.features.decks.rules import MakeDeck
from rollbook.domain.games.protocol import Meter, View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import meaning, tr, translatable, trn
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.cards import card_word

_SHUFFLED = {
    "asked": translatable("the discards are shuffled back into {deck}"),
    "all": translatable("every card is shuffled back into {deck}"),
    "empty": translatable("{deck} runs out, so the discards are shuffled in"),
    "joker": translatable("a Joker was dealt, so {deck} is shuffled"),
}
_LONGEST_IN_AN_OVERVIEW = 13


class HandFields(Value):
    hand: tuple[str, ...]


class PileFields(Value):
    left: int
    discarded: int


class DeckFields(Value):
    decks: Mapping[str, PileFields]


def cards_text(cards: Sequence[str]) -> str:
    return (" " if all(map(as_poker, cards)) else ", ").join(map(card_word, cards))


def _tell(event: Event, names: Names) -> str | None:
    match event:
        case DeckMade(name, cards):
            return trn("deck {name}, {count} card", "deck {name}, {count} cards", len(cards), name=name)
        case CardsPicked(who) if who == GM:
            return tr("{deck} turns up {cards}", deck=event.deck, cards=cards_text(event.cards))
        case CardsPicked(who):
            return tr("{name} draws {cards}", name=names[who], cards=cards_text(event.cards))
        case CardsKept(who, _, cards):
            return tr("{name} holds {cards}", name=names[who], cards=cards_text(cards))
        case CardsDiscarded(who, _, cards) if not event.for_turns:
            return tr("{name} discards {cards}", name=names[who], cards=cards_text(cards))
        case CardsGiven(who, _, cards, to):
            return tr("{name} gives {cards} to {other}", name=names[who], cards=cards_text(cards), other=names[to])
        case DeckShuffled(deck, cause):
            return tr(_SHUFFLED[cause], deck=deck)
    return None


def _table_view(table: AnyTable) -> View:
    counts = {pile.name: PileFields(len(pile.left), len(pile.discarded)) for pile in DECKS.of(table).values()}
    meters = [
        Meter(
            tr("deck {name}", name=name),
            text=tr("{left} left, {discarded} discarded", left=count.left, discarded=count.discarded),
        )
        for name, count in counts.items()
    ]
    overviews = [
        trn("{deck} {count} left", "{deck} {count} left", each.left, deck=name) for name, each in counts.items()
    ]
    return View(DeckFields(counts), meters, ", ".join(overviews))


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return _table_view(table)
    hand: list[str] = []
    meters = []
    for pile in DECKS.of(table).values():
        if cards := pile.hand(character.id):
            hand += cards
            label = tr("hand") if len(DECKS.of(table)) == 1 else tr("hand ({deck})", deck=pile.name)
            if all(as_poker(card) == card for card in cards):
                meters.append(Meter(label, "cards", cards=cards))
            else:
                meters.append(Meter(label, "hand", ", ".join(cards), cards=cards))
    few = len(cards_text(hand)) <= _LONGEST_IN_AN_OVERVIEW
    overview = cards_text(hand) if few else trn("{count} card", "{count} cards", len(hand))
    return View(HandFields(tuple(hand)), meters, overview)


def _warnings(table: AnyTable, command: Command, events: Sequence[Event]) -> list[str]:
    if isinstance(command, MakeDeck) and (old := DECKS.of(table).get(fold(command.name))):
        return [tr("That replaces the deck {name}, with its discards and any cards of it in hands.", name=old.name)]
    return []


WORDING: Wording[Any] = Wording(
    tell=_tell,
    things={
        "hand": translatable("hand"),
        "cards": translatable("cards"),
        "joker": translatable("joker"),
        "decks": translatable("deck"),
        "left": meaning("cards remaining in a deck", "left"),
        "discarded": translatable("discarded"),
    },
    view=_view,
    warnings=_warnings,
)

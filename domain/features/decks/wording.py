"""Decks and hands, as they are told and shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollbook.domain.chance.decks import as_poker
from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.decks.piles import DECKS, CardsDiscarded, CardsGiven, CardsKept, DeckMade, DeckShuffled
from rollbook.domain.features.decks.rules import MakeDeck
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import meaning, tr, translatable, trn
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import AnyRules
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
    return joined(" " if all(map(as_poker, cards)) else ", ", map(card_word, cards))


def _rows(kind: str, deck: str, cards: Sequence[str], **more: str) -> list[Cells]:
    """Each card that moves has a row, since a card's name may hold any mark that could part a list."""
    return [{"kind": kind, "what": card, "deck": deck, **more} for card in cards]


def _made(fact: DeckMade, names: Names) -> FactView:
    count = len(fact.cards)
    phrase = trn("deck {name}, {count} card", "deck {name}, {count} cards", count, name=fact.name)
    return FactView(fact, phrase, rows=[{"kind": "deck", "deck": fact.name, "value": count}])


def _picked(fact: CardsPicked, names: Names) -> FactView:
    if fact.who == GM:
        phrase = tr("{deck} turns up {cards}", deck=fact.deck, cards=cards_text(fact.cards))
    else:
        phrase = tr("{name} draws {cards}", name=names[fact.who], cards=cards_text(fact.cards))
    return FactView(
        fact,
        phrase,
        "never" if fact.for_turns else "with a reason",
        _rows("draw", fact.deck, fact.cards, source=fact.source),
        lists={"cards": fact.cards},
        pictured=(names[fact.who], fact.cards) if _are_poker(fact.cards) else None,
    )


def _kept(fact: CardsKept, names: Names) -> FactView:
    return FactView(fact, tr("{name} holds {cards}", name=names[fact.who], cards=cards_text(fact.cards)))


def _discarded(fact: CardsDiscarded, names: Names) -> FactView:
    rows = _rows("discard", fact.deck, fact.cards)
    if fact.for_turns:
        return FactView(fact, rows=rows)
    phrase = tr("{name} discards {cards}", name=names[fact.who], cards=cards_text(fact.cards))
    return FactView(fact, phrase, "with a reason", rows)


def _given(fact: CardsGiven, names: Names) -> FactView:
    to = names[fact.to]
    phrase = tr("{name} gives {cards} to {other}", name=names[fact.who], cards=cards_text(fact.cards), other=to)
    return FactView(fact, phrase, "with a reason", _rows("give", fact.deck, fact.cards, to=to))


def _shuffled(fact: DeckShuffled, names: Names) -> FactView:
    phrase = tr(_SHUFFLED[fact.cause], deck=fact.deck)
    return FactView(fact, phrase, rows=[{"kind": "shuffle", "what": fact.cause, "deck": fact.deck}])


def _are_poker(cards: Sequence[str]) -> bool:
    return all(as_poker(card) == card for card in cards)


def _draw_asked(facts: Sequence[Event], names: Names) -> str | None:
    hands = [fact for fact in facts if isinstance(fact, CardsPicked)]
    if len(hands) != 1:
        return None
    return trn("{count} card from {deck}", "{count} cards from {deck}", len(hands[0].cards), deck=hands[0].deck)


def _holders(before: AnyTable, after: AnyTable) -> list[int]:
    """A shuffle or a new deck can empty any hand."""
    if DECKS.of(before) == DECKS.of(after):
        return []
    return [who for table in (before, after) for pile in DECKS.of(table).values() for who in pile.hands]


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
    return View(DeckFields(counts), meters, ", ".join(overviews), overview_last=True)


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return _table_view(table)
    hand: list[str] = []
    meters = []
    for pile in DECKS.of(table).values():
        if cards := pile.hand(character.id):
            hand += cards
            label = tr("hand") if len(DECKS.of(table)) == 1 else tr("hand ({deck})", deck=pile.name)
            if _are_poker(cards):
                meters.append(Meter(label, "cards", cards=cards))
            else:
                meters.append(Meter(label, "names", ", ".join(cards), cards=cards))
    few = len(cards_text(hand)) <= _LONGEST_IN_AN_OVERVIEW
    overview = cards_text(hand) if few else trn("{count} card", "{count} cards", len(hand))
    return View(HandFields(tuple(hand)), meters, overview)


def _warnings(rules: AnyRules, table: AnyTable, command: Command, events: Sequence[Event]) -> list[str]:
    if isinstance(command, MakeDeck) and (old := DECKS.of(table).get(fold(command.name))):
        return [tr("That replaces the deck {name}, with its discards and any cards of it in hands.", name=old.name)]
    return []


WORDING: Wording[Any] = Wording(
    facts={
        DeckMade: _made,
        CardsPicked: _picked,
        CardsKept: _kept,
        CardsDiscarded: _discarded,
        CardsGiven: _given,
        DeckShuffled: _shuffled,
    },
    touched=_holders,
    values={"hand": lambda cards: joined(", ", map(card_word, cards))},
    calls={"draw": _draw_asked},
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

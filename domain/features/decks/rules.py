"""Decks and hands: putting a deck on record, drawing, discarding, giving and shuffling."""

from collections.abc import Iterator, Sequence
from functools import partial

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.decks import card_key
from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.chance.picking import Stock, pick_cards
from rollbook.domain.features.decks.piles import (
    DECKS,
    EVOLVE,
    Cards,
    CardsDiscarded,
    CardsGiven,
    DeckMade,
    DeckShuffled,
    Pile,
    carry,
    without,
)
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import alternatives, short, tr, trn
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.events import CharacterRemoved
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.state import THE_GM, AnyTable, Character
from rollbook.domain.table.validity import check_numbers, check_targets

MOST_CARDS = 1000


class MakeDeck(NewerCommand, tag="deck"):
    name: str
    cards: Cards


class DrawCards(NewerCommand, tag="draw"):
    deck: str
    who: tuple[int, ...] = ()
    """With nobody, the cards are turned up."""
    count: int = 1


class DiscardCards(NewerCommand, tag="discard"):
    who: int
    cards: Cards | None = None
    """None for the whole hand."""
    deck: str | None = None


class GiveCards(NewerCommand, tag="give"):
    who: int
    to: int
    cards: Cards | None = None
    deck: str | None = None


class ShuffleDeck(NewerCommand, tag="shuffle"):
    deck: str
    hands: bool = False


def pile_of(table: AnyTable, name: str | None) -> Pile:
    """The deck of that name, or with None the only one."""
    if not DECKS.of(table):
        raise Refusal(tr("There is no deck on record. A line such as deck action poker54 puts one there."))
    names = [pile.name for pile in DECKS.of(table).values()]
    if name is None and len(names) > 1:
        raise Refusal(tr("There are several decks. Add {choices}.", choices=alternatives([f"from {n}" for n in names])))
    if (key := fold(names[0] if name is None else name)) not in DECKS.of(table):
        problem = tr("There is no deck called {name}.", name=short(name or ""))
        raise Refusal(f"{problem} {suggestion(key, names)}")
    return DECKS.of(table)[key]


def check_card_count(count: int) -> None:
    if not 1 <= count <= MOST_CARDS:
        raise Refusal(tr("A deck holds from 1 to {most:,} cards.", most=MOST_CARDS))


def _make(facts: EntryFacts, command: MakeDeck, chance: Chance) -> None:
    check_label(command.name)
    check_card_count(len(command.cards))
    spellings: dict[str, str] = {}
    for card in command.cards:
        check_label(card)
        if card_key(card) in ("", "auto"):
            raise Refusal(tr("{card} cannot be a card's name. Choose another.", card=card))
        if (other := spellings.setdefault(card_key(card), card)) != card:
            raise Refusal(tr("{card} and {other} are the same card. Spell them alike.", card=card, other=other))
    facts.state(DeckMade(command.name, command.cards))


def _elsewhere(table: AnyTable, pile: Pile, card: str) -> Refusal:
    if card in pile.discarded:
        return Refusal(tr("{card} is among the discards. Name another card, or shuffle first.", card=card))
    for who, hand in pile.hands.items():
        if card in hand:
            name = table.cast[who].name
            return Refusal(tr("{card} is in {name}'s hand. Name another card.", card=card, name=name))
    return Refusal(tr("The deck {deck} has no {card}.", deck=pile.name, card=short(card)))


def _check_enough(pile: Pile, needed: int) -> None:
    if needed > (within_reach := len(pile.left) + len(pile.discarded)):
        raise Refusal(
            trn(
                "The deck {deck} has only {count} card outside hands, not {needed}. Draw fewer, or discard some.",
                "The deck {deck} has only {count} cards outside hands, not {needed}. Draw fewer, or discard some.",
                within_reach,
                deck=pile.name,
                needed=needed,
            )
        )


def deal(
    facts: EntryFacts, deck: str, to: Sequence[Character], count: int, chance: Chance, *, for_turns: bool = False
) -> list[Cards]:
    """Each in turn gets all of their cards, as a side of their own."""
    _check_enough(pile_of(facts.table, deck), count * len(to))
    hands = []
    for side, character in enumerate(to):
        pile = pile_of(facts.table, deck)
        picked = pick_cards(chance.draw(side, character), pile.stock, count, partial(_elsewhere, facts.table, pile))
        if picked.refill:
            facts.state(DeckShuffled(pile.name, "empty"))
        facts.state(replace(picked, for_turns=for_turns))
        hands.append(picked.cards)
    return hands


def check_draw(table: AnyTable, command: DrawCards) -> list[Character]:
    """Gives those who draw."""
    check_numbers(command.count)
    if command.count < 1:
        raise Refusal(tr("A draw takes at least 1 card."))
    if command.who:
        check_targets(command.who)
    to = [table.sheet(who) for who in command.who] or [THE_GM]
    _check_enough(pile_of(table, command.deck), command.count * len(to))
    return to


def _draw(facts: EntryFacts, command: DrawCards, chance: Chance) -> None:
    deal(facts, command.deck, check_draw(facts.table, command), command.count, chance)


def not_held(holder: Character, card: str, hand: Sequence[str]) -> Refusal:
    if not hand:
        return Refusal(tr("{name} holds no cards. To draw one: draw {name}", name=holder.name))
    return Refusal(
        tr("{name} holds no {card}, only {hand}.", name=holder.name, card=short(card), hand=short(", ".join(hand)))
    )


def _held(table: AnyTable, command: DiscardCards | GiveCards) -> dict[str, Cards]:
    """The cards named, by their deck. An absent player's hand can be reached too."""
    holder = table.cast.get(command.who) or table.sheet(command.who)
    piles = DECKS.of(table).values() if command.deck is None and DECKS.of(table) else [pile_of(table, command.deck)]
    hands = {pile.name: pile.hand(holder.id) for pile in piles if pile.hand(holder.id)}
    whole = [card for hand in hands.values() for card in hand]
    if not whole:
        raise not_held(holder, "", whole)
    if command.cards is None:
        return hands
    if not command.cards:
        raise Refusal(tr("That needs at least one card."))
    found: dict[str, Cards] = {}
    for card in command.cards:
        check_printable(card)
        decks = [deck for deck, hand in hands.items() if card in without(hand, found.get(deck, ()))]
        if not decks and card in whole:
            raise Refusal(tr("{name} holds no other {card}. Type each card once.", name=holder.name, card=card))
        if not decks:
            raise not_held(holder, card, whole)
        if len(decks) > 1:
            choices = alternatives([f"from {deck}" for deck in decks])
            raise Refusal(tr("{card} is in that hand from several decks. Add {choices}.", card=card, choices=choices))
        found[decks[0]] = (*found.get(decks[0], ()), card)
    return found


def _discard(facts: EntryFacts, command: DiscardCards, chance: Chance) -> None:
    for deck, cards in _held(facts.table, command).items():
        facts.state(CardsDiscarded(command.who, deck, cards))


def _give(facts: EntryFacts, command: GiveCards, chance: Chance) -> None:
    if facts.table.sheet(command.to).id == command.who:
        raise Refusal(tr("Cards go from one hand to another. Name someone else after to."))
    for deck, cards in _held(facts.table, command).items():
        facts.state(CardsGiven(command.who, deck, cards, command.to))


def _shuffle(facts: EntryFacts, command: ShuffleDeck, chance: Chance) -> None:
    facts.state(DeckShuffled(pile_of(facts.table, command.deck).name, "all" if command.hands else "asked"))


def _discard_the_dead(facts: EntryFacts, before: AnyTable, removed: CharacterRemoved) -> None:
    """A player who is removed may only be absent, and keeps their hand."""
    for pile in DECKS.of(before).values():
        if pile.hand(removed.who) and before.cast[removed.who].npc:
            facts.state(CardsDiscarded(removed.who, pile.name, pile.hand(removed.who)))


def _stocks(table: AnyTable, facts: Sequence[Event]) -> Iterator[Stock]:
    """A deck that runs out is shuffled on record just ahead of the draw that emptied it."""
    drawn_from = table
    for fact in facts:
        if isinstance(fact, CardsPicked):
            yield pile_of(drawn_from, fact.deck).stock
        if apply := EVOLVE.get(type(fact)):
            table = apply(table, fact)
        if not (isinstance(fact, DeckShuffled) and fact.cause == "empty"):
            drawn_from = table


RULES = FeatureRules(
    decide={MakeDeck: _make, DrawCards: _draw, DiscardCards: _discard, GiveCards: _give, ShuffleDeck: _shuffle},
    evolve=EVOLVE,
    follow={CharacterRemoved: _discard_the_dead},
    for_seats=(DiscardCards, GiveCards),
    carry=carry,
    stocks=_stocks,
)

"""Reading `deck`, `draw`, `deal`, `discard`, `give` and `shuffle`."""

import re
from collections.abc import Iterable
from typing import Any

from rollbook.domain.chance.decks import STANDARD_DECKS, card_key, standard_deck
from rollbook.domain.features.decks.cards import entered_cards, name_cards, take_faces
from rollbook.domain.features.decks.files import cards_in
from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.features.decks.rules import (
    DiscardCards,
    DrawCards,
    GiveCards,
    MakeDeck,
    ShuffleDeck,
    not_held,
    pile_of,
)
from rollbook.domain.features.gifts.reading import read_gift
from rollbook.domain.kernel.messages import alternatives, short, tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.line import quote
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.prepared import PreparedDeck
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.versions import ACTIONS_SINCE


def read_deck(reader: Reader[Any]) -> Command:
    """`deck tarot` is short for `deck tarot tarot`."""
    name = tidy_name(reader.take(tr("a name for the deck")))
    if not reader and (standard := standard_deck(fold(name))):
        return MakeDeck(name, standard)
    if prepared := reader.like(PreparedDeck):
        return MakeDeck(name, prepared.cards)
    text = " ".join([reader.take(tr("its cards")) for _ in range(len(reader.words) or 1)])
    if standard := standard_deck(fold(text)):
        return MakeDeck(name, standard)
    if re.search(r"\.(csv|tsv|txt|xlsx?|ods)$" if "," in text else r"\.\w+$|[/\\]", text, re.IGNORECASE):
        cards = cards_in(reader.rows(text))
    elif "," in text:
        cards = text.split(",")
    else:
        raise Refusal(
            tr(
                "{word} is not a deck. Type {standard}, a file's name, or cards with commas between them.",
                word=short(text),
                standard=", ".join(STANDARD_DECKS),
            )
        )
    spellings: dict[str, str] = {}
    return MakeDeck(name, tuple(spellings.setdefault(card_key(card), card) for card in map(tidy_name, cards) if card))


def _named_deck(reader: Reader[Any], word: str) -> str:
    return pile_of(
        reader.table, match(word, {pile.name: pile.name for pile in DECKS.of(reader.table).values()}) or word
    ).name


def take_deck(reader: Reader[Any]) -> str | None:
    """`from DECK`, wherever it stands. A card's name may hold a `from` too, so the word after it must fit."""
    decks = {pile.name: key for key, pile in DECKS.of(reader.table).items()}
    for at in reversed(range(len(reader.words) - 1)):
        word, name = reader.words[at], reader.words[at + 1].text
        if word.quoted or fold(word.text) != "from":
            continue
        in_a_card = card_key(f"from{name}")
        is_card = any(in_a_card in card_key(card) for pile in DECKS.of(reader.table).values() for card in pile.cards)
        if not is_card or match(name, decks) is not None:
            del reader.words[at : at + 2]
            return _named_deck(reader, name)
    return None


def read_draw(reader: Reader[Any]) -> Command:
    faces = take_faces(reader)
    pile = pile_of(reader.table, take_deck(reader))
    count = reader.number(tr("the number of cards")) if WHOLE.fullmatch(reader.peek()) else None
    who = reader.several(lambda word: word == "from" or WHOLE.fullmatch(word)) if reader else ()
    if count is None and WHOLE.fullmatch(reader.peek()):
        count = reader.number(tr("the number of cards"))
    if faces:
        reader.typed = entered_cards(faces, pile, len(who) or 1, count)
    if count is None:
        count = max([1, *map(len, reader.typed)])
    return DrawCards(pile.name, () if who == (GM,) else who, count)


def _from_hand(reader: Reader[Any], holder: Character, deck: str | None) -> tuple[str, ...] | None:
    """The rest of the line as cards, or None for `all`."""
    if len(reader.words) == 1 and reader.accept("all"):
        return None
    words = list(reader.words)
    for _ in range(len(words) or 1):
        reader.take(tr("a card, or all"))
    piles = (
        DECKS.of(reader.table).values() if deck is None and DECKS.of(reader.table) else [pile_of(reader.table, deck)]
    )
    hand = [card for pile in piles for card in pile.hand(holder.id)]
    return name_cards(words, hand, lambda word: not_held(holder, word, hand))


def read_discard(reader: Reader[Any]) -> Command:
    holder, deck = reader.who(), take_deck(reader)
    return DiscardCards(holder.id, _from_hand(reader, holder, deck), deck)


def read_give(reader: Reader[Any]) -> Command:
    holder, deck = reader.who(), take_deck(reader)
    if len(reader.words) < 2 or fold(reader.words[-2].text) != "to":
        reader.misuse(tr("give needs what is given, then to and a name"))
    to = reader.find(reader.words[-1].text)
    del reader.words[-2:]
    may_be_gift = deck is None and reader.table.rules_version >= ACTIONS_SINCE
    if may_be_gift and (gift := read_gift(reader, holder, to, has_cards=bool(DECKS.of(reader.table)))):
        return gift
    return GiveCards(holder.id, to.id, _from_hand(reader, holder, deck), deck)


def read_shuffle(reader: Reader[Any]) -> Command:
    hands = reader.flag("--all")
    if reader:
        return ShuffleDeck(take_deck(reader) or _named_deck(reader, reader.take(tr("a deck"))), hands)
    if len(decks := DECKS.of(reader.table)) > 1:
        lines = alternatives([f"shuffle {quote(pile.name)}" for pile in decks.values()])
        raise Refusal(tr("There are several decks. Type {lines}.", lines=lines))
    return ShuffleDeck(pile_of(reader.table, None).name, hands)


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    piles = DECKS.of(table).values()
    names = [pile.name for pile in piles]
    match verb:
        case "deck":
            return STANDARD_DECKS
        case "shuffle":
            return names
        case "initiative":
            return ["from"] if len(names) > 1 else ()
        case "discard" | "give":
            held = dict.fromkeys(card for pile in piles for who in table.cast for card in pile.hand(who))
            return [*held, "from"] if len(names) > 1 else held
    return ()


def _after_word(table: AnyTable, verb: str, word: str) -> list[str] | None:
    if (verb, word) == ("give", "to"):
        return [each.name for each in table.known if not each.removed]
    if word == "from" and verb in ("draw", "deal", "discard", "give", "initiative"):
        return [pile.name for pile in DECKS.of(table).values()]
    return None


LANGUAGE: Language[Any] = Language(
    verbs={
        "deck": read_deck,
        "draw": read_draw,
        "deal": read_draw,
        "discard": read_discard,
        "give": read_give,
        "shuffle": read_shuffle,
    },
    completions=_completions,
    after_word=_after_word,
)

"""Reading cards' names as a GM types them: in any case, with suits as symbols, and with or without quotes."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from rollbook.domain.chance.chance import AUTO, Typed
from rollbook.domain.chance.decks import RANK_WORDS, SPANISH_RANKS, SPANISH_SUITS, SUIT_WORDS, as_poker, card_key
from rollbook.domain.chance.faces import JOKER
from rollbook.domain.features.decks.piles import DECKS, Pile
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.syntax.line import Word
from rollbook.domain.syntax.reader import Reader

_MOST_WORDS = 12
_SHORTEST_BEGINNING = 3
_RANK_WORDS = {**RANK_WORDS, "A": ("1", *RANK_WORDS["A"]), "10": ("t",)}
_SUIT_WORDS = {
    suit: (sign, *(link + word for word in SUIT_WORDS[suit] for link in ("of", "de")))
    for suit, sign in zip("shdc", "♠♥♦♣", strict=True)
}


def _other_spellings(card: str) -> Iterator[str]:
    key, poker = card_key(card), as_poker(card)
    yield key[3:] if fold(card).startswith("the ") else f"the{key}"
    if poker == JOKER:
        yield from ("jkr", "comodin", "🃏")
    elif poker:
        rank, suit = poker[:-1], poker[-1]
        ranks = (rank.lower(), *_RANK_WORDS.get(rank, ()))
        yield from (first + second for first in ranks for second in (suit, *_SUIT_WORDS[suit]))
    elif (parts := card.partition(" de "))[2] in SPANISH_SUITS:
        for number in (number for number, rank in SPANISH_RANKS.items() if rank == parts[0]):
            yield from (f"{number}{parts[2][0]}", f"{number}de{parts[2]}")


def _spellings(cards: Collection[str]) -> dict[str, str]:
    """A card's own name comes before any other spelling."""
    others = {spelling: card for card in cards for spelling in _other_spellings(card)}
    return others | {card_key(card): card for card in cards}


def _apart(words: Iterable[Word], signs: str) -> list[Word]:
    """With each of these signs as a word of its own, except in quotes."""
    return [
        part
        for word in words
        for part in ([word] if word.quoted else map(Word, filter(None, re.split(f"([{signs}])", word.text))))
    ]


def _is_sign(word: Word, sign: str) -> bool:
    return word.text == sign and not word.quoted


def name_cards(words: Sequence[Word], cards: Collection[str], unknown: Callable[[str], Refusal]) -> tuple[str, ...]:
    """Words that together spell a card are taken together, the longest run first. Commas keep them apart."""
    spellings, rest, found = _spellings(cards), _apart(words, ","), []
    while rest:
        if _is_sign(rest[0], ","):
            del rest[0]
            continue
        for length in range(min(len(rest), _MOST_WORDS), 0, -1):
            if length > 1 and any(word.quoted for word in rest[:length]):
                continue
            key = card_key("".join(word.text for word in rest[:length]))
            if card := spellings.get(key) or (spellings.get(key.rstrip(",")) if rest[0].quoted else None):
                break
        else:
            word = rest[0].text
            card = match(word, {name: name for name in cards}) if len(word) >= _SHORTEST_BEGINNING else None
            if card is None:
                raise unknown(word)
        found.append(card)
        del rest[:length]
    return tuple(found)


def take_faces(reader: Reader[Any]) -> list[Word]:
    """Take everything from a lone `=` on, and give it as typed, since a card's name may need its quotes."""
    words = list(reader.words)
    cards = (card for pile in DECKS.of(reader.table).values() for card in pile.cards)
    reader.faces(() if any("from" in fold(card) for card in cards) else ("from",))
    tail = words[len(reader.words) :]
    if not tail or tail[0].text == "=":
        return tail[1:]
    return [Word(tail[0].text[1:], quoted=" " in tail[0].text), *tail[1:]]


def _no_such_card(pile: Pile, word: str) -> Refusal:
    problem = tr("The deck {deck} has no {card}.", deck=pile.name, card=short(word))
    if all(map(as_poker, pile.cards)):
        return Refusal(f"{problem} {tr('Type a rank and a suit, as in 7h, 10c, Ks or Ad.')}")
    return Refusal(f"{problem} {suggestion(word, dict.fromkeys(pile.cards))}")


def entered_cards(words: Sequence[Word], pile: Pile, sides: int, count: int | None) -> Typed:
    """One word for each card, in a group for each side. With just enough cards for all, `/` may be left out."""
    groups: list[list[Word]] = [[]]
    for word in _apart(words, "/"):
        if _is_sign(word, "/"):
            groups.append([])
        else:
            groups[-1].append(word)
    typed = [
        AUTO
        if tuple(fold(word.text) for word in group) == AUTO
        else tuple(card.replace(" ", "_") for card in name_cards(group, pile.cards, partial(_no_such_card, pile)))
        for group in groups
    ]
    each = count or 1
    if len(typed) == 1 and len(typed[0]) == sides * each:
        return tuple(typed[0][at : at + each] for at in range(0, sides * each, each))
    return tuple(typed)

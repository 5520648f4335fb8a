"""Faces read off real dice and cards, as a GM types them."""

import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from rollbook.domain.chance.decks import card_key
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import FACE_RANKS, FATE, JOKER, Die, faces_of, rank
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Keypad, MissingFace, Refusal, SpareFaces
from rollbook.domain.kernel.spelling import fold

_FATE_SIGNS = {"-": -1, "0": 0, "+": 1}
_FATE_PIPS = {"1": -1, "2": -1, "3": 0, "4": 0, "5": 1, "6": 1}
_PERCENTILE_PAIR = lazy_pattern(r"([0-9]0)\+([0-9]|10)")
_CARD = lazy_pattern(r"(10|[1-9ajqk])([shdc]?)")
_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f")
_MOST_KEYS = 20
_JOKERS = ("joker", "jkr", "comodin")


def read_die(word: str, sides: int) -> int:
    if (sides, word) in ((10, "0"), (100, "00")):
        return sides
    if sides == 100 and (pair := _PERCENTILE_PAIR.fullmatch(word)):
        return int(pair[1]) + int(pair[2]) % 10 or 100
    if not re.fullmatch("[0-9]{1,7}", word) or not 1 <= int(word) <= sides:
        raise Refusal(
            tr("A d{sides} cannot show {word}. Type a face from 1 to {sides}.", sides=sides, word=short(word))
        )
    return int(word)


def read_card(word: str) -> str:
    text = fold(word).translate(_SUIT_SIGNS)
    if text in _JOKERS:
        return JOKER
    found = _CARD.fullmatch(text)
    if not found:
        raise Refusal(
            tr("{word} is not a card. Type A, 2 to 10, J, Q, K or joker; a suit may follow (7h).", word=short(word))
        )
    number = "A" if found[1] == "1" else found[1].upper()
    return number if number in FACE_RANKS else number + found[2]


@lru_cache(maxsize=64)
def _keypad(die: Die) -> Keypad:
    if die == FATE:
        return Keypad("fate", tuple(_FATE_SIGNS))
    return Keypad("number", tuple(map(str, faces_of(die))) if die <= _MOST_KEYS else ())


class EnteredDraw(Draw):
    source = "entered"

    def __init__(self, side: int, who: Roller, words: Sequence[str], *, absent: bool = False) -> None:
        """`absent` says that the line has no place yet for this side's faces."""
        super().__init__(side, who)
        self._words = deque(words)
        self._absent = absent
        self._fate: deque[int] = deque()
        self._fate_notation: dict[str, int] | None = None

    def known_sum(self, dice: Sequence[Die]) -> int | None:
        if not self._words or fold(self._words[0]) != "sum":
            return None
        self._words.popleft()
        total = whole(self._next(tr("sum"), Keypad()), tr("The sum"))
        least, most = (sum(faces_of(die)[end] for die in dice) for end in (0, -1))
        if not least <= total <= most:
            raise Refusal(
                tr("Those dice come to between {least} and {most}, never {total}.", least=least, most=most, total=total)
            )
        return total

    def next_die(self, die: Die, wanted: str) -> int:
        if die != FATE:
            return read_die(self._next(wanted or f"d{die}", _keypad(die)), die)
        if not self._fate:
            self._fate.extend(self._read_fate(self._next(wanted or tr("Fate die"), _keypad(die))))
        return self._fate.popleft()

    def d66(self, wanted: str = "") -> int:
        word = self._words[0] if self._words else ""
        if re.fullmatch("[1-6]{2}", word):
            self._words.popleft()
            self._words.extendleft(reversed(word))
        elif word and not re.fullmatch("[1-6]", word):
            raise Refusal(
                tr("A d66 is two d6 read as digits, so it cannot show {word}. Type 3 5 or 35, say.", word=short(word))
            )
        return super().d66(wanted)

    def tens(self) -> int:
        word = self._next(tr("tens die"), Keypad("number", tuple(f"{digit}0" for digit in range(10))))
        if not re.fullmatch("[0-9]0?", word):
            raise Refusal(tr("A tens die cannot show {word}. Type 00, 10, 20 and so on, up to 90.", word=short(word)))
        self._words.appendleft(word[0])
        return super().tens()

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        return read_card(self._next(wanted, Keypad("card", tuple(dict.fromkeys(map(rank, left))))))

    def next_named(self, left: Sequence[str], deck: Sequence[str], wanted: str) -> str:
        if not self._words:
            raise self._missing(wanted, Keypad("named", tuple(dict.fromkeys(left))))
        word = self._words.popleft()
        key = card_key(word)
        return next((card for card in deck if card_key(card) == key), word)

    def finish(self) -> None:
        if self._fate and not self._words:
            raise SpareFaces(tr("Too many faces: this roll has no use for the last Fate dice. Type only those rolled."))
        if self._words:
            spare = short(" ".join(self._words))
            raise SpareFaces(
                tr("Too many faces: this roll has no use for {faces}. Type only those rolled.", faces=spare)
            )

    def _next(self, wanted: str, keypad: Keypad) -> str:
        if not self._words:
            raise self._missing(wanted, keypad)
        word = self._words.popleft()
        if fold(word) == "sum":
            raise Refusal(tr("A sum will do only for plain or Fate dice that are added together. Type each face."))
        return word

    def _missing(self, wanted: str, keypad: Keypad) -> MissingFace:
        face = tr("{name}'s {face}", name=self.who.name, face=wanted)
        if not self._absent:
            message = tr("A face is missing: {face}. Type it after the others.", face=face)
        elif self.side:
            message = tr("A face is missing: {face}. Type it after a /, or auto.", face=face)
        else:
            message = tr("A face is missing: {face}. Type it after a lone =.", face=face)
        return MissingFace(message, face, new_side=self._absent, keypad=keypad)

    def _read_fate(self, word: str) -> list[int]:
        # One notation a side: in "-1 0 1 1", a 1 could be a plus or the pip that means minus.
        self._fate_notation = self._fate_notation or (_FATE_SIGNS if word[0] in _FATE_SIGNS else _FATE_PIPS)
        if any(sign not in self._fate_notation for sign in word):
            raise Refusal(
                tr(
                    "{word} does not fit these Fate dice. Type all signs (+-0+), or all d6 from 1 to 6 (3556).",
                    word=short(word),
                )
            )
        return [self._fate_notation[sign] for sign in word]

"""Guessing the encoding of text that is not Unicode.

A party of four is too short for statistics, so each reading is judged by how oddly its words are spelt.
"""

import re
import unicodedata
from contextlib import suppress
from itertools import islice, pairwise

USUAL = "windows-1252"
_RIVALS = ("windows-1250", "macroman", "windows-1251", "cp932", "cp850")
_FOR_LONGER_TEXT = ["gb18030", "big5", "cp949", "euc_jp", "koi8_r", "cp866", "cp1253", "cp1255", "cp1256"]
_UNUSUAL, _WRONG = 1, 3
_CLEARLY = 2
"""How much less odd a reading must be to displace the usual one."""

_WESTERN = ("áéíóúüñ", "àèéìíîòóùú", "àâæçéèêëîïôœùûüÿ", "äöüßé", "áàâãçéêíóôõú", "àçèéíïòóúü", "æøåäöé", "áðéíóúýþæö")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äöüß")
_NAMES_IN_TALES = "áéíóúýâêîôûäëïöü"
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = "\xa0\u3000‘’“”„–—…«»¿¡€£°ºª×•·´½¼¾±§©®™№、。「」・！？（）：，"
_NEVER_SPELT = re.compile(r"^œ(?![uidn])|^ç[lnrst]")
_RARE_CYRILLIC = re.compile("[ђѓљњќћџѕўј]")
_MISPLACED = re.compile(r"ñ(?![aeiouáéíóú])|ì\w|õ(?!e)|iæ$|[aeiou]è[aeiou]|^è[a-z]|ù\w|ø[ei]|[áéíóú]{2}")
_LETTER_AS_SIGN = re.compile(
    r"[aeiouAEIOU]–[aeiou]|[a-z]—n$|^[B-HJ-Z]—[a-z]|[a-z][cdfrlnt]’(?:as?|n)$"
    r"|\w[‘“”„«»¿¡€°ºª×•½¼¾±§©®™]\w|[a-z][‘„¿¡½¼¾±§•]|[ºª½¼¾”£]\w"
)


def guess_encoding(data: bytes) -> str | None:
    lines = (line[:1000] for line in re.split(rb"[\r\n]+", _from_first_accent(data)[:100_000]) if not line.isascii())
    sample = b"\n".join(islice(lines, 100))[:5000]
    scores = {name: score for name in (USUAL, *_RIVALS) if (score := _oddness(data, sample, name)) is not None}
    if min(scores.values(), default=_WRONG * 2) >= _WRONG * 2:
        from charset_normalizer import from_bytes

        found = from_bytes(sample, cp_isolation=_FOR_LONGER_TEXT).best()
        if found and (score := _oddness(data, sample, found.encoding)) is not None:
            scores[found.encoding] = score + _CLEARLY
    best = min(scores, key=scores.__getitem__, default=None)
    return USUAL if best and USUAL in scores and scores[USUAL] - scores[best] < _CLEARLY else best


def _from_first_accent(data: bytes) -> bytes:
    found = re.search(rb"[\x80-\xff]", data)
    return data[max(0, found.start() - 100) :] if found else data


def _oddness(data: bytes, sample: bytes, encoding: str) -> int | None:
    """None where the bytes are not text in this encoding."""
    with suppress(UnicodeError):
        data.decode(encoding)
        words = {word for word in _WORD.findall(sample.decode(encoding, "ignore")) if not word.isascii()}
        alphabets = _CENTRAL if encoding == "windows-1250" else (*_WESTERN, _NAMES_IN_TALES)
        score = sum(_odd_signs(word) for word in words)
        score += sum(_odd_letters(part, alphabets) for word in words for part in re.findall(r"[^\W\dºª½¼¾]+", word))
        if encoding == "windows-1250":
            score += _strangers("".join(words), _CENTRAL)
        if encoding == "cp932":
            score += sum(_is_rare_in_japanese(sign) for word in words for sign in word)
        return score + _UNUSUAL if encoding == "cp850" else score
    return None


def _is_rare_in_japanese(sign: str) -> bool:
    """Half-width kana and the second level of kanji, which the bytes of other encodings often fall on."""
    return sign.encode("cp932")[0] > 0x98


def _odd_signs(word: str) -> int:
    strays = sum(not (sign.isalpha() or sign in _PUNCTUATION) or sign in "ƒˆˇµ" for sign in word)
    return strays * _WRONG + len(_LETTER_AS_SIGN.findall(word)) * _CLEARLY


def _odd_letters(word: str, alphabets: tuple[str, ...]) -> int:
    if word.isascii():
        return 0
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    score = _WRONG * sum(
        one.islower() and one != "ß" and other.isupper() and not (one + other).isascii()
        for one, other in pairwise(word)
    )
    if "LATIN" not in scripts:
        return score + _UNUSUAL * len(_RARE_CYRILLIC.findall(word.lower()))
    if len(scripts) > 1:
        return score + _WRONG
    if len(word) > 1 and not any(map(str.isascii, word)) and word.lower() != "çà":
        score += _WRONG
    if len(word) > 2 and word[0].isupper() and word[1].isupper() and word[2].islower():
        score += _CLEARLY
    if len(word) > 2 and not re.search("[aeiouyæøœ]", unicodedata.normalize("NFD", word.lower())):
        score += _CLEARLY
    score += _CLEARLY * len(_NEVER_SPELT.findall(word.lower()))
    score += _UNUSUAL * len(_MISPLACED.findall(word.lower()))
    return score + _UNUSUAL * _strangers(word, alphabets)


def _strangers(text: str, alphabets: tuple[str, ...]) -> int:
    """How many of its letters are foreign to the language that suits it best."""
    letters = {letter for letter in text.lower() if letter.isalpha() and not letter.isascii()}
    return min(len(letters.difference(alphabet)) for alphabet in alphabets)

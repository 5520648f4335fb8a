"""Refusing a line that was meant to be secret, but would be recorded in the open."""

import re
import unicodedata

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, nearest, nearly_spells
from rollbook.domain.syntax.line import Line
from rollbook.domain.syntax.usage import Usage
from rollbook.domain.syntax.words import is_option

_OTHER_WORDS = ("hidden", "hide", "private", "gm", "gmonly", "seal", "sealed", "whisper", "blind")
"""What a GM may remember the option as."""
_PROSE = lazy_pattern(r"secre(?:ts|tly|te[sd]?|tive|tary|cy)|secure|sects?")
_DASHES = str.maketrans({**dict.fromkeys("‐‑‒−", "-"), **dict.fromkeys("–―", "—")})
_DASHED = lazy_pattern(r"(?P<dashes>(?:[-—] ?)++)(?P<word>[^\W_]*)")
_OTHER_SIGNS = lazy_pattern(r"(?<!\S)(?:__|==|\+\+|/)secret(?!\S)")
_MODIFIER = lazy_pattern(r"(?<![^\W_])([^\W\d_]++)(?: ?= ?[+\-—]?|:? ?[+\-—])[0-9]+")
_WHY = lazy_pattern(r"\s+--why\b|\s+#")


def check_no_slip(line: Line, usage: Usage) -> None:
    """Looks wherever free text is stored: a reason, a note, a name, a card, a row, or a label on a roll."""
    if line.secret:
        return
    can_be_secret = "--secret" in usage.options
    texts = [line.why]
    if usage.verb != "new":
        texts += [word.text for word in line.words if not is_option(word)]
    for text in map(_plain, filter(None, texts)):
        if slip := _secret_slip(text):
            raise Refusal(_advice(short(slip), can_be_secret=can_be_secret))
    if usage.faces:
        labels = [word.text.partition(":")[2] for word in line.words]
        for text in map(_plain, filter(None, [line.why, *labels])):
            _check_no_hidden_modifier(text, can_hide="hidden=" in usage.shape)


def _plain(text: str) -> str:
    """With one kind of space, two kinds of dash, and nothing invisible."""
    text = " ".join(fold(text).split())
    if text.isascii():
        return text
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf").translate(_DASHES)


def _secret_slip(text: str) -> str | None:
    for found in _DASHED.finditer(text):
        if found["word"] and _is_slip(text, found):
            return found[0]
    return other[0] if (other := _OTHER_SIGNS.search(text)) else None


def _is_slip(text: str, found: re.Match[str]) -> bool:
    """Prose has dashes too, as in top-secret, so the less they look like an option the nearer the word must be."""
    dashes, word = found["dashes"], found["word"]
    before, after = text[found.start() - 1 : found.start()], text[found.end() :]
    is_double = len(dashes.replace(" ", "")) > 1
    is_long = is_double or "—" in dashes
    is_last = not re.match(r"\W*\w", after) or bool(_WHY.match(after))
    if dashes.endswith(" "):
        return is_long and (is_last or not before) and _spells_secret(word)
    if before.isalnum():
        return (is_double or (is_long and is_last)) and _spells_secret(word)
    if not is_double:
        return _spells_secret(word) or word in ("sec", "secrets") or (is_long and is_last and word in _OTHER_WORDS)
    is_near = nearest(f"--{word}", ["--secret"], 0.8) is not None
    return is_near or "secret".startswith(word) or word.startswith("secret") or word in _OTHER_WORDS


def _spells_secret(word: str) -> bool:
    return not _PROSE.fullmatch(word) and nearest(word, ["secret"], 0.8) is not None


def _advice(slip: str, *, can_be_secret: bool) -> str:
    problem = tr("{word} looks like a slip for --secret, and would leave this in the open.", word=slip)
    if can_be_secret:
        advice = tr("Type --secret as a word of its own, or reword it.")
    else:
        advice = tr("Only a roll, a check, a note or a new sheet can be secret, so reword it.")
    return f"{problem} {advice}"


def _check_no_hidden_modifier(text: str, *, can_hide: bool) -> None:
    """Without its `=`, it is taken for one only on a line that could have one."""
    for found in _MODIFIER.finditer(text):
        if (can_hide or "=" in found[0]) and (found[1] in ("hide", "secret") or nearly_spells(found[1], ["hidden"])):
            problem = tr("{word} stands in a reason or a label, which players can read.", word=short(found[0]))
            if can_hide:
                advice = tr("A hidden modifier is a word of its own, before the reason, as in: hidden=-20")
            else:
                advice = tr("This line takes no hidden modifier. Make it --secret, or reword it.")
            raise Refusal(f"{problem} {advice}")

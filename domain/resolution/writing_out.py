"""Writing out the saved rolls in an expression. A sheet is read only if the expression names something on it."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from rollbook.domain.dice.parser import LONGEST_EXPRESSION, parses
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.table.events import DIE
from rollbook.domain.table.names import LONGEST_NAME
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.state import Character, SavedRoll

DEEPEST_SAVED = 20
_LABEL_OR_NAME = r"\[[^\[\]]*\]|@(\w+)"
_LABEL_OR_WORD = r"\[[^\[\]]*\]|(?<![\w@])(?!(?i:floor|ceil|round)\s*\()([^\W\d]\w*)"
_NOTATION = r"d(?:[0-9]|f?$)|(?:max|min|[kd][hl]|oe[hl]?|ro?|cs|x)(?![^\W\d])"
_ADDED = r"(?:^|[\w)\]}%!]\s*\+)\s*$"


def written_out(text: str, character: Character, own: Mapping[str, str], spared: Collection[str] = ()) -> str:
    """`own` are the game's stats, and `spared` the `@words` that the caller gives a meaning itself."""
    text = with_roll_signs(text, character)
    return _expanded(text, character, own, spared, ()) if "@" in text else text


def starts_with_saved_roll(text: str, character: Character) -> bool:
    return text[:1] != "@" and _with_signs(text, character)[:1] == "@"


def with_roll_signs(text: str, character: Character) -> str:
    """With an `@` before each saved roll."""
    if parses(text):
        return text
    check_in_sight(character)
    return _with_signs(text, character)


@lru_cache(maxsize=1024)
def _as_word(name: str) -> str:
    return re.sub(r"\W", "_", name)


def _with_signs(text: str, character: Character) -> str:
    """`sword+2` as `@sword+2`. A name of several words, or with a hyphen, can only come first."""
    if not character.rolls:
        return text
    for end in reversed([word.end() for word in re.finditer(r"\w++(?!\s*\()", text[: LONGEST_NAME + 1])]):
        if saved := character.rolls.get(fold(text[:end])):
            text = f"@{_as_word(saved.name)}{text[end:]}"
            break
    names = {_as_word(saved.name): key for key, saved in character.rolls.items()}

    def signed(found: re.Match[str]) -> str:
        key = match(found[1], names) if found[1] and not re.match(_NOTATION, fold(found[1])) else None
        return found[0] if key is None else f"@{_as_word(character.rolls[key].name)}"

    return re.sub(_LABEL_OR_WORD, signed, text)


def _saved_roll(word: str, character: Character, own: Mapping[str, str]) -> SavedRoll | None:
    """The saved roll that `@word` stands for, unless it stands for a stat."""
    if not character.rolls:
        return None
    rolls = {_as_word(each.name): each for each in character.rolls.values()}
    if word in rolls or ((stat := character.stats.get(word)) and stat.name == word):
        return rolls.get(word)
    stats = [*own, *(_as_word(stat.name) for stat in character.stats.values())]
    return match(word, {**dict.fromkeys(stats), **rolls})


def _die(name: re.Match[str], character: Character) -> SavedRoll | None:
    """A stat that was typed as a die stands for it, unless it is giving a die's size."""
    stat = character.stats.get(fold(name[1]))
    if stat is None or stat.tag != DIE or name.string[: name.start()].lower().endswith("d("):
        return None
    return SavedRoll(stat.name, f"d{stat.value}", stat.entry)


@lru_cache(maxsize=256)
def _names_in(text: str) -> tuple[re.Match[str], ...]:
    return tuple(found for found in re.finditer(_LABEL_OR_NAME, text) if found[1])


def _expanded(
    text: str, character: Character, own: Mapping[str, str], spared: Collection[str], within: tuple[str, ...]
) -> str:
    parts, at, length = [], 0, len(text)
    for found in _names_in(text):
        if fold(found[1]) in spared or not (saved := _saved_roll(found[1], character, own) or _die(found, character)):
            continue
        _check_no_loop(character, saved.name, within)
        inner = _expanded(with_roll_signs(saved.expression, character), character, own, spared, (*within, saved.name))
        if (length := length + len(inner)) > LONGEST_EXPRESSION:
            raise Refusal(tr("Written out, that roll has over {limit:,} characters.", limit=LONGEST_EXPRESSION))
        # Where it is simply added, brackets would change nothing, and would hide its terms from the working.
        added = re.search(_ADDED, text[: found.start()]) and text[found.end() :].lstrip()[:1] in ("", "+", "-")
        parts += [text[at : found.start()], inner if added else f"({inner})"]
        at = found.end()
    return "".join([*parts, text[at:]])


def _check_no_loop(character: Character, name: str, within: tuple[str, ...]) -> None:
    if name in within:
        raise Refusal(
            tr(
                "{name}'s {roll} stands for itself ({loop}). Set one of them to plain dice.",
                name=character.name,
                roll=name,
                loop=" -> ".join([*within[within.index(name) :], name]),
            )
        )
    if len(within) >= DEEPEST_SAVED:
        raise Refusal(tr("Saved rolls go at most {limit} deep, one inside another.", limit=DEEPEST_SAVED))

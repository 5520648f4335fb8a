"""A form's blanks: which a sheet has, and the words that they make once they are filled in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, assert_never

from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.protocol.buttons import Blank, Form
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, AnyTable, Character, Stat

_MOST_SUGGESTED = 8


class Filled(Value):
    """What was put in one blank, or in a few that go together."""

    kind: Literal["words", "word", "number", "signed", "change", "names", "rows", "pair", "all", "list", "why"]
    texts: tuple[str, ...]
    before: str = ""
    shape: str = ""


def line_from(start: str, blanks: Iterable[Filled]) -> str:
    return " ".join(filter(None, [start, *map(_words, _put_together(blanks))]))


def _put_together(blanks: Iterable[Filled]) -> list[Filled]:
    """Each that has a shape goes into the word before it."""
    found: list[Filled] = []
    has_lead = has_steps = False
    for blank in blanks:
        text = "".join(blank.texts).strip()
        if not (blank.shape and found):
            found.append(blank)
            has_lead, has_steps = bool(text), False
            continue
        shape = blank.shape
        if shape.startswith(";"):
            shape, has_lead, has_steps = shape if has_steps else f"={shape[2:]}", bool(text), has_steps or bool(text)
        if text and has_lead:
            found[-1] = replace(found[-1], texts=("".join(found[-1].texts).strip() + shape.replace("{}", text),))
    return found


def _words(blank: Filled) -> str:
    texts = [text.strip() for text in blank.texts]
    if not (given := [text for text in texts if text]):
        return ""
    before, first = blank.before, given[0]
    match blank.kind:
        case "words" | "number":
            return before + " ".join(given)
        case "word":
            return quote(before + first)
        case "signed":
            number = first if first[0] in "+-" else f"+{first}"
            return quote(before + ":".join([number, *given[1:]])) if texts[0] else ""
        case "change":
            return quote(f"{before}{'-' if first[0] in '-−' else '+'}={first.lstrip('+-− ')}")
        case "names":
            return " ".join(quote(name.strip()) for name in re.split(r"[,;\t\n]", first) if name.strip())
        case "rows":
            return " ".join(quote(row.strip()) for row in first.splitlines() if row.strip())
        case "pair":
            return quote("=".join(texts))
        case "all":
            return " ".join(given) if given == texts else ""
        case "list":
            return quote(before + ",".join(given))
        case "why":
            return '--why "' + first.replace('"', '""') + '"'
        case _:
            assert_never(blank.kind)


def forms(game: AnyGame, table: AnyTable, chosen: Sequence[Character]) -> list[Form]:
    return sorted((form for each in game.all_buttons for form in each.forms(table, chosen)), key=lambda form: form.rank)


def seat_forms(game: AnyGame, table: AnyTable, character: Character) -> list[Form]:
    return [form for each in game.all_buttons for form in each.seat_forms(table, character)]


def sheet_blanks(game: AnyGame, table: AnyTable, character: Character) -> list[Blank]:
    """What is on a sheet, and what the game expects there. For the GM, a newcomer's sheet."""
    blanks: dict[str, Blank] = {}
    for blank in (blank for form in forms(game, table, [character]) if form.place == "sheet" for blank in form.blanks):
        blanks.setdefault(blank.before, replace(blank, label=game.stat_word(blank.label)))
    for name in _expected(game, table) if character.id == GM else ():
        blanks.setdefault(f"{name}=", Blank("word", game.stat_word(name), f"{name}="))
    values = {stat.name: _as_typed(stat) for stat in character.stats.values()}
    for name, value in (values | {roll.name: roll.expression for roll in character.rolls.values()}).items():
        blank = blanks.get(f"{name}=") or Blank("word", game.stat_word(name), f"{name}=")
        blanks[f"{name}="] = replace(blank, value=value)
    return list(blanks.values())


def _expected(game: AnyGame, table: AnyTable) -> Iterator[str]:
    yield from game.rules.stats.values()
    usual = Counter(stat.name for each in table.cast.values() for stat in each.stats.values())
    yield from (name for name, _ in usual.most_common(_MOST_SUGGESTED))


def _as_typed(stat: Stat) -> str:
    if stat.maximum is not None:
        return f"{stat.value}/{stat.maximum}"
    return f"{stat.value}:{stat.tag}" if stat.tag else str(stat.value)

"""Reading the `like` of an `add`: a sheet from the library, or that of someone at the table."""

import re
from collections.abc import Sequence
from typing import Any

from rollbook.domain.chance.joint import blank_chance
from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.forms import sheet_blanks
from rollbook.domain.language.settings import read_setting
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Add, Newcomer, Setting
from rollbook.domain.table.decide import decide
from rollbook.domain.table.prepared import PreparedSheet
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import Character
from rollbook.domain.table.versions import ACTIONS_SINCE

ROLL = "roll"


class Likeness(Value):
    sheet: PreparedSheet
    of: int = 0
    """Whose it is, if they are at the table."""


def take_likeness(reader: Reader[Any], game: AnyGame) -> Likeness | None:
    """The words from `like` up to the first stat."""
    words = reader.words
    start = next((at for at, word in enumerate(words[:-1]) if at and word.text == "like" and not word.quoted), None)
    if start is None:
        return None
    end = next((at for at in range(start + 1, len(words)) if "=" in words[at].text), len(words))
    name = " ".join(word.text for word in words[start + 1 : end]) or reader.misuse(tr("like needs a name after it"))
    del words[start:end]
    if reader.named_exactly(name):
        original = reader.table.sheet(0) if fold(name) == "gm" else reader.find(name)
        return Likeness(_unhurt(reader, game, original), original.id)
    return Likeness(reader.load.library().find(PreparedSheet, name))


def _unhurt(reader: Reader[Any], game: AnyGame, original: Character) -> PreparedSheet:
    check_in_sight(original)
    values = {each.before[:-1]: each.value for each in sheet_blanks(game, reader.table, original) if each.value}
    full = {name: re.sub(r"^[0-9]+/([0-9]+)$", r"\1/\1", value) for name, value in values.items() if name != "temp"}
    return PreparedSheet(original.name, tuple(read_setting(game, name, value) for name, value in full.items()))


def with_hit_dice(reader: Reader[Any], like: Likeness, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """For `hp=roll`."""
    is_asked = [fold(name) == (health_stat(reader.table) or "hp") and fold(text) == ROLL for name, text in pairs]
    if any(is_asked) and not like.sheet.hit_dice:
        raise Refusal(tr("{name} has no hit dice. Give some, as in hp=2d8+2.", name=like.sheet.name))
    return [(name, like.sheet.hit_dice if asked else text) for (name, text), asked in zip(pairs, is_asked, strict=True)]


def copied(reader: Reader[Any], like: Likeness, typed: Sequence[Setting]) -> Newcomer:
    """What this game cannot play is left out, and named."""
    table, given = reader.table, {fold(each.name) for each in typed}
    settings = [each for each in like.sheet.settings if fold(each.name) not in given]

    def fits(*some: Setting) -> bool:
        try:
            decide(reader.rules, replace(table, cast={}), Add((Newcomer(1, "x", True, some),)), blank_chance(()))
        except Refusal:
            return False
        return True

    if not fits(*settings) and (unfit := [each for each in settings if not fits(each)]):
        reader.warn(
            tr("This game cannot use {names}, so that was left out.", names=listed(each.name for each in unfit))
        )
        settings = [each for each in settings if each not in unfit]
    of = like.of if reader.rules.copied and table.rules_version >= ACTIONS_SINCE else 0
    return Newcomer(0, "", True, (*settings, *typed), like=of)

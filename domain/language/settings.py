"""Reading what goes on a sheet: a name, and each STAT=N."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from string import digits

from rollbook.domain.dice.doubts import check_plain
from rollbook.domain.dice.spellings import respell
from rollbook.domain.kernel.messages import short, tr, translatable
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, nearest, nearly_spells
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.syntax.cells import Warn
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.names import LONGEST_NAME as LONGEST_NAME
from rollbook.domain.table.names import STAT_NAME as STAT_NAME
from rollbook.domain.table.names import check_name, check_stat_name, tidy_name
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.table.sheet import looks_like_a_roll
from rollbook.domain.table.state import Stat

LONGEST_SHORT_STAT = 3
_VERY_NEAR = 0.85


def read_name(text: str) -> str:
    name = tidy_name(text)
    check_name(name)
    return name


def _own(game: AnyGame) -> dict[str, str]:
    return {**game.rules.stats, **{name: name for name in game.rules.settings}}


def stat_key(word: str, game: AnyGame, sheet: Mapping[str, Stat]) -> str | None:
    """The known stat that a word spells or begins. `ac` is a stat in its own right, and never short for acrobatics."""
    rules, key = game.rules, fold(word)
    if key in rules.settings or key in sheet:
        return key
    if len(word) <= LONGEST_SHORT_STAT:
        return match(word, rules.stats)
    return match(word, {**rules.stats, **{key: key for key in sheet if key not in rules.settings}})


def known_stat(word: str, game: AnyGame, sheet: Mapping[str, Stat], *, could_be_new: bool = False) -> str | None:
    """The same, by its stored name. A write never goes by a prefix, which may be another stat's whole name."""
    key = stat_key(word, game, sheet)
    if key is None:
        return None
    name = sheet[key].name if key in sheet else key
    is_abbreviation = len(word) == LONGEST_SHORT_STAT  # Of one of the game's own, as on a printed sheet.
    if fold(word) != key and fold(word) not in game.rules.stats and not is_abbreviation:
        raise only_begins(word, name, could_be_new=could_be_new)
    return name


def only_begins(word: str, stat: str, *, could_be_new: bool = False) -> Refusal:
    if could_be_new:
        message = translatable("{word} only begins {stat}. Type {stat} in full, or add --new if it is another stat.")
    else:
        message = translatable("{word} only begins {stat}. To change it, type {stat} in full.")
    return Refusal(tr(message, word=short(word), stat=stat))


def _stat_name(word: str, game: AnyGame, sheet: Mapping[str, Stat], new: bool) -> str:
    own = _own(game)
    if new:
        key = own.get(fold(word), fold(word))
        return sheet[key].name if key in sheet else key if key in own else word
    if name := known_stat(word, game, sheet, could_be_new=True):
        return name
    if close := nearly_spells(word, own.keys() - set(game.rules.abilities)):
        raise Refusal(
            tr(
                "{word} nearly spells {close}. Type {close}, or add --new if it is another stat.",
                word=short(word),
                close=close,
            )
        )
    return word


def _lookalike(name: str, sheet: Mapping[str, Stat], beside: tuple[str, ...]) -> str | None:
    """The stat that a new one may be a slip for. Among those typed with it, only a very near one counts."""
    if len(name) <= LONGEST_SHORT_STAT:
        return None
    on_sheet = nearly_spells(name, _unlike(name, [stat.name for stat in sheet.values()]))
    return on_sheet or _very_near(name, beside)


@lru_cache(maxsize=1024)
def _very_near(name: str, beside: tuple[str, ...]) -> str | None:
    """Cached, since each row of a party's file has the same headings."""
    return nearest(name, _unlike(name, beside), _VERY_NEAR)


def _unlike(name: str, others: Collection[str]) -> list[str]:
    """Numbered stats, such as slot1 and slot2, are no slips for one another."""
    stem = fold(name).rstrip(digits)
    return [other for other in others if fold(other).rstrip(digits) != stem]


def read_settings(
    pairs: Iterable[tuple[str, str]], game: AnyGame, warn: Warn, sheet: Mapping[str, Stat], new: bool
) -> tuple[Setting, ...]:
    settings: dict[str, Setting] = {}
    pairs = [(word.strip(), game.language.plain_value(text)) for word, text in pairs]
    for word, text in pairs:
        if own := _features_own(game, word, text):
            check_stat_name(own.name, settings)
            settings[fold(own.name)] = own
            continue
        # A saved roll is never taken for a stat that its name only begins.
        name = _stat_name(word, game, sheet, new or looks_like_a_roll(text))
        check_stat_name(name, settings)
        is_unknown = not new and fold(name) not in sheet and name not in _own(game)
        if is_unknown and (close := _lookalike(name, sheet, tuple(each.name for each in settings.values()))):
            warn(
                tr("{word} is a new stat, beside {close}. If that was a slip, amend the entry.", word=name, close=close)
            )
        settings[fold(name)] = read_setting(game, name, text)
    return tuple(settings.values())


def read_setting(game: AnyGame, name: str, text: str) -> Setting:
    """A counter, a saved roll, or else a stat as the game reads it."""
    text = game.language.plain_value(text)
    if own := _features_own(game, name, text):
        return own
    if name not in game.rules.settings:
        if numbers := re.fullmatch(r"([+-]?[0-9]+) */ *([+-]?[0-9]+)", text):
            return Setting(name, f"{whole(numbers[1], name)}/{whole(numbers[2], name)}")
        if looks_like_a_roll(text):
            return Setting(name, read_dice(name, text))
        if re.fullmatch("[0-9]*/[0-9/]*", text):
            raise Refusal(tr("A counter is its value and its maximum, as in {stat}=3/4.", stat=name))
    return plain_setting(game, name, text)


def _features_own(game: AnyGame, name: str, text: str) -> Setting | None:
    return None if fold(name) in game.rules.settings or WHOLE.fullmatch(text) else game.sheet_entry(name, "", text)


def plain_setting(game: AnyGame, name: str, text: str) -> Setting:
    return game.language.read_setting(name, text) or Setting(name, whole(text, name))


def read_dice(name: str, typed: str) -> str:
    try:
        text = respell(typed.strip())
        expression_of(text, RULES_VERSION)
    except Refusal as refusal:
        raise Refusal(
            tr("{stat} takes a whole number, or dice as in {stat}=d20+@str. {problem}", stat=name, problem=refusal)
        ) from None
    check_plain(text)
    return text

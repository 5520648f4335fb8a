"""Reading what goes on a sheet: a name, and each STAT=N."""

from collections.abc import Iterable, Mapping

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.language.cells import Warn
from rollbook.domain.messages import short, tr
from rollbook.domain.numbers import whole
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold, match, nearly_spells
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.names import LONGEST_NAME as LONGEST_NAME
from rollbook.domain.table.names import STAT_NAME as STAT_NAME
from rollbook.domain.table.names import check_name, check_stat_name, tidy_name
from rollbook.domain.table.state import Stat


def read_name(text: str) -> str:
    name = tidy_name(text)
    check_name(name)
    return name


def _own(game: AnyGame) -> dict[str, str]:
    return {**game.rules.stats, **{name: name for name in game.rules.settings}}


def stat_key(word: str, game: AnyGame, sheet: Mapping[str, Stat]) -> str | None:
    if fold(word) in game.rules.settings:
        return fold(word)
    return match(word, {**game.rules.stats, **{key: key for key in sheet if key not in game.rules.settings}})


def _stat_name(word: str, game: AnyGame, sheet: Mapping[str, Stat], new: bool) -> str:
    own = _own(game)
    if key := own.get(fold(word), fold(word)) if new else stat_key(word, game, sheet):
        return sheet[key].name if key in sheet else key if key in own else word
    if close := nearly_spells(word, own):
        raise Refusal(
            tr(
                "{word} nearly spells {close}. Type {close}, or add --new if it is another stat.",
                word=short(word),
                close=close,
            )
        )
    return word


def read_settings(
    pairs: Iterable[tuple[str, str]], game: AnyGame, warn: Warn, sheet: Mapping[str, Stat], new: bool
) -> tuple[Setting, ...]:
    settings: dict[str, Setting] = {}
    for word, text in pairs:
        name = _stat_name(word.strip(), game, sheet, new)
        check_stat_name(name, settings)
        settings[fold(name)] = game.language.read_setting(name, text) or Setting(name, whole(text, name))
    return tuple(settings.values())

"""The games that come with Rollbook. Their usages stand apart from their rules, so that `--help` stays quick."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, cast

from rollbook.domain.features import FEATURES
from rollbook.domain.games.athkri import usage as athkri
from rollbook.domain.games.files import usage as files
from rollbook.domain.games.simbran import usage as simbran
from rollbook.domain.games.zuria import usage as zuria
from rollbook.domain.syntax.usage import FILE_GAMES, Usage, usages_in

if TYPE_CHECKING:
    from rollbook.domain.protocol.game import AnyGame
    from rollbook.domain.registry import FileGames, Registry

_OWN_USAGES: Mapping[str, Sequence[Usage]] = {
    "athkri": athkri.USAGES,
    "zuria": zuria.USAGES,
    "simbran": simbran.USAGES,
}
SHIPPED_USAGES = {
    "": [usage for each in FEATURES for usage in usages_in(each)],
    **_OWN_USAGES,
    FILE_GAMES: files.USAGES,
}


@cache
def shipped_games(features: tuple[str, ...] = FEATURES) -> "Registry":
    from rollbook.domain.games.plain.game import GAME as DICE
    from rollbook.domain.registry import Deferred, DeferredFiles, Registry

    return Registry(
        [*(Deferred(name, own, partial(_load, name)) for name, own in _OWN_USAGES.items()), DICE],
        DeferredFiles(files.SYSTEMS, files.USAGES, _load_files),
        features,
    )


def _load(name: str) -> "AnyGame":
    return cast("AnyGame", import_module(f"{__package__}.{name}.game").GAME)


def _load_files() -> "FileGames":
    from rollbook.domain.games.files import game

    return game

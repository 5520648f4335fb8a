"""The one place where games are registered. Each is imported on first use, so `--help` stays quick."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from rollbook.domain.language.usage import SHARED, Usage

if TYPE_CHECKING:
    from rollbook.domain.games.protocol import AnyGame

PACKAGES = {"athkri": "athkri", "zuria": "zuria", "simbran": "simbran", "dice": "plain"}
"""Each `--system` name, with its package: one that has `game.GAME` and `usage.USAGES`."""


@cache
def game_named(system: str) -> "AnyGame":
    return cast("AnyGame", import_module(f"rollbook.domain.games.{PACKAGES[system]}.game").GAME)


@cache
def own_usages(system: str) -> dict[str, Usage]:
    return {usage.verb: usage for usage in import_module(f"rollbook.domain.games.{PACKAGES[system]}.usage").USAGES}


@cache
def usages(system: str | None = None) -> dict[str, Usage]:
    """The commands that write an entry in one game or, given none, in any."""
    shared = {usage.verb: usage for usage in SHARED}
    if system:
        return shared | own_usages(system)
    for each in PACKAGES:
        shared |= {verb: usage for verb, usage in own_usages(each).items() if verb not in shared}
    return shared

"""Reading a game's TOML file: one of the GM's own, or one that comes with Rollbook."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.registry import GameFile
from rollbook.domain.syntax.cells import Row, Warn
from rollbook.infrastructure.files.reading import decode_text

LONGEST_GAME = 1_000_000
"""Characters. TOML takes some fifty times its size in memory to read."""

SHIPPED_TITLES = (
    translatable("Twenty-sided"),
    translatable("Percentile"),
    translatable("Two six-sided"),
    translatable("Fate dice"),
    translatable("Dice pool"),
    translatable("Wild die"),
    translatable("Four degrees"),
    translatable("Challenge dice"),
    translatable("Two twelves"),
    translatable("Sixes"),
)
"""A title is shown as a message is, so listing these puts them in the catalogues."""


def game_in(data: bytes, name: str, rows: Callable[[str], Sequence[Row]], warn: Warn) -> GameFile:
    file = PurePath(name).name

    def guessed(_: str) -> None:
        warn(tr("{file} is not Unicode, so its encoding was guessed. Save it as UTF-8 to be sure.", file=file))

    text = decode_text(data, name, None, guessed)
    if len(text) > LONGEST_GAME:
        raise Refusal(
            tr("{file} is over 1 MB, which is too long for a game. Give its tables files of their own.", file=file)
        )
    return GameFile(file, text, rows, warn)

"""Reading `roll`."""

from typing import Any

from rollbook.domain.games.protocol import Language
from rollbook.domain.language.rolls import read_roll

LANGUAGE: Language[Any] = Language(verbs={"roll": read_roll})

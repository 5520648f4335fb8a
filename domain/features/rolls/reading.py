"""Reading `roll`."""

from typing import Any

from rollbook.domain.language.rolls import read_roll
from rollbook.domain.protocol.game import Language

LANGUAGE: Language[Any] = Language(verbs={"roll": read_roll})

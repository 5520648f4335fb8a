"""health."""

from typing import Any

from rollbook.domain.games.protocol import Wording

WORDING: Wording[Any] = Wording()

"""The games that come with Rollbook. Their usages stand apart from their rules, so that `--help` stays quick."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rollbook.domain.games.athkri import usage as athkri
from rollbook.domain.games.simbran import usage as simbran
from rollbook.domain.games.usage import Usage
from rollbook.domain.games.zuria import usage as zuria

if TYPE_CHECKING:
    from rollbook.domain.games.registry import Registry

SHIPPED_USAGES: Mapping[str, Sequence[Usage]] = {
    "athkri": athkri.USAGES,
    "zuria": zuria.USAGES,
    "simbran": simbran.USAGES,
}


@cache
def shipped_games() -> "Registry":
    from rollbook.domain.games.athkri.game import GAME as ATHKRI
    from rollbook.domain.games.plain.game import GAME as DICE
    from rollbook.domain.games.registry import Registry
    from rollbook.domain.games.simbran.game import GAME as SIMBRAN
    from rollbook.domain.games.zuria.game import GAME as ZURIA

    return Registry([ATHKRI, ZURIA, SIMBRAN, DICE])

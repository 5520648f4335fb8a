"""What lies on an Athkri table."""

from collections.abc import Mapping

from rollbook.domain.chance.faces import Deck
from rollbook.domain.games.athkri.events import CheckResolved
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.state import Table

STATS = {"luck": "luck", "suerte": "luck"}


class AthkriState(Value):
    """What lies on an Athkri table."""

    deck: Deck
    holders: frozenset[int]
    spent_at: Mapping[int, int]
    """The entry at which each player last spent a Joker."""
    chips: Mapping[int, int]
    checks: Mapping[int, CheckResolved] = {}
    """The open checks by their entries, oldest first."""

    def with_chips(self, who: int, more: int) -> "AthkriState":
        return replace(self, chips={**self.chips, who: self.chips.get(who, 0) + more})


AthkriTable = Table[AthkriState]
BLANK = AthkriState(Deck(jokers=2), frozenset(), {}, {})

"""The evenings that a campaign did not go on from. A GM can start again from an earlier one, and so drop its rolls."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger


class LeftBehind(Value):
    session: str
    after: str
    """The last evening that it shares with the campaign as that went on."""
    instead: str
    """The evening that followed that one in its place."""
    text: str


class Begun(Value):
    id: str
    name: str
    ledger: Ledger

    @property
    def parent(self) -> str | None:
        return self.ledger.start.parent.session if self.ledger.start.parent else None


def left_behind(evenings: Sequence[Begun]) -> dict[str, LeftBehind]:
    """By session id. The campaign is the line to the evening begun last, or of two in one second, listed last."""
    by_id = {each.id: each for each in evenings}
    followed = {each.parent for each in evenings}
    went_on_with: dict[str, Begun] = {}
    found: dict[str, LeftBehind] = {}
    for last in sorted((each for each in reversed(evenings) if each.id not in followed), key=_began, reverse=True):
        line = _line_to(last, by_id)
        fork = next((each for each in line if each.id in went_on_with), None)
        if fork is None:
            went_on_with |= {earlier.id: later for later, earlier in pairwise(line)}
        else:
            found |= {each.id: _left(each, fork, went_on_with[fork.id]) for each in line[: line.index(fork)]}
    return found


def _left(evening: Begun, fork: Begun, instead: Begun) -> LeftBehind:
    text = tr(
        "{session} was left behind: after {after}, the campaign went on with {instead}. Ask the GM why.",
        session=evening.name,
        after=fork.name,
        instead=instead.name,
    )
    return LeftBehind(evening.name, fork.name, instead.name, text)


def _line_to(evening: Begun, by_id: dict[str, Begun]) -> list[Begun]:
    """It and the evenings before it, latest first."""
    line = [evening]
    # Forged evenings can follow one another in a ring.
    while len(line) < len(by_id) and (before := by_id.get(line[-1].parent or "")):
        line.append(before)
    return line


def _began(evening: Begun) -> float:
    """Evenings may be on different clocks, so their times cannot be compared as text."""
    try:
        return datetime.fromisoformat(evening.ledger.entries[0].at).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0

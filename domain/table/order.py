"""What every order of turns has in common, the shared one and a game's own."""

from collections.abc import Callable, Sequence

from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.effects import turned_off
from rollbook.domain.table.state import AnyTable, Character


class Turn(Personal):
    """Someone's turn begins, which ends the one before it. Each order of turns stores its own kind."""

    round: int


class TurnEnded(Personal):
    """A new order ends the last turn of the round before."""

    topic = "turn.ended/1"
    since = 3


def no_order() -> Refusal:
    return Refusal(tr("No order of turns is running. Start one with: initiative"))


def check_once_each(placed: Sequence[int], entering: Sequence[Character]) -> None:
    if not entering:
        raise Refusal(tr("Nobody can roll for initiative. Add characters first."))
    everyone = [*placed, *(character.id for character in entering)]
    for character in entering:
        if everyone.count(character.id) > 1:
            raise Refusal(tr("{name} would be in the order twice. Name them once.", name=character.name))


def as_played(table: AnyTable, order: Sequence[int], now: tuple[int | None, int] = (None, 0)) -> tuple[int, int] | None:
    """The turn that the entry being judged again began, if it can still come after the present one."""
    played = table.again and table.again.turn
    return played if played and played[0] in order and played != now and played[1] >= now[1] else None


def turn_after(order: Sequence[int], now: int, round: int, can_act: Callable[[int], bool]) -> tuple[int, int] | None:
    """Who is next, and in which round. None if nobody can act."""
    start = order.index(now) + 1
    for step in range(start, start + len(order)):
        rounds, at = divmod(step, len(order))
        if can_act(order[at]):
            return order[at], round + rounds
    return None


def can_act(table: AnyTable, who: int) -> bool:
    """A player who is down keeps their turn, to roll against death or be helped up."""
    character = table.cast[who]
    return not (character.removed or (character.npc and character.down) or turned_off(character, "turn"))

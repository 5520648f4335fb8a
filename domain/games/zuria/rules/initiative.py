"""The order of turns [5.1]."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.tally import Tally, total_of
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import Effort, Initiative
from rollbook.domain.games.zuria.events import OrderEnded, OrderSet, Place, TurnBegun
from rollbook.domain.games.zuria.rules.rolls import fate_dice, ready
from rollbook.domain.games.zuria.rules.validity import check_peaceful
from rollbook.domain.games.zuria.rules.wounds import can_roll
from rollbook.domain.games.zuria.state import Order, ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.table.commands import Side
from rollbook.domain.table.order import as_played, check_once_each, no_order, turn_after


def running_order(table: ZuriaTable) -> Order:
    if table.game.order is None:
        raise no_order()
    return table.game.order


def speed(place: Place) -> tuple[int, int]:
    """Ties go to the higher agility."""
    return place.total, place.agility


def ranked(sides: Sequence[int], key: Callable[[int], tuple[int, int]], again: Callable[[int], int]) -> Iterator[int]:
    """Highest first. Those still tied roll again, which orders them alone."""
    for _, tied in groupby(sorted(sides, key=key, reverse=True), key):
        group = list(tied)
        if len(group) == 1:
            yield group[0]
        else:
            yield from ranked(group, {side: (again(side), 0) for side in group}.__getitem__, again)


def everyone_able(table: ZuriaTable) -> Initiative:
    """When nobody is named, everyone who can roll does."""
    return Initiative(tuple(Effort(Side(who)) for who in table.cast if can_roll(table, who)))


def _ready(table: ZuriaTable, effort: Effort) -> ReadySide:
    check_peaceful(effort)
    stats = ("agility", *(stat for stat in effort.side.stats if stat != "agility"))
    return ready(table, replace(effort, side=replace(effort.side, stats=stats)), use="initiative")


def initiative(table: ZuriaTable, command: Initiative, chance: Chance) -> list[Event]:
    before = running_order(table).places if command.join else ()
    sides = [_ready(table, effort) for effort in command.efforts]
    check_once_each([place.who for place in before], [side.roller for side in sides])
    facts = [fact for side in sides for fact in side.facts]
    tallies: list[Tally] = []

    def roll(side: int) -> int:
        wanted = tr("four Fate dice") if len(tallies) < len(sides) else tr("re-roll for the tie")
        throw = fate_dice(sides[side], chance.draw(side, sides[side].roller), wanted)
        facts.extend(throw.drawn)
        tallies.append(throw.tally)
        return total_of(throw.tally.terms)

    places = [Place(side.roller.id, roll(at), side.roller.number("agility")) for at, side in enumerate(sides)]
    if command.join:
        order = sorted([*before, *places], key=speed, reverse=True)
    else:
        order = [places[at] for at in ranked(range(len(places)), lambda at: speed(places[at]), roll)]
    result = OrderSet(
        roll=table.entry,
        label=labels.INITIATIVE,
        side=tallies[0],
        rule="latecomer" if command.join else "initiative",
        others=tuple(tallies[1:]),
        order=tuple(order),
        joined=command.join,
    )
    return [*facts, result] if command.join else [*facts, result, TurnBegun(order[0].who, 1)]


def next_turn(table: ZuriaTable) -> list[Event]:
    order = running_order(table)
    everyone = [place.who for place in order.places]
    played = as_played(table, everyone, (order.turn, order.round))
    if after := played or turn_after(everyone, order.turn or 0, order.round, partial(can_roll, table)):
        return [TurnBegun(*after)]
    raise Refusal(tr("Nobody in the order can roll. End it with: initiative --end"))


def end_order(table: ZuriaTable) -> list[Event]:
    running_order(table)
    return [OrderEnded()]

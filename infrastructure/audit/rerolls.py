"""Which roll took the place of one that was undone."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.log.commands import SecretLine
from rollbook.domain.log.corrections.rulings import roll_behind
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import DamageHealed, DamageMarked, SceneOpened
from rollbook.domain.table.results import RollResolved, last_result

_INCIDENTAL = re.compile(r"\[[^\[\]]*\]|[+-] *[0-9]+(?![0-9]*d)|(?<![0-9])1(?=d)| ")
"""A note, a flat modifier, the 1 of 1d20, and spaces."""


def rolled_again(ledger: Ledger) -> dict[int, Entry]:
    """By an undone roll's number: the same roller's next try at the same thing, in the same scene.

    That is the first after the undo, or else the last before it, since a GM may roll again and then undo.
    """
    found = {}
    for numbers in _tries(ledger):
        for number in filter(ledger.is_voided, numbers):
            again = numbers[min(bisect(numbers, ledger.voided_by(number) or 0), len(numbers) - 1)]
            if again > number:
                found[number] = ledger.entry(again)
    return found


def _tries(ledger: Ledger) -> Iterable[list[int]]:
    """The tries at each thing, in order. Those that can be no undone roll's next try are passed over, for speed."""
    scenes = _scenes(ledger)
    tries: defaultdict[Hashable, list[int]] = defaultdict(list)
    sought: dict[Hashable, int] = {}  # Each thing whose next try is still wanted, with the undo that it must follow.
    plays: set[int] = set()  # An undone chip's next try can only be another play on the same roll.
    for entry in ledger.entries:
        undo = ledger.voided_by(number := entry.number)
        if not (undo or sought or number in plays):
            continue
        if ledger.is_play(number) and entry.source and type(entry.said.command) is not SecretLine:
            thing = bisect(scenes, ledger.position(number)), _attempted(entry, ledger.facts(number))
            tries[thing].append(number)
            if undo and (roll := roll_behind(ledger, number)) != number:
                plays.update(ledger.plays_on(roll))
            elif undo:
                sought[thing] = max(undo, sought.get(thing, 0))
            elif number > sought.get(thing, number):
                del sought[thing]
    return tries.values()


def _scenes(ledger: Ledger) -> list[int]:
    """The positions in play at which one opens."""
    return [
        position
        for position, entry in enumerate(ledger.plays())
        if SceneOpened in map(type, ledger.facts(entry.number)) and not ledger.is_voided(entry.number)
    ]


def _attempted(entry: Entry, facts: Facts) -> Hashable:
    """Who tried what. Another target or modifier makes no other check of it."""
    result = last_result(facts)
    if result is None:
        return repr(entry.said.command)
    is_amount = isinstance(result, RollResolved) and any(
        isinstance(each, DamageMarked | DamageHealed) for each in facts
    )
    played_on = None if result.roll == entry.number else result.roll
    return result.side.who, _INCIDENTAL.sub("", fold(result.label)), is_amount, played_on

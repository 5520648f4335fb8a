"""The odds of a manoeuvre. Open rolls are followed until no further die could change the verdict."""

from collections.abc import Iterator
from fractions import Fraction

from rollbook.domain.chance.tally import total_of
from rollbook.domain.games.simbran.commands import Check
from rollbook.domain.games.simbran.lists import TALENT
from rollbook.domain.games.simbran.rules.manoeuvres import Dice, Manoeuvre, attempt_check, opens_from, tally_of
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Patience, summed
from rollbook.domain.odds.every_way import walked
from rollbook.domain.table.commands import Command

FACE = Fraction(1, 100)
FOLLOW_AT_LEAST = 200


def odds(table: SimbranTable, command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, Check):
        return None
    check = attempt_check(table, command)
    if check.ability.value == TALENT:
        return walked(check)
    judged_by_table = check.results and any(row.success is not None for row in check.results.rows)
    found = summed(_ways(check, patience))
    return replace(found, success=found.success or Fraction(0)) if judged_by_table else found


def _ways(check: Manoeuvre, patience: Patience) -> Iterator[tuple[Fraction, list[Event]]]:
    opens = opens_from(check.side.roller)
    last_step = check.target.number if check.target else check.results.rows[-1].start if check.results else 0
    enough = max(last_step - total_of(check.side.terms), FOLLOW_AT_LEAST)

    def judged(faces: list[int]) -> list[Event]:
        patience()
        return [check.grade(Dice((), tally_of(check.side, "generated", faces), faces[0]), None)]

    # Past its first die an open roll is judged by its sum alone, so a first die of 100 stands for them all.
    still_open: dict[int, Fraction] = {}
    stopped: dict[int, Fraction] = {}
    for first in range(1, 101):
        if check.is_open(first):
            still_open[first] = FACE
        else:
            yield FACE, judged([first])
    while still_open:
        patience()
        chance = still_open.pop(so_far := min(still_open))
        for face in range(1, 101):
            goal = still_open if face >= opens and so_far + face < enough else stopped
            goal[so_far + face] = goal.get(so_far + face, 0) + chance * FACE
    for total, chance in stopped.items():
        yield chance, judged([100, total - 100])

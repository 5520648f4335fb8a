"""The odds of a manoeuvre. Open rolls are followed until no further die could change the verdict."""

from collections.abc import Iterator
from fractions import Fraction

from rollbook.domain.games.simbran.commands import Check
from rollbook.domain.games.simbran.lists import TALENT
from rollbook.domain.games.simbran.rules import manoeuvres
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Patience, summed
from rollbook.domain.table.commands import Command

FACE = Fraction(1, 100)
FOLLOW_AT_LEAST = 200


def odds(table: SimbranTable, command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, Check):
        return None
    ability = manoeuvres.ability_of(table.present(command.side.who), command)
    if ability.value == TALENT:
        return summed([(Fraction(1), [manoeuvres.talent(table, command, ability)])])
    results = manoeuvres.result_table(table, ability)
    judged_by_table = results and any(row.success is not None for row in results.rows)
    found = summed(_ways(table, command, patience))
    return replace(found, success=found.success or Fraction(0)) if judged_by_table else found


def _ways(table: SimbranTable, command: Check, patience: Patience) -> Iterator[tuple[Fraction, list[Event]]]:
    character = table.character(command.side.who)
    opens = manoeuvres.opens_from(character)
    results = manoeuvres.result_table(table, manoeuvres.ability_of(character, command))
    last_step = command.target if command.target is not None else results.rows[-1].start if results else 0
    added = (manoeuvres.judge(table, command, [100], "generated").side.total or 0) - 100
    enough = max(last_step - added, FOLLOW_AT_LEAST)

    def judged(faces: list[int]) -> list[Event]:
        patience()
        return [manoeuvres.judge(table, command, faces, "generated")]

    # Past its first die an open roll is judged by its sum alone, so a first die of 100 stands for them all.
    still_open: dict[int, Fraction] = {}
    stopped: dict[int, Fraction] = {}
    for first in range(1, 101):
        if manoeuvres.is_open(character, command, first):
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

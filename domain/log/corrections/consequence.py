"""What the table would notice if an entry's result changed."""

from rollbook.domain.kernel.event import Detail
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.entry import Facts
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import Outcome, last_result


class Marks(Value):
    critical: bool
    fumble: bool


class Consequence(Value):
    total: int | None = None
    outcome: Outcome | None = None
    damage: int | None = None
    damages: tuple[int, ...] = ()
    """Each mark of damage, where there are several."""
    marks: Marks | None = None
    """None where nothing was rolled."""
    against: int | None = None
    own: tuple[Detail, ...] = ()


def consequence(facts: Facts) -> Consequence:
    damages = tuple([fact.amount for fact in facts if isinstance(fact, DamageMarked)])
    found = Consequence(
        damage=damages[0] if damages else None,
        damages=damages if len(damages) > 1 else (),
        own=tuple([detail for fact in facts for detail in fact.noticed()]),
    )
    if (result := last_result(facts)) is None:
        return found
    return replace(
        found,
        total=result.side.total,
        outcome=result.outcome,
        damage=found.damage if result.dealt is None else result.dealt,
        marks=Marks(result.critical and result.flags_matter, result.fumble and result.flags_matter),
        against=result.against.total if result.against else None,
    )

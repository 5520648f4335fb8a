"""What the table would notice if an entry's result changed."""

from rollbook.domain.log.entry import Facts
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.value import Json


def upshot(facts: Facts) -> Json:
    """An entry's result: what the table would notice if it changed."""
    marks = [fact.amount for fact in facts if isinstance(fact, DamageMarked)]
    result: Json = {"total": None, "outcome": None, "damage": marks[0] if marks else None}
    if len(marks) > 1:
        result["damages"] = marks
    for fact in facts:
        result |= fact.upshot()
    return result

"""What makes the parts of a command well formed. `decide` checks these itself, since a command need not be typed."""

from collections.abc import Sequence

from rollbook.domain.messages import tr
from rollbook.domain.numbers import LARGEST_NUMBER
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Side


def check_numbers(*numbers: int | None) -> None:
    for number in numbers:
        if number is not None and abs(number) > LARGEST_NUMBER:
            raise Refusal(tr("A number must be no further from 0 than {limit:,}.", limit=LARGEST_NUMBER))


def check_targets(who: Sequence[int]) -> None:
    if not who or len(set(who)) < len(who):
        raise Refusal(tr("That needs at least one character, and none of them twice."))


def check_side(side: Side) -> None:
    check_numbers(*[modifier.value for modifier in side.modifiers])

"""saved_rolls."""

from rollbook.domain.table.mechanism import Mechanism

MECHANISM = Mechanism("saved_rolls")

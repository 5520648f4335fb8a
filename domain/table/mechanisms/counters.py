"""counters."""

from rollbook.domain.table.mechanism import Mechanism

MECHANISM = Mechanism("counters")

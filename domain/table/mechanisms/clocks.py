"""clocks."""

from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.value import Value


class Clock(Value):
    pass


MECHANISM = Mechanism("clocks")

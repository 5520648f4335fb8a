"""turns."""

from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.value import Value


class Turns(Value):
    pass


MECHANISM = Mechanism("turns")

"""tables."""

from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.value import Value


class ResultTable(Value):
    pass


MECHANISM = Mechanism("tables")

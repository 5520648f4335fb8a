"""tags."""

from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.value import Value


class Tag(Value):
    pass


MECHANISM = Mechanism("tags")

"""decks."""

from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.value import Value


class Pile(Value):
    pass


MECHANISM = Mechanism("decks")

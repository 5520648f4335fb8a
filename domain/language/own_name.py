"""A seat may leave its own name out of a line."""

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.syntax.line import Line, quote, split
from rollbook.domain.syntax.reader import PARTY
from rollbook.domain.table.state import THE_GM


def with_own_name(ledger: Ledger, line: Line, who: int) -> Line:
    """The line with the seat's name after its verb, unless it starts with somebody's."""
    table = ledger.table
    names = {PARTY, THE_GM.name, *(fold(each.name) for each in table.cast.values())}
    own = table.sheet(who)
    first = fold(line.words[0].text) if line.words else ""
    is_own_word = first != fold(own.name) and (first in own.stats or first in own.rolls)
    if first in names and not is_own_word and (len(line.words) > 1 or line.verb != "cut"):
        return line
    verb, *rest = line.text.split(None, 1)
    return split(" ".join([verb, quote(own.name), *rest]))

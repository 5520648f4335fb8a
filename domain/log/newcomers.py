"""The ids that an `add` gives. None is given twice, even after an undo, since the log names characters by id."""

from collections.abc import Sequence

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.commands import Add, Command, Newcomer


def numbered(ledger: Ledger, newcomers: Sequence[Newcomer], before: Command | None = None) -> Add:
    """`before` is the line being amended. Its ids stay, by name and then in order, so that later entries hold."""
    former = {fold(each.name): each.id for each in before.newcomers} if isinstance(before, Add) else {}
    named = {fold(each.name) for each in newcomers}
    free = [who for name, who in former.items() if name not in named]
    ids = iter([*free, *range(ledger.next_id, ledger.next_id + len(newcomers))])
    return Add(tuple(replace(each, id=former.get(fold(each.name)) or next(ids)) for each in newcomers))

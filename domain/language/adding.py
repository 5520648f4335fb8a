"""How much of each newcomer an `add` keeps from the players."""

from typing import Any

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.sheets import read_newcomers
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.newcomers import numbered
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Add, Command, Newcomer
from rollbook.domain.table.hidden import hides_monsters
from rollbook.domain.table.versions import HIDDEN_MONSTERS_SINCE


def read_add(ledger: Ledger, reader: Reader[Any], before: Command | None) -> Add:
    """`before` is the line being amended. Unless this one says otherwise, its newcomers stay as known as they were."""
    is_open, is_secret = reader.flag("--open"), reader.line.secret
    if is_open and is_secret:
        raise Refusal(tr("--open shows the players a sheet, and --secret keeps it from them. Give one."))
    command = numbered(ledger, read_newcomers(reader, ledger.game), before)
    if reader.table.rules_version < HIDDEN_MONSTERS_SINCE:
        return replace(command, hidden=is_secret)
    former = {each.id: each for each in before.newcomers} if isinstance(before, Add) else {}
    # In a file that has the players' sheets too, --secret is for the GM's.
    is_mixed = any(each.npc for each in command.newcomers)

    def kept(each: Newcomer) -> Newcomer:
        if each.unseen or (is_secret and (each.npc or not is_mixed)):
            return replace(each, hidden=True, unseen=True)
        if each.hidden or is_open or not each.npc:
            return each
        if was := former.get(each.id):
            return replace(each, hidden=was.hidden, unseen=was.unseen)
        return replace(each, hidden=hides_monsters(reader.table))

    return Add(tuple(map(kept, command.newcomers)))

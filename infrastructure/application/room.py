"""Keeping a table small enough for the next evening's entry 1 to hold it."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.carry_over import left_on, split_hidden
from rollbook.domain.log.commands import Redo, Undo
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.commands import Return
from rollbook.domain.table.hidden import SheetHidden
from rollbook.domain.table.state import AnyTable
from rollbook.infrastructure.logformat.codec import Codec, canonical
from rollbook.infrastructure.logformat.entries import LARGEST_ENTRY
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.logformat.wrapping import wrapped

LARGEST_CARRIED = LARGEST_ENTRY - 500_000
"""The rest is for the line itself, the house rules and the seats."""
_EACH_CHARACTER = 150
"""What entry 1 may add as it seats them."""
_EACH_SEAL = 500
_MOST_GROWTH = 10
"""How many times its own size an entry may add, since entry 1 escapes its facts and seals copies of them."""


def check_room(codec: Codec, session: Session, before: AnyTable, size: int) -> None:
    """Refuses the last entry, of this `size`, if the table grew past the limit with it.

    The table is measured only when the room that was known has run out, or the entry may add more than it holds.
    """
    ledger, (known_at, room) = session.ledger, session.room
    entry = ledger.entries[-1]
    brings_back = entry.restated or isinstance(entry.said.command, Undo | Redo | Return)
    starts_sealing = any(isinstance(fact, SheetHidden) for fact in entry.facts) and not any(
        each.hidden and not each.removed for each in before.cast.values()
    )
    if not (brings_back or starts_sealing) and known_at == entry.number - 1 and room >= _MOST_GROWTH * size:
        session.room = (entry.number, room - _MOST_GROWTH * size)
        return
    now = _carried_size(codec, ledger, ledger.table)
    if now > LARGEST_CARRIED and now > _carried_size(codec, ledger, before):
        raise Refusal(
            tr(
                "That would make the table too large to carry over to the next evening, which takes at most "
                "{size} MB. Remove some of the GM's characters, or replace a table or a deck with a smaller one.",
                size=LARGEST_CARRIED / 1_000_000,
            )
        )
    session.room = (entry.number, LARGEST_CARRIED - now)


def _carried_size(codec: Codec, ledger: Ledger, table: AnyTable) -> int:
    """A hidden sheet has a seal of its own, and puts a sealed copy of the whole entry beside the public one."""

    def sizes(facts: Facts) -> tuple[int, int]:
        stored = b"".join(b'["%s",%s],' % (topic.encode(), data) for topic, data in map(codec.encode, facts))
        return len(stored), len(canonical(stored.decode()))

    parts = split_hidden((*ledger.game.definition, *left_on(ledger.game.rules, table)))
    (public, sealed), (_, hidden) = (sizes(tuple(wrapped(codec, fact) for fact in part)) for part in parts)
    sheets = sum(isinstance(fact, SheetHidden) for fact in parts[0])
    size = public + _EACH_CHARACTER * len(table.cast)
    return size + sealed + 2 * hidden + _EACH_SEAL * sheets + _EACH_CHARACTER * len(table.cast) if sheets else size

"""Checking seats' keys and joint faces, which needs no seed."""

from contextlib import suppress

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.chance.joint import Joint
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.commands import Salted
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import KeysBegun, KeyUsed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.keys import is_hex, next_key, opens, series
from rollbook.domain.log.secrecy.given import redrawn


def dice_problem(ledger: Ledger, entry: Entry, seeds: Seeds) -> str | None:
    """What is wrong with an entry's keys or joint faces, where that can be told apart from the rules."""
    if problem := series_problem(entry, seeds):
        return problem
    used = next((fact for fact in entry.facts if isinstance(fact, KeyUsed)), None)
    seat, request = ledger.seats.taken.get(entry.said.actor), entry.said.request
    if not (used and seat and request and is_hex(request.bits)):
        return None
    if not opens(used.key, seat.commitment):
        return tr("its key is not the one that was committed to")
    with suppress(Refusal):
        if seeds.table and seat.salt and used != next_key(ledger.seats, seat, seeds, None):
            return tr("its keys are not those that the seed gives")
        if (
            redrawn(
                ledger.game.rules,
                entry.facts,
                ledger.table,
                Joint(bytes.fromhex(used.key), bytes.fromhex(request.bits)),
            )
            != entry.facts
        ):
            return tr("its faces are not those that its key and bits give")
    return None


def series_problem(entry: Entry, seeds: Seeds) -> str | None:
    private = entry.said.command.salt if isinstance(entry.said.command, Salted) else ""
    for fact in entry.facts:
        if not (isinstance(fact, KeysBegun) and seeds.table and (salt := fact.salt or private)):
            continue
        if fact != series(seeds.table, fact.who, salt, private=not fact.salt):
            return tr("its keys are not those that the seed gives")
    return None

"""A seat's line of play: tried on blank faces first, and then rolled with its key and its player's bits."""

from msgspec import json

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.chance.faces import Drawn
from rollbook.domain.chance.generated import Seeds, digest
from rollbook.domain.chance.joint import Joint
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import SealedLine
from rollbook.domain.log.entry import Entry, Facts, Request, Seal, Statement, draws_in
from rollbook.domain.log.events import KeyUsed, RollSpoiled
from rollbook.domain.log.hidden_index import public_facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.playing import Played, decide_said, table_to_play_on
from rollbook.domain.log.receipts import entry_in
from rollbook.domain.log.repeats import could_keep
from rollbook.domain.log.seats.keys import is_hex, next_key
from rollbook.domain.log.seats.permissions import may_rest_on_hidden_sheets, only_when_called
from rollbook.domain.log.secrecy.given import given_facts, redrawn
from rollbook.domain.table.owed import Settle
from rollbook.domain.table.people import people_named
from rollbook.domain.table.results import last_result
from rollbook.domain.table.state import AnyTable


def rehearse(ledger: Ledger, said: Statement, *, real_dice: bool = False, table: AnyTable | None = None) -> Played:
    """A line played on faces that are always the same. It tells nothing of those to come."""
    table = table or table_to_play_on(ledger, said)
    return decide_said(ledger, table, said, _chance(ledger, said, Joint(bytes(32), bytes(32)), real_dice=real_dice))


def _chance(ledger: Ledger, said: Statement, supply: Joint, *, real_dice: bool = False) -> Chance:
    """If only a hit asked for more faces, a seat could find a hidden number by trying faces that it never sends."""
    is_blind = said.actor and said.faces and ledger.start.rules_version >= versions.OWN_TURNS_SINCE
    named = {*people_named(said.command), *(each.by for each in ledger.table.owed if isinstance(said.command, Settle))}
    return Chance(supply, said.faces, real_dice=real_dice, every_roll=bool(is_blind and named & ledger.sheets.hidden))


def try_for_seat(ledger: Ledger, said: Statement, *, real_dice: bool = False) -> Played:
    tried = rehearse(ledger, said, real_dice=real_dice or ledger.table.rules["faces"] == "entered")
    if tried.seal and not may_rest_on_hidden_sheets(ledger, said):
        raise only_when_called()
    return tried


def plan_of(ledger: Ledger, said: Statement, tried: Facts, seal: Seal | None) -> str:
    """Stands for a command and the dice or deck that it draws on. Empty if it needs no joint faces.

    A hash of a few small numbers can be searched, so it holds only what players may see.
    """
    command = said.command.public().without_hidden() if ledger.keeps_private else said.command.without_hidden()
    if seal and seal.sheets and ledger.start.rules_version >= versions.SEALED_CALLS_SINCE:
        command, draws = SealedLine(command.verb), _joint_draws(public_facts(tried, seal.sheets))[:1]
    else:
        draws = _joint_draws(tried)
    return digest(b"rollbook plan", json.encode([command, draws], order="sorted")).hex() if draws else ""


def play_for_seat(ledger: Ledger, said: Statement, request: Request, seeds: Seeds, recorded: Entry | None) -> Played:
    table = table_to_play_on(ledger, said)
    if recorded and isinstance(said.command, SealedLine):
        return _as_given(ledger, table, said, request, seeds, recorded)
    tried = try_for_seat(ledger, said)
    if (plan := plan_of(ledger, said, tried.facts, tried.seal)) and not request.bits:
        raise Refusal(tr("That line draws faces, so it must be tried first, and sent with fresh bits."), code="changed")
    if request.plan != plan:
        raise Refusal(tr("The dice or the deck changed while you were rolling. Roll again."), code="changed")
    if (result := last_result(tried.facts)) and 0 < entry_in(request.receipt) < result.roll <= ledger.last:
        raise Refusal(
            tr("Another check came in meanwhile, at entry {entry}. Look at it first.", entry=result.roll),
            code="changed",
        )
    if not plan:
        _check_no_bits(request)
        return tried
    used, supply = _key_for(ledger, said, request, seeds, recorded)
    try:
        played = decide_said(ledger, table, said, _chance(ledger, said, supply))
    except Refusal:
        played = spoiled(said, tried)
    return replace(played, facts=(used, *played.facts))


def spoiled(said: Statement, played: Played) -> Played:
    """To refuse a roll once its faces are known would let them decide whether it counts."""
    return Played((RollSpoiled(said.actor),), played.seal and replace(played.seal, written=()))


def crossed_with(entry: Entry) -> range:
    """The entries that a seat had not seen when it sent its bits."""
    request = entry.said.request
    return range(entry_in(request.receipt) + 1, entry.number) if request and request.bits else range(0)


def _as_given(
    ledger: Ledger, table: AnyTable, said: Statement, request: Request, seeds: Seeds, recorded: Entry
) -> Played:
    facts = given_facts(table, recorded.facts, recorded.seal, could_keep(ledger, said))
    if not request.bits:
        _check_no_bits(request)
        return Played(redrawn(ledger.game.rules, facts, table, OnRecord(())))
    if not (request.plan and (_joint_draws(facts) or facts == (RollSpoiled(said.actor),))):
        raise Refusal(tr("The seat sent bits, and no faces came of them."))
    used, supply = _key_for(ledger, said, request, seeds, recorded)
    return Played((used, *redrawn(ledger.game.rules, facts, table, supply)))


def _joint_draws(facts: Facts) -> list[Drawn]:
    return [drawn for drawn in draws_in(facts) if drawn.source == "joint"]


def _check_no_bits(request: Request) -> None:
    if request.bits or request.commitment or request.plan:
        raise Refusal(tr("That line draws no faces, so it takes no bits."), code="changed")


def _key_for(
    ledger: Ledger, said: Statement, request: Request, seeds: Seeds, recorded: Entry | None
) -> tuple[KeyUsed, Joint]:
    seat = ledger.seats.taken[said.actor]
    if not is_hex(request.bits):
        raise Refusal(tr("The bits are 64 hexadecimal digits, in lower case."))
    if request.commitment != seat.commitment:
        raise Refusal(tr("That roll was against a key that is no longer the next. Roll again."), code="stale")
    if entry_in(request.receipt) < max(
        seat.committed_at, said.call or 0, said.command.entry if isinstance(said.command, Settle) else 0
    ):
        raise Refusal(tr("A roll is sent with a receipt from after its key and its call were recorded."), code="stale")
    used = next_key(ledger.seats, seat, seeds, recorded)
    return used, Joint(bytes.fromhex(used.key), bytes.fromhex(request.bits))

"""Taking a seat, revoking it, and carrying it into the next evening."""

from rollbook.domain.chance.generated import Seeds, digest
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import RenewKeys, Start, TakeSeat, Unseat
from rollbook.domain.log.entry import Entry, Facts, draws_in
from rollbook.domain.log.events import CallMade, KeysBegun, Seating, SeatRevoked, SeatTaken
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seat_index import Seat
from rollbook.domain.log.seats.keys import SALT_DIGITS, begun, is_hex, series
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_targets


def take_seat(ledger: Ledger, command: TakeSeat, seeds: Seeds, recorded: Entry | None) -> Facts:
    table, seats = ledger.table, ledger.seats
    character = table.sheet(command.who)
    if table.rules.get("seats") == "closed" and ledger.entries[-1].said.command != Unseat((command.who,), moving=True):
        raise Refusal(tr("The GM has closed the seats. You can still watch."))
    if character.npc:
        raise Refusal(tr("{name} is the GM's character. Choose a player's.", name=character.name))
    if character.id in seats.taken:
        raise Refusal(
            tr("Someone already plays {name}. If that should be you, ask the GM for your pass.", name=character.name)
        )
    if not is_hex(command.holder) or seats.once_held(command.holder):
        raise Refusal(tr("Each seat needs a new secret of its own."))
    return SeatTaken(character.id, command.holder), begun(ledger, character.id, command.salt, seeds, recorded)


def unseat(ledger: Ledger, command: Unseat) -> Facts:
    check_targets(command.who)
    for who in command.who:
        if who not in ledger.seats.taken:
            name = ledger.names.get(who) or ledger.table.character(who).name
            raise Refusal(tr("Nobody has {name}'s seat. To see who is seated: state", name=name))
    return tuple(map(SeatRevoked, command.who))


def renew_keys(ledger: Ledger, command: RenewKeys, seeds: Seeds, recorded: Entry | None) -> Facts:
    if not ledger.seats.taken:
        raise Refusal(tr("Nobody is seated, so there are no keys to renew."))
    return tuple(begun(ledger, who, command.salt, seeds, recorded) for who in sorted(ledger.seats.taken))


def seated(ledger: Ledger) -> list[Seat]:
    """The seats whose characters are still players'."""
    cast = ledger.table.cast
    return [seat for who, seat in sorted(ledger.seats.taken.items()) if who in cast and cast[who].is_player]


def takes_newcomers(table: AnyTable) -> bool:
    return table.rules_version >= versions.SEATS_SINCE and not table.ended and table.rules.get("seats") != "closed"


def free_characters(ledger: Ledger) -> list[Character]:
    """Those that a newcomer could take."""
    table = ledger.table
    if not takes_newcomers(table):
        return []
    return [
        each for each in table.cast.values() if each.is_player and not (each.removed or each.id in ledger.seats.taken)
    ]


def with_keys(start: Start, carried: Facts, seed: bytes, salt: str) -> tuple[Start, Facts]:
    """What an evening starts with: each seat that is carried over begins a new series."""
    private = start.rules_version >= versions.PRIVATE_LINES_SINCE
    keys = [series(seed, fact.who, salt, private=private) for fact in carried if isinstance(fact, SeatTaken)]
    return replace(start, salt=salt if keys and private else ""), (*carried, *keys)


def are_well_seated(start: Start, carried: Facts) -> bool:
    """Whether the seats in entry 1 are players', each with one series and nothing else."""
    players = {fact.who for fact in carried if isinstance(fact, CharacterAdded) and not fact.npc}
    taken = [fact for fact in carried if isinstance(fact, SeatTaken)]
    keys = [fact for fact in carried if isinstance(fact, KeysBegun)]
    digits = 0 if start.rules_version >= versions.PRIVATE_LINES_SINCE else SALT_DIGITS
    return (
        [fact for fact in carried if isinstance(fact, Seating | CallMade)] == [*taken, *keys]
        and [fact.who for fact in keys]
        == [fact.who for fact in taken]
        == sorted(players & {each.who for each in taken})
        and all(drawn.source != "joint" for drawn in draws_in(carried))
        and all(is_hex(fact.holder) for fact in taken)
        and all(is_hex(fact.commitment) and is_hex(fact.salt, digits) for fact in keys)
        and len({fact.commitment for fact in keys}) == len({fact.holder for fact in taken}) == len(keys)
    )


def pass_for(seat: Seat, seeds: Seeds) -> str:
    """What gives a seat back to its player. It serves once, since the new device is another holder."""
    mixed = digest(b"rollbook pass", seeds.secret or b"", seat.salt.encode(), seat.holder.encode())
    return mixed.hex()[:16]

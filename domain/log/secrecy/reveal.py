"""Opening seals: one secret's, a hidden sheet's, or all."""

from collections.abc import Iterable, Sequence

from rollbook.domain.chance.faces import SeedName
from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Reveal
from rollbook.domain.log.entry import Facts, Secret, Statement
from rollbook.domain.log.events import SealOpened, SeedRevealed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.playing import unseen_in
from rollbook.domain.table.hidden import SheetRevealed

REVEALED_AT_ONCE = 2_000_000
"""Bytes of secrets after which `reveal all` leaves the rest for another entry, so that each fits an export's line."""


def reveal(ledger: Ledger, command: Reveal, seeds: Seeds, *, replaying: bool) -> Facts:
    if command.who:
        return _sheets(ledger, command.who)
    if command.entry is not None:
        return _secret(ledger, command.entry, replaying=replaying)
    if not ledger.table.ended:
        raise Refusal(tr("reveal all gives away the secret seed, so it waits for the end. Until then: reveal N"))
    opened = list(_sheets(ledger, sorted(ledger.sheets.hidden - staying_hidden(ledger))))
    size = _size(opened)
    for number in sorted({*ledger.secrets} - {*command.but}):
        if size > REVEALED_AT_ONCE:
            return tuple(opened)
        opened += (more := _opened(ledger, number))
        size += _size(more)
    seed = revealed_seed(seeds, "screen")
    if not opened and any(seed in entry.facts for entry in reversed(ledger.entries)):
        raise Refusal(tr("Everything is already revealed."))
    return (*opened, seed)


def staying_hidden(ledger: Ledger) -> frozenset[int]:
    """The sheets that `reveal all` leaves alone, since they carry over into the next evening."""
    table = ledger.table
    if table.rules_version < versions.HIDDEN_CARRY_OVER_SINCE:
        return frozenset()
    return ledger.sheets.hidden.intersection(who for who, each in table.cast.items() if not (each.removed or each.down))


def fallen(ledger: Ledger) -> list[int]:
    """The hidden sheets of those who are down or removed."""
    table, has_fallen = ledger.table, ledger.game.rules.has_fallen
    hidden = [table.cast[who] for who in sorted(ledger.sheets.hidden) if who in table.cast]
    return [each.id for each in hidden if each.removed or each.down or has_fallen(table.game, each.id)]


def sparing_hidden_sheets(ledger: Ledger, said: Statement) -> Statement:
    """`reveal all` as it is stored. It names the secrets that it leaves, since players could not work those out."""
    if not (isinstance(said.command, Reveal) and said.command.is_all):
        return said
    return replace(said, command=Reveal(but=tuple(sorted(_spared(ledger)))))


def has_more_to_reveal(ledger: Ledger) -> bool:
    """For `reveal all`."""
    return bool(ledger.sheets.hidden - staying_hidden(ledger) or {*ledger.secrets} - _spared(ledger))


def _spared(ledger: Ledger) -> set[int]:
    staying = staying_hidden(ledger)
    spared = {number for number in ledger.secrets if staying and staying & _named_in(ledger, number)}
    return spared | {undo for number in spared for undo in ledger.secrets.sealed_undos(number)}


def renewals_opened(ledger: Ledger) -> list[SealOpened]:
    """What the players need, beside the seed, to check the generated faces."""
    return [fact for number in ledger.renewals for fact in _opened(ledger, number)]


def _size(facts: Iterable[Event]) -> int:
    return sum(len(fact.contents.encode()) for fact in facts if isinstance(fact, SealOpened))


def _secret(ledger: Ledger, number: int, *, replaying: bool) -> Facts:
    if number in ledger.renewals and ledger.secrecy(number):
        raise Refusal(tr("Entry {entry} keeps the dice to come from the players. It opens at the end.", entry=number))
    sheets = ledger.sheets.sheets_under(number)
    if ledger.secrecy(number) and not replaying:
        sheets = ledger.sheets.hidden & _named_in(ledger, number)
    if sheets:
        names = [ledger.names[who] for who in sorted(sheets)]
        raise Refusal(
            trn(
                "Entry {entry} rests on the hidden sheet of {names}. To open it: reveal {first}",
                "Entry {entry} rests on the hidden sheets of {names}. Reveal each, as in: reveal {first}",
                len(names),
                entry=number,
                names=listed(names),
                first=names[0],
            )
        )
    if not ledger.secrecy(number):
        if ledger.entry(number).seal:
            raise Refusal(tr("Entry {entry} is already revealed.", entry=number))
        raise Refusal(tr("Entry {entry} holds no secret.", entry=number))
    return tuple(fact for each in (number, *_undos_freed(ledger, number)) for fact in _opened(ledger, each))


def _named_in(ledger: Ledger, number: int) -> set[int]:
    """Whose sheets a secret may have read, in any form that it has had."""
    parts = [
        part
        for carrier, _ in ledger.secrets.seals(number)
        for part in ledger.entry(carrier).restated
        if part.entry == number
    ]
    facts = [*ledger.entry(number).facts, *(fact for part in parts for fact in part.facts)]
    lines = [ledger.entry(number).said, *(each.said for each in ledger.all_amendments(number))]
    unseen = {each.id for said in lines for each in unseen_in(ledger.table, said.command)}
    return unseen | {who for who in ledger.sheets.hidden for fact in facts if fact.without_sheets({who}) != fact}


def _sheets(ledger: Ledger, sheets: Sequence[int]) -> Facts:
    """Each sheet's own seals, and those of every entry that rests on no other that is still hidden."""
    hidden, facts = ledger.sheets.hidden, list[Event]()
    for who in sheets:
        if who not in hidden:
            name = ledger.names.get(who) or ledger.table.character(who).name
            if who in ledger.sheets.revealed:
                raise Refusal(tr("{name}'s sheet is already revealed.", name=name))
            raise Refusal(tr("{name} has no hidden sheet.", name=name))
    for subject, carrier, seal in ledger.sheets.seals() if sheets else ():
        secrets = [each.secret for each in seal.written if each.who in sheets]
        if (under := hidden.intersection(seal.sheets)) and under.issubset(sheets):
            secrets.append(seal.secret)
        facts += [_opening(subject, carrier, secret) for secret in secrets]
    return (*map(SheetRevealed, sheets), *facts)


def revealed_seed(seeds: Seeds, name: SeedName) -> SeedRevealed:
    seed = seeds.named(name)
    if seed is None:
        raise Refusal(
            tr("It does not give the table seed.") if name == "table" else tr("It does not give the secret seed.")
        )
    return SeedRevealed(name, seed.hex())


def _undos_freed(ledger: Ledger, secret: int) -> list[int]:
    """The reason for an undo or a redo may speak of any secret that it touched, so it opens with the last of them."""
    secrets = ledger.secrets
    return [undo for undo in secrets.sealed_undos(secret) if secrets.undone_in(ledger.entry(undo).facts) == {secret}]


def _opened(ledger: Ledger, number: int) -> list[SealOpened]:
    return [_opening(number, carrier, seal.secret) for carrier, seal in ledger.secrets.seals(number)]


def _opening(number: int, carrier: int, secret: Secret | None) -> SealOpened:
    if secret is None:
        raise Refusal(tr("It does not give the contents of the seal at entry {carrier}.", carrier=carrier))
    return SealOpened(number, carrier, secret.salt, secret.contents)

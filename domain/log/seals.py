"""What players see of a sealed entry, and opening one."""

from rollbook.domain.chance.faces import SeedName
from rollbook.domain.chance.generated import Seeds
from rollbook.domain.log.commands import About, Concealed, Redo, Reveal, Ruling, Undo
from rollbook.domain.log.entry import Amend, Entry, Facts, Seal, Secrecy, Statement, draws_in
from rollbook.domain.log.events import Bookkeeping, RulingGiven, SealOpened, SeedRevealed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.results import SEALED
from rollbook.domain.value import replace

REVEALED_AT_ONCE = 2_000_000
"""Bytes of secrets after which `reveal all` leaves the rest for another entry, so that each fits an export's line."""


def veil(entry: Entry) -> Entry:
    """The public form of an entry: all that enters the chain in the clear."""
    restated = tuple(
        replace(part, facts=_veil_facts(part.facts, part.seal), seal=replace(part.seal, secret=None))
        if part.seal
        else part
        for part in entry.restated
    )
    if entry.seal is None:
        return replace(entry, restated=restated)
    said = _veil_said(entry.said, entry.seal.secrecy, entry.facts)
    facts = _veil_facts(entry.facts, entry.seal)
    return replace(entry, said=said, facts=facts, seal=replace(entry.seal, secret=None), restated=restated)


def _veil_said(said: Statement, secrecy: Secrecy, facts: Facts = ()) -> Statement:
    command, faces = said.command, said.faces
    match command:
        case Amend():
            command = replace(command, said=_veil_said(command.said, secrecy))
        case Ruling() if secrecy == "secret":
            command = replace(command, verdict=SEALED)
        case About() | Concealed() | Undo() | Redo():
            pass
        case _ if secrecy == "secret":
            sources = {drawn.source for drawn in draws_in(facts)}
            command = Concealed("generated" in sources, "entered" in sources)
        case _:
            command = command.veiled()
    return replace(said, command=command, line="", why="", faces=faces if secrecy == "hidden" else ())


def _veil_facts(facts: Facts, seal: Seal) -> Facts:
    if seal.secrecy == "hidden":
        return tuple(fact.veiled() for fact in facts)
    public = [fact for fact in facts if isinstance(fact, Bookkeeping)]
    return tuple(replace(fact, verdict=SEALED) if isinstance(fact, RulingGiven) else fact for fact in public)


def reveal(ledger: Ledger, command: Reveal, seeds: Seeds) -> Facts:
    if command.entry is not None:
        if not ledger.secrecy(command.entry):
            if ledger.entry(command.entry).seal:
                raise Refusal(tr("Entry {entry} is already revealed.", entry=command.entry))
            raise Refusal(tr("Entry {entry} holds no secret.", entry=command.entry))
        numbers = [command.entry, *_undos_freed(ledger, command.entry)]
        return tuple(fact for number in numbers for fact in _opened(ledger, number))
    if not ledger.table.ended:
        raise Refusal(tr("reveal all gives away the screen seed, so it waits for the end. Until then: reveal N"))
    opened: list[SealOpened] = []
    size = 0
    for number in ledger.secrets:
        if size > REVEALED_AT_ONCE:
            return tuple(opened)
        opened += (more := _opened(ledger, number))
        size += sum(len(fact.contents.encode()) for fact in more)
    seed = revealed_seed(seeds, "screen")
    if not opened and any(seed in entry.facts for entry in reversed(ledger.entries)):
        raise Refusal(tr("Everything is already revealed."))
    return (*opened, seed)


def revealed_seed(seeds: Seeds, name: SeedName) -> SeedRevealed:
    seed = seeds.named(name)
    if seed is None:
        raise Refusal(
            tr("It does not give the table seed.") if name == "table" else tr("It does not give the screen seed.")
        )
    return SeedRevealed(name, seed.hex())


def _undos_freed(ledger: Ledger, secret: int) -> list[int]:
    """The reason for an undo or a redo may speak of any secret that it touched, so it opens with the last of them."""
    return [undo for undo in ledger.sealed_undos(secret) if ledger.secrets_undone(ledger.entry(undo).facts) == {secret}]


def _opened(ledger: Ledger, number: int) -> list[SealOpened]:
    facts = []
    for carrier, seal in ledger.seals(number):
        if seal.secret is None:
            raise Refusal(tr("It does not give the contents of the seal at entry {carrier}.", carrier=carrier))
        facts.append(SealOpened(number, carrier, seal.secret.salt, seal.secret.contents))
    return facts

"""What players see of a sealed entry."""

from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import About, Redo, Ruling, SealedLine, SecretLine, Start, Undo
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts, Repeat, Seal, Secrecy, Statement, draws_in
from rollbook.domain.log.events import Bookkeeping, RulingGiven
from rollbook.domain.log.hidden_index import public_facts
from rollbook.domain.table.results import SEALED


def public_entry(entry: Entry) -> Entry:
    """The public form of an entry: all that enters the chain in the clear."""
    if entry.private:
        entry = replace(entry, said=entry.said.public())
    restated = tuple(
        replace(part, facts=_public_facts(part.facts, part.seal), seal=part.seal.closed()) if part.seal else part
        for part in entry.restated
    )
    if entry.seal is None:
        return replace(entry, restated=restated)
    said = _sealed_said(entry.said) if entry.seal.sheets else _public_said(entry.said, entry.seal.secrecy, entry.facts)
    facts = _public_facts(entry.facts, entry.seal, entry.amended_facts if isinstance(said.command, Amend) else ())
    return replace(entry, said=said, facts=facts, seal=entry.seal.closed(), restated=restated)


def _public_said(said: Statement, secrecy: Secrecy, facts: Facts = ()) -> Statement:
    command, faces = said.command, said.faces
    match command:
        case Amend():
            command = replace(command, said=_public_said(command.said, secrecy))
        case Ruling() if secrecy == "secret":
            command = replace(command, verdict=SEALED, grade="")
        case About() | SecretLine() | Undo() | Redo():
            pass
        case _ if secrecy == "secret":
            sources = {drawn.source for drawn in draws_in(facts)}
            command = SecretLine("generated" in sources, "entered" in sources, "imported" in sources)
        case _:
            command = command.without_hidden()
    repeat = said.repeat and (Repeat(said.repeat.entry) if secrecy == "secret" else said.repeat)
    return replace(said, command=command, line="", why="", faces=faces if secrecy == "hidden" else (), repeat=repeat)


def _sealed_said(said: Statement) -> Statement:
    match command := said.command:
        case Start():
            return said
        case Amend():
            command = replace(command, said=_sealed_said(command.said))
        case About() | Undo() | Redo():
            pass
        case Ask():
            command = Ask(SealedLine(command.command.verb), command.by)
        case _:
            command = SealedLine(command.verb)
    repeat = said.repeat and replace(said.repeat, places=(), counter="", cost=0)
    return replace(said, command=command, line="", why="", faces=(), repeat=repeat)


def _public_facts(facts: Facts, seal: Seal, amended: Facts = ()) -> Facts:
    if seal.sheets:
        return public_facts(facts, seal.sheets, amended)
    if seal.secrecy == "hidden":
        return tuple(fact.without_hidden() for fact in facts)
    public = [fact for fact in facts if isinstance(fact, Bookkeeping)]
    return tuple(replace(fact, verdict=SEALED, grade="") if isinstance(fact, RulingGiven) else fact for fact in public)

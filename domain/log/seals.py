"""What players see of a sealed entry."""

from rollbook.domain.log.commands import About, Concealed, Redo, Ruling, Screened, Start, Undo
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts, Seal, Secrecy, Statement, draws_in
from rollbook.domain.log.events import Bookkeeping, RulingGiven
from rollbook.domain.log.screen import screened_facts
from rollbook.domain.table.results import SEALED
from rollbook.domain.value import replace


def veil(entry: Entry) -> Entry:
    """The public form of an entry: all that enters the chain in the clear."""
    if entry.private:
        entry = replace(entry, said=entry.said.public())
    restated = tuple(
        replace(part, facts=_veil_facts(part.facts, part.seal), seal=part.seal.closed()) if part.seal else part
        for part in entry.restated
    )
    if entry.seal is None:
        return replace(entry, restated=restated)
    said = _screen_said(entry.said) if entry.seal.sheets else _veil_said(entry.said, entry.seal.secrecy, entry.facts)
    facts = _veil_facts(entry.facts, entry.seal, entry.amended_facts if isinstance(said.command, Amend) else ())
    return replace(entry, said=said, facts=facts, seal=entry.seal.closed(), restated=restated)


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


def _screen_said(said: Statement) -> Statement:
    match command := said.command:
        case Start():
            return said
        case Amend():
            command = replace(command, said=_screen_said(command.said))
        case About() | Undo() | Redo():
            pass
        case Ask():
            command = Ask(Screened(command.command.verb), command.by)
        case _:
            command = Screened(command.verb)
    return replace(said, command=command, line="", why="", faces=())


def _veil_facts(facts: Facts, seal: Seal, amended: Facts = ()) -> Facts:
    if seal.sheets:
        return screened_facts(facts, seal.sheets, amended)
    if seal.secrecy == "hidden":
        return tuple(fact.veiled() for fact in facts)
    public = [fact for fact in facts if isinstance(fact, Bookkeeping)]
    return tuple(replace(fact, verdict=SEALED) if isinstance(fact, RulingGiven) else fact for fact in public)

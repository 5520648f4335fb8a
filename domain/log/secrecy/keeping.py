"""Which entries are sealed, and the refusal of a line that would publish what was meant to stay secret."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import About, Redo, Undo
from rollbook.domain.log.entry import Amend, Entry, Facts, Seal, Statement
from rollbook.domain.log.events import undone_or_restored
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.rules import check_newer_rules


def seal_for(ledger: Ledger, said: Statement, facts: Facts) -> Seal | None:
    command, secrecy = said.command, said.secrecy
    if isinstance(command, About):
        secrecy = ledger.secrecy(command.entry)
    elif type(command) in (Undo, Redo) and ledger.start.rules_version >= versions.SEALED_UNDOS_SINCE:
        secrecy = "secret" if ledger.secrets.undone_in(facts) else secrecy
    return Seal(secrecy) if secrecy else None


def check_reason_kept(ledger: Ledger, entry: Entry) -> None:
    """Rules version 1 has no seal for an undo or a redo."""
    if entry.said.why and not entry.seal and (secrets := ledger.secrets.undone_in(entry.facts)):
        raise Refusal(
            tr(
                "Entry {entry} is sealed, but this session's older rules would show players that reason. "
                "Type the line without it, then: note --secret REASON",
                entry=min(secrets),
            )
        )


def openly_amended(ledger: Ledger, said: Statement) -> Statement:
    """A statement as it is to be stored. An amendment of a revealed entry is public, so it may claim no secrecy."""
    amend = said.command
    if not isinstance(amend, Amend) or ledger.secrecy(amend.entry):
        return said
    was, line = ledger.entry(amend.entry).said.secrecy, amend.said
    keeps_flag = ledger.start.rules_version < versions.OPEN_AMENDMENTS_SINCE
    if was == "hidden" and keeps_flag:
        raise Refusal(
            tr(
                "Entry {entry} was revealed, and this session's older rules would publish the hidden= of an amendment. "
                "Give a ruling, or undo it and roll again.",
                entry=amend.entry,
            )
        )
    if was and line.secrecy:
        raise Refusal(
            tr(
                "Entry {entry} was revealed, so players would see this amendment. Leave --secret and hidden= off "
                "the line, or keep a new secret with: note --secret TEXT",
                entry=amend.entry,
            )
        )
    if not (was and keeps_flag):
        return said
    # Under rules version 1 the stored line keeps its flag, though nothing is sealed.
    usage = ledger.game.usage(line.command.verb)
    if usage is None or "--secret" not in usage.options:
        check_newer_rules(ledger.table)
    command = replace(line.command, secret=True) if hasattr(line.command, "secret") else line.command
    return replace(said, command=replace(amend, said=replace(line, command=command, secret=True)))


def seal_with_subject(ledger: Ledger, correction: Entry) -> Seal | None:
    """An amendment's line, or an undo's reason, may speak of the hidden sheets under what it corrects."""
    index = ledger.sheets
    if isinstance(correction.said.command, Amend):
        seal = next(part.seal for part in correction.restated if part.entry == correction.subject)
        return replace(seal, written=()) if seal and seal.sheets else None
    if not (correction.said.why and index.hidden):
        return None
    touched = undone_or_restored(correction.facts)
    return index.seal_for((), [who for each in touched for who in index.sheets_under(ledger.entry(each).subject)])

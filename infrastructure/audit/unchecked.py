"""What an audit could not check, and so takes on somebody's word."""

from collections.abc import Iterator

from rollbook.domain.chance.faces import Drawn
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.log.commands import Cut, SecretLine
from rollbook.domain.log.entry import draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.views.roll_counts import RollCounts
from rollbook.domain.views.sentences import entries_text
from rollbook.domain.views.unopened import Unopened
from rollbook.domain.views.warnings import guessable_warning
from rollbook.infrastructure.audit.checks import Audit


def unchecked_sheets(ledger: Ledger, sealed: Unopened) -> list[str]:
    return [ledger.names[who] for who in sorted(ledger.sheets.hidden)] if sealed.on_sheets else []


def foreseeable_rolls(ledger: Ledger) -> list[int]:
    """Faces from a lane, an amendment's too. Joint ones only where the seed could be guessed."""
    sources = ("generated", "joint") if ledger.start.guessable else ("generated",)
    found = []
    for entry in ledger.entries:
        if type(command := entry.said.command) is SecretLine and command.generated:
            found.append(entry.number)
            continue
        for fact in entry.facts:
            if isinstance(fact, Drawn) and fact.source in sources:
                found.append(entry.number)
                break
    return found


def _of_joint_dice(ledger: Ledger) -> Iterator[str]:
    if (foreseeable := foreseeable_rolls(ledger)) and not ledger.start.guessable:
        yield tr(
            "The GM could have looked ahead at the rolls that were not joint: {entries}.",
            entries=entries_text(foreseeable),
        )
    yield tr("Nothing is signed, so only a player's own device can tell that it sent the rolls in its name.")


def unchecked_lines(audit: Audit, ledger: Ledger, rolls: RollCounts, sealed: Unopened) -> Iterator[str]:
    covered = max((each.matches or 0 for each in audit.receipts), default=0)
    if not covered:
        yield tr("No receipt vouches for this log, so a rewritten or shortened one could also pass.")
    elif covered < ledger.last:
        yield tr("No receipt vouches for the entries after {entry}.", entry=covered)
    if audit.witness and (audit.witness.unrecorded or audit.witness.warnings):
        yield tr("What the phone noted is the phone's word. Ask the GM about it.")
    yield from _of_faces(audit, ledger, rolls)
    yield from _of_secrets(audit, ledger, sealed)
    if audit.mends_unchecked:
        yield tr(
            "What was mended of an earlier evening is the GM's word, since that is sealed or not at hand: {entries}.",
            entries=entries_text(audit.mends_unchecked),
        )
    if ledger.start.parent and not audit.parent_checked:
        yield tr("What was carried over is unchecked, since the evening before is not at hand.")


def _was_cut(ledger: Ledger) -> bool:
    """Since the GM's book last chose the chance."""
    since = ledger.renewals[-1] if ledger.renewals else 0
    return any(type(entry.said.command) is Cut for entry in ledger.entries[since:])


def _of_faces(audit: Audit, ledger: Ledger, rolls: RollCounts) -> Iterator[str]:
    if ledger.table.origin:
        yield tr(
            "This evening was imported. Its rolls, words and times are the word of a file from {tool}, and of the GM "
            "who brought it. Nothing in it was rolled or judged here.",
            tool=ledger.table.origin,
        )
    if ledger.start.guessable:
        yield guessable_warning()
    if audit.seeds.table is None and (rolls.generated or not rolls.joint):
        yield tr("Generated faces are taken as given until end reveals the table seed.")
    elif rolls.generated and not _was_cut(ledger):
        yield tr("Nobody cut, so the GM could have tried seeds until one suited.")
    if ledger.renewals:
        yield tr(
            "The book was put back from a backup, and the GM's book chose fresh chance: {entries}.",
            entries=entries_text(ledger.renewals),
        )
    if rolls.generated and not rolls.joint:
        yield tr("The GM could have looked ahead at any roll that was not cut just before it.")
    if rolls.joint:
        yield from _of_joint_dice(ledger)
    by_seats = sum(entry.source == "entered" for entry in ledger.entries if entry.said.actor)
    if by_seats:
        yield trn(
            "Faces typed at a seat ({count} roll) are that player's word.",
            "Faces typed at a seat ({count} rolls) are that player's word.",
            by_seats,
        )
    if rolls.entered > by_seats:
        yield trn(
            "Entered faces ({count} roll) are the GM's word.",
            "Entered faces ({count} rolls) are the GM's word.",
            rolls.entered - by_seats,
        )


def _of_secrets(audit: Audit, ledger: Ledger, sealed: Unopened) -> Iterator[str]:
    if sealed.secrets:
        yield trn(
            "What is sealed ({count} entry) is unchecked; its outcomes are taken as given.",
            "What is sealed ({count} entries) is unchecked; its outcomes are taken as given.",
            len(sealed.secrets),
        )
    if names := unchecked_sheets(ledger, sealed):
        yield trn(
            "The hidden sheet of {names} is unchecked until it is revealed. What rests on it is taken as given, "
            "but for the dice: {entries}.",
            "The hidden sheets of {names} are unchecked until they are revealed. What rests on them is taken as "
            "given, but for the dice: {entries}.",
            len(names),
            names=listed(names),
            entries=entries_text(sealed.on_sheets),
        )
    if others := sealed.bearing_on_them:
        yield tr(
            "Sealed only in what bears on those secrets, and hiding no other roll or note: {entries}.",
            entries=entries_text(others),
        )
    opened = (entry for entry in ledger.entries if entry.said.secret and not entry.is_sealed)
    if audit.seeds.secret is None and any(drawn.address for entry in opened for drawn in draws_in(entry.facts)):
        yield tr("The faces of revealed secret rolls are taken as given until reveal all gives the secret seed.")

"""From a statement to the next entry. Play and the audit both come through here."""

from functools import partial

from rollbook.domain.chance.chance import Chance, FromSeed, OnTrust
from rollbook.domain.chance.faces import SeedName
from rollbook.domain.chance.generated import Seeds, cut_word
from rollbook.domain.log import corrections, seals
from rollbook.domain.log.commands import About, Concealed, Cut, Dispute, End, Redo, Reveal, Ruling, Start, Undo
from rollbook.domain.log.corrections import Correction
from rollbook.domain.log.entry import Amend, Entry, Facts, Statement, draws_in
from rollbook.domain.log.events import CutMade, DisputeOpened, RulingGiven
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.rejudge import ChangedResult, decide_said
from rollbook.domain.log.rulings import current_result, has_open_dispute
from rollbook.domain.log.secrecy import check_reason_kept, openly_amended, seal_for
from rollbook.domain.log.validity import check_statement
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Note
from rollbook.domain.table.decide import EntryFacts
from rollbook.domain.table.events import SessionEnded
from rollbook.domain.value import Value, replace

_ABOUT_THE_LOG = (Undo, Redo, About, Cut, Reveal, End, Start)
_AFTER_THE_END = (Note, Concealed, Dispute, Ruling, Reveal)


class Decision(Value):
    entry: Entry
    """Not yet timed, sealed or linked."""
    changes: tuple[ChangedResult, ...] = ()


def check_open(ledger: Ledger) -> None:
    if ledger.table.ended:
        raise Refusal(
            tr(
                "This session has ended, and takes only note, dispute, ruling and reveal. "
                "To play on: new --after SESSION"
            )
        )


def decide_entry(ledger: Ledger, said: Statement, seeds: Seeds, trusted: Facts | None = None) -> Decision:
    """An audit gives the recorded facts as `trusted`. Their generated faces serve where the seed is not known."""
    command, number = said.command, ledger.last + 1
    if not isinstance(command, _AFTER_THE_END):
        check_open(ledger)
    check_statement(ledger, said, replaying=trusted is not None)
    if trusted is None:
        said = openly_amended(ledger, said)
    outcome = _outcome(ledger, said, seeds, trusted or ())
    if not isinstance(outcome, Correction):
        return Decision(Entry(number, said, outcome, seal_for(ledger, said, outcome)))
    entry = Entry(number, said, outcome.facts, seal_for(ledger, said, outcome.facts), outcome.replayed.restated)
    if trusted is None:
        check_reason_kept(ledger, entry)
    return Decision(entry, outcome.replayed.changes)


def _outcome(ledger: Ledger, said: Statement, seeds: Seeds, trusted: Facts) -> Facts | Correction:
    command = said.command
    if not isinstance(command, _ABOUT_THE_LOG):
        return _play(ledger, said, seeds, trusted)
    match command:
        case Undo():
            return corrections.undo(ledger, command, said)
        case Redo():
            return corrections.redo(ledger)
        case Amend():
            return corrections.amend(ledger, command, said)
        case Cut():
            return _cut(ledger, command)
        case Dispute(entry, by):
            return (DisputeOpened(ledger.entry(entry).number, by and ledger.table.character(by).id),)
        case Ruling():
            return _ruling(ledger, command)
        case Reveal():
            return seals.reveal(ledger, command, seeds)
        case End():
            closing = EntryFacts(ledger.game.rules, replace(ledger.table, entry=ledger.last + 1))
            closing.state(SessionEnded())
            return (*closing.facts, seals.revealed_seed(seeds, "table"))
    raise Refusal(tr("A session starts only once."))


def _play(ledger: Ledger, said: Statement, seeds: Seeds, trusted: Facts) -> Facts | Correction:
    if said.on is not None and (position := corrections.moment_of(ledger, said.on)) < ledger.play_count:
        return corrections.play_earlier(ledger, said, position)
    table = replace(ledger.table, entry=ledger.last + 1)
    name: SeedName = "screen" if said.secret else "table"
    seed, address = seeds.named(name), partial(ledger.address, name)
    supply = FromSeed(seed, ledger.mix, address) if seed else OnTrust(draws_in(trusted), address)
    return decide_said(ledger, table, said, Chance(supply, said.faces, real_dice=table.rules["faces"] == "entered"))


def _cut(ledger: Ledger, command: Cut) -> Facts:
    if ledger.table.present(command.who).npc:
        raise Refusal(tr("A cut is a check on the GM, so it must come from a player. Name one."))
    if not command.word.strip():
        raise Refusal(tr("A cut needs a word, as in: cut Ana walrus"))
    return (CutMade(command.who, cut_word(command.word)),)


def _ruling(ledger: Ledger, command: Ruling) -> Facts:
    number = command.entry
    target = ledger.entry(number)
    is_roll = (target.is_veiled and ledger.is_play(number)) or current_result(ledger, number) is not None
    if ledger.is_voided(number) or not is_roll:
        closes_a_dispute = command.verdict not in ("success", "failure") and has_open_dispute(ledger, number)
        if not closes_a_dispute:
            if ledger.is_voided(number):
                raise Refusal(
                    tr(
                        "Entry {number} was undone, so the only ruling is stands, to close a dispute of it.",
                        number=number,
                    )
                )
            raise Refusal(
                tr(
                    "Entry {number} is not a roll, so the only ruling is stands, to close a dispute of it.",
                    number=number,
                )
            )
    if command.is_veiled and not target.is_veiled:
        raise Refusal(tr("Only a ruling on a secret is sealed."))
    return (RulingGiven(number, command.verdict),)

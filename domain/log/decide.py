"""From a statement to the next entry. Play and the audit both come through here."""

from collections.abc import Callable, Sequence
from functools import partial

from rollbook.domain.chance.chance import Addressing, Chance, FromSeed, OnRecord, OnTrust, Supply
from rollbook.domain.chance.faces import Drawn, SeedName
from rollbook.domain.chance.generated import Seeds, cut_word
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import (
    Cut,
    Decline,
    Dispute,
    End,
    Propose,
    Redo,
    RenewChance,
    RenewKeys,
    Reveal,
    Ruling,
    SealedLine,
    SecretLine,
    TakeSeat,
    Undo,
    Unseat,
)
from rollbook.domain.log.corrections import deciding as corrections
from rollbook.domain.log.corrections.deciding import Correction
from rollbook.domain.log.corrections.rejudge import ChangedResult
from rollbook.domain.log.corrections.revision import Revision, carries_rulings
from rollbook.domain.log.corrections.rulings import current_result, grades_for, has_open_dispute, judged_rolls, on_whom
from rollbook.domain.log.corrections.top_up import PickedOnTrust
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts, Request, Seal, Statement, draws_in
from rollbook.domain.log.events import ChanceRenewed, CutMade, DisputeOpened, ProposalDeclined, RollSpoiled, RulingGiven
from rollbook.domain.log.ledger import ABOUT_THE_LOG, Ledger
from rollbook.domain.log.playing import Played, decide_said
from rollbook.domain.log.repeats import could_keep
from rollbook.domain.log.seats.calls import ask, check_answer
from rollbook.domain.log.seats.joint import play_for_seat, spoiled, try_for_seat
from rollbook.domain.log.seats.permissions import check_actor
from rollbook.domain.log.seats.proposals import check_reply, propose
from rollbook.domain.log.seats.seating import renew_keys, take_seat, unseat
from rollbook.domain.log.secrecy.given import given_facts, redrawn
from rollbook.domain.log.secrecy.keeping import check_reason_kept, openly_amended, seal_for, seal_with_subject
from rollbook.domain.log.secrecy.reveal import renewals_opened, reveal, revealed_seed, sparing_hidden_sheets
from rollbook.domain.log.validity import check_statement
from rollbook.domain.table.commands import Note
from rollbook.domain.table.decide import Deciding
from rollbook.domain.table.events import SessionEnded
from rollbook.domain.table.results import OUTCOMES
from rollbook.domain.table.rules import check_newer_rules
from rollbook.domain.table.state import GM

_AFTER_THE_END = (Note, SecretLine, Dispute, Ruling, Reveal)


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


def decide_entry(ledger: Ledger, said: Statement, seeds: Seeds, recorded: Entry | None = None) -> Decision:
    """An audit gives the entry as `recorded`. Its faces serve where the seed is not known, and its facts where a
    hidden sheet is not."""
    command = said.command
    _check_allowed(ledger, said, replaying=recorded is not None)
    if recorded is None:
        said = sparing_hidden_sheets(ledger, openly_amended(ledger, said))
    if type(command) in ABOUT_THE_LOG:
        if said.request and (said.request.bits or said.request.commitment or said.request.plan):
            raise Refusal(tr("That line draws no faces, so it takes no bits."))
        outcome = _about_the_log(ledger, said, seeds, recorded)
    elif said.request:
        outcome = _play_for_seat(ledger, said, said.request, seeds, recorded)
    else:
        outcome = _play(ledger, said, seeds, recorded)
    if isinstance(outcome, Played):
        return Decision(_entry(ledger, said, outcome.facts, outcome.seal))
    entry = replace(_entry(ledger, said, outcome.facts, outcome.seal), restated=outcome.replayed.restated)
    entry = replace(entry, seal=entry.seal or seal_with_subject(ledger, entry))
    if recorded is None:
        check_reason_kept(ledger, entry)
    return Decision(entry, outcome.replayed.changes)


def try_entry(ledger: Ledger, said: Statement, *, real_dice: bool = False) -> Entry:
    """What a seat's line would come to on blank faces. It needs no seed, key or bits."""
    _check_allowed(ledger, said, replaying=False)
    is_play = type(said.command) not in ABOUT_THE_LOG
    tried = try_for_seat(ledger, said, real_dice=real_dice) if is_play else _about_the_log(ledger, said, Seeds(), None)
    return _entry(ledger, said, tried.facts, tried.seal)


def _entry(ledger: Ledger, said: Statement, facts: Facts, on_sheets: Seal | None) -> Entry:
    private = said.command.is_private and ledger.keeps_private
    return Entry(ledger.last + 1, said, facts, seal_for(ledger, said, facts) or on_sheets, private=private)


def _check_allowed(ledger: Ledger, said: Statement, *, replaying: bool) -> None:
    if ledger.table.ended and not isinstance(said.command, _AFTER_THE_END):
        check_open(ledger)
    if said.actor != GM or said.request or type(said.command) in (TakeSeat, Propose):
        check_actor(ledger, said)
    check_statement(ledger, said, replaying=replaying)
    if said.proposal is not None or type(said.command) is Decline:
        check_reply(ledger, said)
    if said.call is not None:
        check_answer(ledger, said, said.call)


def _about_the_log(ledger: Ledger, said: Statement, seeds: Seeds, recorded: Entry | None) -> Played | Correction:
    match command := said.command:
        case Undo():
            return corrections.undo(ledger, command, said, _revision(ledger, said, seeds, recorded))
        case Redo():
            return corrections.redo(ledger, Revision(recorded=recorded))
        case Amend():
            return corrections.amend(ledger, command, said, _revision(ledger, said, seeds, recorded))
        case Cut():
            return Played(_cut(ledger, command))
        case Dispute(entry, by):
            facts: Facts = (DisputeOpened(ledger.entry(entry).number, by and ledger.table.character(by).id),)
            return Played(facts, ledger.sheets.seal_for(facts, ledger.sheets.sheets_under(entry)))
        case Ruling(entry):
            facts = _ruling(ledger, command)
            seal = ledger.sheets.seal_for(facts, ledger.sheets.sheets_under(entry))
            if command.verdict not in OUTCOMES or ledger.table.ended or not carries_rulings(ledger, entry):
                return Played(facts, seal)
            return replace(
                corrections.ruled(ledger, command, facts, _revision(ledger, said, seeds, recorded)), seal=seal
            )
        case Reveal():
            return Played(reveal(ledger, command, seeds, replaying=recorded is not None))
        case Ask():
            return ask(ledger, command, recorded)
        case Propose():
            return Played(propose(ledger, command, said.actor))
        case Decline():
            return Played((ProposalDeclined(said.proposal or 0),))
        case TakeSeat():
            return Played(take_seat(ledger, command, seeds, recorded))
        case Unseat():
            return Played(unseat(ledger, command))
        case RenewKeys():
            return Played(renew_keys(ledger, command, seeds, recorded))
        case RenewChance(word):
            return Played((ChanceRenewed(word),))
        case End():
            closing = Deciding(ledger.game.rules, replace(ledger.table, entry=ledger.last + 1))
            closing.state(SessionEnded())
            return Played((*closing.facts, *renewals_opened(ledger), revealed_seed(seeds, "table")))
    raise Refusal(tr("A session starts only once."))


def _play_for_seat(
    ledger: Ledger, said: Statement, request: Request, seeds: Seeds, recorded: Entry | None
) -> Played | Correction:
    played = play_for_seat(ledger, said, request, seeds, recorded)
    if not said.repeat or RollSpoiled(said.actor) in played.facts:
        return played
    try:
        return corrections.placed(ledger, said, played, ledger.position(said.repeat.entry), Revision(recorded=recorded))
    except Refusal:
        if not request.bits:
            raise
        return replace(spoiled(said, played), facts=(played.facts[0], RollSpoiled(said.actor)))


def _play(ledger: Ledger, said: Statement, seeds: Seeds, recorded: Entry | None) -> Played | Correction:
    position = _earlier_position(ledger, said)
    table = replace(ledger.table if position is None else ledger.table_before(position), entry=ledger.last + 1)
    supply = _supply(ledger, seeds, recorded, OnTrust, secret=said.secret)
    if recorded and type(said.command) is SealedLine:
        played = Played(
            redrawn(
                ledger.game.rules,
                given_facts(table, recorded.own_facts, recorded.seal, could_keep(ledger, said)),
                table,
                supply,
            )
        )
    elif position is not None and said.on is not None:
        played = decide_said(ledger, table, said, Chance(OnRecord(()), said.faces))
    else:
        played = decide_said(
            ledger, table, said, Chance(supply, said.faces, real_dice=table.rules["faces"] == "entered")
        )
    if position is None:
        return played
    return corrections.placed(ledger, said, played, position, _revision(ledger, said, seeds, recorded, supply))


def _revision(
    ledger: Ledger, said: Statement, seeds: Seeds, recorded: Entry | None, more: Supply | None = None
) -> Revision:
    """What any correction starts from."""
    command = said.command
    if not (said.draw or (isinstance(command, Amend) and command.draw)):
        return Revision(recorded=recorded)
    secret = isinstance(command, Amend) and ledger.secrecy(command.entry) == "secret"
    more = more or _supply(ledger, seeds, recorded, PickedOnTrust, secret=secret)
    return Revision(
        more=more, on_trust=bool(recorded and (recorded.has_closed_seal or not seeds.table)), recorded=recorded
    )


def _earlier_position(ledger: Ledger, said: Statement) -> int | None:
    """Where `--on`, `--after` or a re-roll puts a line, unless that is at the end of play."""
    if said.repeat:
        return ledger.position(said.repeat.entry)
    if said.on is not None:
        position = corrections.moment_of(ledger, said.on)
    elif said.after is not None:
        position = corrections.position_after(ledger, said.after)
    else:
        return None
    return position if position < ledger.play_count else None


def _supply(
    ledger: Ledger,
    seeds: Seeds,
    recorded: Entry | None,
    on_trust: Callable[[Sequence[Drawn], Addressing], Supply],
    *,
    secret: bool,
) -> Supply:
    name: SeedName = "screen" if secret else "table"
    seed, address = seeds.named(name), partial(ledger.lanes.address, name)
    return (
        FromSeed(seed, ledger.lanes.mix, address)
        if seed
        else on_trust(draws_in(recorded.facts if recorded else ()), address)
    )


def _cut(ledger: Ledger, command: Cut) -> Facts:
    if ledger.table.present(command.who).npc:
        raise Refusal(tr("A cut is a check on the GM, so it must come from a player. Name one."))
    if not command.word.strip():
        raise Refusal(tr("A cut needs a word, as in: cut Ana walrus"))
    return (CutMade(command.who, cut_word(command.word)),)


def _ruling(ledger: Ledger, command: Ruling) -> Facts:
    check_newer_rules(ledger.table, command.since)
    number = command.entry
    target = ledger.entry(number)
    is_roll = (target.is_sealed and ledger.is_play(number)) or current_result(ledger, number) is not None
    if ledger.is_voided(number) or not is_roll:
        closes_a_dispute = command.verdict not in OUTCOMES and has_open_dispute(ledger, number)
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
    if command.is_sealed and not target.is_sealed:
        raise Refusal(tr("Only a ruling on a secret is sealed."))
    if command.place is not None and target.said.secrecy:
        raise Refusal(tr("Entry {entry} has no such roll to rule on.", entry=number))
    if command.grade and not target.is_sealed and not ledger.sheets.is_closed(number):
        _check_grade(ledger, command)
    if command.place is None:
        return (RulingGiven(number, command.verdict, grade=command.grade),)
    if (roll := dict(judged_rolls(ledger.facts(number))).get(command.place)) is None:
        raise Refusal(tr("Entry {entry} has no such roll to rule on.", entry=number))
    return (RulingGiven(number, command.verdict, command.place, on_whom(roll), command.grade),)


def _check_grade(ledger: Ledger, command: Ruling) -> None:
    roll = dict(judged_rolls(ledger.facts(command.entry))).get(command.place)
    if grades_for(ledger, roll).get(command.grade) != command.verdict:
        raise Refusal(
            tr("Entry {entry} cannot have the grade {grade}.", entry=command.entry, grade=short(command.grade))
        )

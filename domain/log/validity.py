"""What makes a statement well formed, whether it comes from the parser, a phone or a log.

Released logs are replayed through these checks, so each must let through all that the released parser could give.
A line of play's own fields are for the table and its game to check.
"""

import unicodedata
from itertools import chain

from rollbook.domain.chance.chance import Typed
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import OutOfSight, Refusal
from rollbook.domain.log import versions
from rollbook.domain.log.commands import (
    Cut,
    Dispute,
    RenewChance,
    RenewKeys,
    Reveal,
    Ruling,
    SealedLine,
    SecretLine,
    TakeSeat,
    Undo,
)
from rollbook.domain.log.corrections.deciding import amendable
from rollbook.domain.log.corrections.rulings import current_result, roll_behind
from rollbook.domain.log.entry import Amend, Ask, Mend, Statement
from rollbook.domain.log.ledger import ABOUT_THE_LOG, Ledger
from rollbook.domain.log.newcomers import numbered
from rollbook.domain.log.repeats import check_dice, check_repeat
from rollbook.domain.log.seats.keys import is_hex
from rollbook.domain.syntax.usage import OF_THE_LOG, Usage
from rollbook.domain.table.commands import Add, Command
from rollbook.domain.table.owed import Settle
from rollbook.domain.table.rules import RULES_VERSION, check_newer_rules
from rollbook.domain.table.state import GM

LONGEST_TEXT = 25_000
"""More than the longest line can give, even once each long dash in it is read as two hyphens."""

_UNTYPED = (TakeSeat, RenewKeys, RenewChance)
TIED_VERBS = ("damage", "heal", "tag")


def check_statement(ledger: Ledger, said: Statement, *, replaying: bool) -> None:
    """`replaying` says that the statement is already in a log, which may be the players' copy."""
    command = said.command
    _check_form(ledger, said)
    if said.on is not None:
        _check_option(ledger, command, "--on")
    if said.after is not None:
        _check_after(ledger, said)
    elif said.rejudge:
        _check_option(ledger, command, "--rejudge")
    if ledger.start.rules_version < RULES_VERSION:  # The newest rules hold every command.
        check_newer_rules(ledger.table, command.since)
    if said.tie or said.draw:
        _check_consequences(ledger, said)
    if said.repeat:
        check_repeat(ledger, said, said.repeat)
    if said.batch is not None:
        _check_batch(ledger, said)
    if type(command) in ABOUT_THE_LOG:
        _check_log_command(ledger, command, replaying=replaying)
    elif type(command) is Add:
        _check_ids(ledger, command)
    if not replaying and command.is_sealed:
        raise OutOfSight(tr("That is only what players see of a secret. Give the line in full."))


def check_may_be_secret(usage: Usage) -> None:
    if "--secret" not in usage.options:
        raise Refusal(
            tr(
                "Only a roll, a check, a note or a new sheet can be secret, not {verb}. Leave out --secret.",
                verb=usage.verb,
            )
        )


def check_assigned(word: str) -> None:
    if any(unicodedata.category(letter) == "Cn" for letter in word):
        raise Refusal(tr("That word has a character too new for every machine to fold alike. Choose another."))


def moved_amendment() -> Refusal:
    return Refusal(tr("An amendment keeps an entry in its place. Undo it, and play it again with --on or --after."))


def _check_form(ledger: Ledger, said: Statement) -> None:
    """What holds for a line by itself and for one inside an amendment."""
    command = said.command
    if type(command) is SecretLine:
        if said != Statement(
            command,
            secret=True,
            on=said.on,
            rejudge=said.rejudge,
            after=said.after,
            batch=said.batch,
            repeat=said.repeat,
        ):
            raise Refusal(tr("Only a secret line is sealed whole, and it shows nothing else."))
        return
    if type(command) is SealedLine:
        _usage(ledger, command)
    _check_text(said.line)
    if said.why:
        _check_text(said.why)
    if said.secret:
        check_may_be_secret(_usage(ledger, command))
    if getattr(command, "secret", said.secret) != said.secret:
        raise Refusal(tr("A check and its line must both be secret, or neither."))
    if said.faces:
        _check_faces(_usage(ledger, command), said.faces)


def _check_consequences(ledger: Ledger, said: Statement) -> None:
    check_newer_rules(ledger.table, versions.CONSEQUENCES_SINCE)
    if said.draw and (
        said.secret or not (said.after is not None or said.repeat or isinstance(said.command, Undo | Ruling))
    ):
        raise Refusal(tr("--draw is for an open correction: amend, undo, ruling or --after."))
    if said.tie is None:
        return
    roll, now = said.tie.entry, current_result(ledger, said.tie.entry)
    is_earlier = said.after is None or said.after >= roll
    if (
        now is None
        or now.result.roll != roll
        or ledger.is_voided(roll)
        or ledger.entry(roll).said.secrecy
        or not is_earlier
    ):
        raise Refusal(
            tr("--for takes an earlier roll that is open and still stands, which entry {entry} is not.", entry=roll)
        )
    if said.command.verb not in TIED_VERBS or said.tie.outcome != now.result.outcome or said.actor or said.call:
        raise Refusal(tr("Only the GM's damage, heal or tag takes --for."))


def _check_after(ledger: Ledger, said: Statement) -> None:
    check_newer_rules(ledger.table)
    if said.command.verb in OF_THE_LOG or isinstance(said.command, _UNTYPED):
        raise Refusal(tr("{verb} is not a line of play, so it takes no --after.", verb=said.command.verb))
    if said.on is not None:
        raise Refusal(tr("--on and --after each say where a line goes. Give one."))


def _usage(ledger: Ledger, command: Command) -> Usage:
    usage = ledger.game.usage(command.verb)
    if usage is None:
        raise Refusal(tr("{game} has no such command.", game=ledger.game.title))
    return usage


def _check_text(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise Refusal(tr("A text holds at most {limit:,} characters.", limit=LONGEST_TEXT))
    check_printable(text)


def _check_option(ledger: Ledger, command: Command, option: str) -> None:
    if option not in _usage(ledger, command).options:
        raise Refusal(tr("{verb} has no option {option}. Leave it out.", verb=command.verb, option=option))


def _check_batch(ledger: Ledger, said: Statement) -> None:
    if ledger.start.rules_version < versions.BATCHES_SINCE:
        raise Refusal(tr("This session's rules are too old to mark entries as coming from one line."))
    if said.call and ledger.start.rules_version < versions.WHOLE_LINES_SINCE:
        raise Refusal(tr("A call is answered in the open, and where the log now stands."))
    is_answer = said.call or said.command.verb == "answer"
    is_run = ledger.start.rules_version >= versions.ENCOUNTERS_SINCE and said.command.verb not in OF_THE_LOG
    if not (is_run or is_answer or isinstance(said.command, SecretLine) or _usage(ledger, said.command).each):
        raise Refusal(tr("{verb} never makes several entries from one line.", verb=said.command.verb))
    if said.batch not in (ledger.last + 1, ledger.entries[-1].said.batch):
        raise Refusal(tr("The entries from one line follow each other, and each names the first."))


def _check_faces(usage: Usage, faces: Typed) -> None:
    if not usage.faces:
        raise Refusal(tr("{verb} takes no faces. Leave out the = part.", verb=usage.verb))
    words = [word for side in faces for word in side]
    text = " ".join(words)
    _check_text(text)
    if text.split() != words or len(faces) > LONGEST_TEXT:
        raise Refusal(tr("Faces are given one word each, in a group for each side."))


def _check_ids(ledger: Ledger, command: Add, before: Command | None = None) -> None:
    for given, due in zip(command.newcomers, numbered(ledger, command.newcomers, before).newcomers, strict=True):
        if given.id != due.id:
            raise Refusal(
                tr("A new character takes the next id, which is {due}, not {given}.", due=due.id, given=given.id)
            )


def _check_log_command(ledger: Ledger, command: Command, *, replaying: bool) -> None:
    match command:
        case Undo(int(), int()):
            raise Refusal(tr("Undo one entry, or all after one, not both. Type undo N or undo --to N."))
        case Cut(_, word):
            _check_text(word)
            # The machine that recorded it may have known a later Unicode than this one.
            if not replaying:
                check_assigned(word)
        case Amend():
            _check_amendment(ledger, command)
        case Ask():
            _check_text(command.line)
            if type(command.command) in ABOUT_THE_LOG | {SecretLine, Add, Settle, Mend}:
                raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=command.command.verb))
            _check_form(ledger, Statement(command.command))
        case Dispute(number) | Ruling(number):
            # An undone chip still leads to its check, even if that was since amended to lead elsewhere.
            if all(roll_behind(ledger, each) != number for each in chain([number], ledger.about(number))):
                raise _about_another(number, roll_behind(ledger, number))
        case RenewChance(word) if word and not is_hex(word):
            raise Refusal(tr("Fresh chance is 256 random bits."))
        case Reveal(entry, who, but) if (but and not command.is_all) or (
            who and (entry is not None or len(set(who)) < len(who))
        ):
            raise Refusal(tr("Reveal one entry, or some sheets, each named once."))
        case Reveal(int(number)) if ledger.entry(number).subject != number:
            raise _about_another(number, ledger.entry(number).subject)


def _about_another(number: int, subject: int) -> Refusal:
    return Refusal(tr("Entry {entry} is about entry {subject}. Name that one.", entry=number, subject=subject))


def _check_amendment(ledger: Ledger, amend: Amend) -> None:
    before, said = ledger.said(amendable(ledger, amend.entry).number), amend.said
    if type(said.command) in ABOUT_THE_LOG | {Mend}:
        raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=said.command.verb))
    _check_form(ledger, said)
    if amend.draw and said.faces:
        raise Refusal(tr("--draw generates the missing faces. Leave out the = part, or type them all without --draw."))
    if (said.on, said.after) != (before.on, before.after):
        raise moved_amendment()
    if said.rejudge:
        raise Refusal(tr("--rejudge goes with the amendment, not with the line inside it."))
    if said.actor != GM or said.request or said.call is not None or said.tie or said.draw or said.proposal:
        raise Refusal(tr("An amendment is the GM's own line, and answers no call."))
    if said.repeat:
        first = ledger.entry(amend.entry).said.repeat
        if first is None or (first.entry, first.side) != (said.repeat.entry, said.repeat.side):
            raise Refusal(tr("An amendment keeps what an entry rolls again. Undo it, and roll again."))
        if type(said.command) is not SecretLine:
            check_dice(ledger, said, said.repeat)
    if said.batch is not None:
        raise Refusal(tr("An amendment restates one entry, and makes no others."))
    if isinstance(said.command, Add) and not isinstance(before.command, SealedLine):
        _check_ids(ledger, said.command, before.command)

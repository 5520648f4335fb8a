"""Playing an ended evening again with a correction, in memory, and checking what a later one made of it."""

from collections.abc import Iterator, Mapping, Sequence

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import NeedsDraw, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.carry_over import carried_over, ending, fallen_on, left_on, respelt
from rollbook.domain.log.commands import Ruling, Undo
from rollbook.domain.log.decide import Decision, decide_entry
from rollbook.domain.log.entry import Amend, Mend, Statement, mend_in
from rollbook.domain.log.ledger import Ledger, blank_table
from rollbook.domain.log.playing import mended
from rollbook.domain.log.start import start_facts
from rollbook.domain.table.decide import Deciding
from rollbook.domain.table.events import SessionEnded
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.views.differences import Shift, differences, shift_text
from rollbook.infrastructure.audit.replay import Finding
from rollbook.infrastructure.logformat.codec import Codec
from rollbook.infrastructure.logformat.entries import assemble, encode_entry, keys_of


class Revisited:
    """An ended evening, as the corrections that were made since would have left it."""

    def __init__(self, codec: Codec, session: str, evenings: Sequence[Ledger]) -> None:
        """`evenings` run from that one to tonight, each following the one before."""
        self._codec, self._evenings = codec, evenings
        end = ending(evenings[0])
        self.ledger = Ledger.of(evenings[0].game, evenings[0].entries[: end.number - 1 if end else None])
        self._last = self.ledger.last
        self._later = list[str]()
        """The late corrections so far, which follow its last entry here."""
        for ledger in evenings[1:]:
            for number, mend in mends_in(ledger):
                if mend.session == session and not ledger.is_voided(number):
                    self.correct(correction_in(mend))
                    self._later.append(f"{ledger.start.name}:{number}")

    def check_mendable(self, number: int) -> None:
        if self._evenings[0].entry(number).number > self._last:
            raise Refusal(tr("Entry {entry} is the end of that evening, or comes after it.", entry=number))
        if mend := mend_in(self.ledger.entry(number)):
            raise Refusal(
                tr("That entry is itself a late correction. Mend {entry} again.", entry=f"{mend.name}:{mend.entry}")
            )

    def correct(self, said: Statement) -> Decision:
        """Nothing is drawn, since an ended evening's seed is known to all."""
        if isinstance(said.command, Amend | Undo | Ruling) and said.command.entry is not None:
            self.check_mendable(said.command.entry)
        if said.draw or (isinstance(said.command, Amend) and said.command.draw):
            raise _needs_dice()
        try:
            decision = decide_entry(self.ledger, replace(said, rejudge=True), Seeds())
        except NeedsDraw:
            raise _needs_dice() from None
        except Refusal as refusal:
            if not self._later:
                raise
            places = listed(f"{at} = {each}" for at, each in enumerate(self._later, self._last + 1))
            raise Refusal(f"{refusal} " + tr("Its later corrections count here as: {places}.", places=places)) from None
        stored = encode_entry(self._codec, decision.entry, "", b"")
        events = self._codec.decode_each(stored.events)
        self.ledger.absorb(assemble(self._codec, stored.number, events, stored.link, keys_of(stored.secrets)))
        return decision

    def carried(self) -> AnyTable:
        """The table that tonight would have begun with, had nothing happened in between."""
        rules, tonight = self.ledger.game.rules, self._evenings[-1]
        closing = Deciding(rules, self.ledger.table)
        closing.state(SessionEnded())
        table, (first, *later) = closing.table, [carried_over(each.entries[0]) for each in self._evenings[1:]]
        gone = {who for who in first if any(who not in each for each in later)} | {*fallen_on(rules, table)} - first
        facts = start_facts(tonight.game.rules, tonight.start, respelt(tonight.game.rules, left_on(rules, table, gone)))
        return evolve(tonight.game.rules, blank_table(tonight.game.rules, tonight.start), facts)


def _needs_dice() -> Refusal:
    return Refusal(tr("That needs dice that were never rolled, and an ended evening rolls none. Roll them tonight."))


def mends_in(ledger: Ledger) -> Iterator[tuple[int, Mend]]:
    return ((each.number, each.said.command) for each in ledger.entries if type(each.said.command) is Mend)


def correction_in(mend: Mend) -> Statement:
    if mend.said is None:
        raise Refusal(tr("That is only what players see of a secret. Give the line in full."))
    if isinstance(mend.said.command, Undo | Ruling) and mend.said.command.entry == mend.entry:
        return mend.said
    return Statement(Amend(mend.entry, mend.said))


def check_carried(tonight: Ledger, was: AnyTable, now: AnyTable, mend: Mend) -> None:
    """Its steps must turn the one ending into the other."""
    game = tonight.game
    reached = evolve(game.rules, was, mended(game.rules, was, mend))
    names = {who: each.called for table in (was, now) for who, each in table.cast.items()}

    def named(shift: Shift) -> str:
        if shift.who == GM:
            return shift_text(game, shift)
        if shift.who in was.cast and shift.who in now.cast:
            return f"{names[shift.who]}: {shift_text(game, shift)}"
        return tr("whether {name} is at the table", name=names[shift.who])

    if left := list(map(named, differences(game, reached, now))):
        raise Refusal(tr("This cannot be carried into tonight: {what}.", what=listed(left[:8])))


def evenings_from(session: str, ledger: Ledger, known: Mapping[str, Ledger]) -> list[Ledger]:
    """From that session to this one. Empty if it is not an earlier one, or if any is not at hand."""
    path = [ledger]
    while (parent := path[0].start.parent) and parent.session in known and len(path) <= len(known):
        path.insert(0, known[parent.session])
        if parent.session == session:
            return path
    return []


def check_mends(codec: Codec, ledger: Ledger, known: Mapping[str, Ledger]) -> tuple[list[Finding], list[int]]:
    """What is wrong, and the entries that this copy cannot check."""
    findings, unchecked = [], []
    for number, mend in mends_in(ledger):
        path = evenings_from(mend.session, ledger, known)
        is_sealed = any(
            each.said is None for one in path[1:] for _, each in mends_in(one) if each.session == mend.session
        )
        if not path or is_sealed or any(each.has_closed_seal for each in path[0].entries):
            unchecked.append(number)
            continue
        try:
            old = Revisited(codec, mend.session, [*path[:-1], ledger.until(number - 1)])
            was = old.carried()
            old.correct(correction_in(mend))
            check_carried(ledger, was, old.carried(), mend)
        except Refusal as refusal:
            problem = tr("it is not the difference that its correction makes. {problem}", problem=refusal)
            findings.append(Finding("rules", number, problem))
    return findings, unchecked

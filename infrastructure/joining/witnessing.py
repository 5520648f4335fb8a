"""Comparing the log with what a seat remembers, and warning where they differ."""

from collections.abc import Collection, Iterable, Iterator

from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import EntryAmended, EntryRestored, EntryVoided, RollRepeated, RulingGiven
from rollbook.domain.log.receipts import entry_in
from rollbook.infrastructure.audit.replay import Finding
from rollbook.infrastructure.joining.copy import Copy, FromSeat
from rollbook.infrastructure.joining.notes import Kept, Notes
from rollbook.infrastructure.joining.notices import Alarm, Remark, Tell
from rollbook.infrastructure.logformat.witness import Unrecorded, Witness


class Witnessing:
    def __init__(self, notes: Notes, tell: Tell) -> None:
        self.notes, self._tell = notes, tell
        self.alarmed = False
        self.earlier = notes.warnings()
        """Those of earlier runs, which are kept and not given again. A log that fails its audit is the exception."""
        self._given = {(each.evening, each.about) for each in self.earlier if not each.about.startswith("audit")}

    def alarm(self, text: str) -> None:
        self.alarmed = True
        self._tell(Alarm(text))

    def warn(self, evening: str, about: str, text: str, receipt: str = "") -> None:
        if (evening, about) not in self._given:
            self._given.add((evening, about))
            self.alarm(text)
            self.notes.keep(Kept(evening, about, text, receipt))

    def review(self, copy: Copy, held: Iterable[str | None]) -> None:
        """`held` are receipts that were known before the server was last asked, so its log must have them."""
        self.report(copy, copy.findings)
        lost = [receipt for receipt in held if receipt and not copy.holds(receipt)]
        if lost:
            self.report_lost(copy.id, max(lost, key=entry_in))
            self._report_dropped(copy)
        ledger, seen = copy.ledger, entry_in(self.notes.seen(copy.id) or "")
        for entry in ledger.entries[copy.reviewed :]:
            if origin := copy.from_seats.get(entry.number):
                self._review_own(copy, entry, origin)
            for about, text in self._corrections(copy, entry):
                self.warn(copy.id, f"{about} {entry.link.hex()}", text)
            self._review_gms_part(copy, entry, is_new=entry.number > seen)
        if lost or copy.reviewed < ledger.last:
            self.notes.note_seen(copy.id, copy.count, copy.receipt, instead=bool(lost))
        copy.reviewed = ledger.last

    def report(self, copy: Copy, findings: Iterable[Finding]) -> None:
        for finding in findings:
            text = tr("Entry {entry} fails the audit: {problem}.", entry=finding.entry, problem=finding.problem)
            self.warn(copy.id, f"audit {finding.aspect} {finding.entry}", text)

    def report_lost(self, evening: str, receipt: str) -> None:
        text = tr(
            "The history has changed: you hold the receipt {receipt}, and the table's log no longer has it.",
            receipt=receipt,
        )
        self.warn(evening, f"history {receipt}", text, receipt)

    def is_sound(self, copy: Copy, entry: Entry) -> bool:
        """Whether one of the seat's own entries passes every check."""
        origin, request = copy.from_seats.get(entry.number), entry.said.request
        sent = self.notes.sent(request.id) if request else None
        is_faithful = bool(origin and origin.as_sent and sent and (sent.evening, sent.request) == (copy.id, request))
        return is_faithful and all(finding.entry != entry.number for finding in copy.findings)

    def statement(self, copies: Collection[Copy]) -> Witness:
        """Where the history changed, the receipts are the old one's alone, so that the two are never mixed."""
        warnings, receipts = self.notes.warnings(), list[str]()
        for copy in copies:
            lost = [each.receipt for each in warnings if each.evening == copy.id and each.receipt]
            receipts += [receipt for receipt in lost if not copy.holds(receipt)] or [copy.receipt]
        missing = [*self.notes.with_fate("unrecorded"), *self.notes.with_fate("pending")]
        unrecorded = [
            Unrecorded(sent.request.line, sent.time, sent.request.receipt)
            for sent in missing
            if sent.request.bits and any(sent.evening == copy.id for copy in copies)
        ]
        return Witness(tuple(receipts), tuple(unrecorded), tuple(each.text for each in warnings))

    def _report_dropped(self, copy: Copy) -> None:
        for sent in self.notes.with_fate("recorded"):
            if sent.evening == copy.id and not copy.ledger.seats.entry_for(sent.holder, sent.request.id):
                text = tr(
                    "Your line at entry {entry} was dropped from the log: {line}",
                    entry=sent.entry,
                    line=sent.request.line,
                )
                self.warn(copy.id, f"dropped {sent.request.id}", text)
                self.notes.settle(sent.request.id, None)

    def _review_own(self, copy: Copy, entry: Entry, origin: FromSeat) -> None:
        if not self._is_ours(copy, entry.number):
            return
        request, number = entry.said.request, entry.number
        sent = self.notes.sent(request.id) if request else None
        if sent is None or sent.evening != copy.id:
            text = tr(
                "Entry {entry} is in your seat's name, and you did not send it. "
                "Someone else has your secret, or the GM made it.",
                entry=number,
            )
            self.warn(copy.id, f"forged {entry.link.hex()}", text)
            return
        if sent.entry != number:
            self.notes.settle(sent.request.id, number)
        if sent.request != request or not origin.as_sent:
            text = tr("Entry {entry} was changed from what you sent: {line}", entry=number, line=sent.request.line)
            self.warn(copy.id, f"changed {entry.link.hex()}", text)

    def _review_gms_part(self, copy: Copy, entry: Entry, *, is_new: bool) -> None:
        """The GM may answer a seat's call, or rule on its roll. Letting a roll stand is no cause for a warning."""
        by = entry.number
        if entry.said.call and self._was_made_for_us(copy, by):
            text = tr("The GM answered your call {call} for you, at entry {entry}.", call=entry.said.call, entry=by)
            self.warn(copy.id, f"answered {entry.link.hex()}", text)
        for restored in (fact.entry for fact in entry.facts if is_new and type(fact) is EntryRestored):
            if self._is_ours(copy, restored):
                self._tell(Remark(tr("The GM restored your entry {entry}.", entry=restored)))
        for fact in (fact for fact in entry.facts if type(fact) is RulingGiven):
            if self._is_ours(copy, fact.entry) or self._was_made_for_us(copy, fact.entry):
                text = tr("The GM ruled on your roll {entry}, at entry {by}.", entry=fact.entry, by=by)
                if fact.verdict != "stands":
                    self.warn(copy.id, f"ruled {entry.link.hex()}", text)
                elif is_new:
                    self._tell(Remark(text))

    def _was_made_for_us(self, copy: Copy, number: int) -> bool:
        return any(map(self.notes.secret_of, copy.by_the_gm.get(number, ())))

    def _corrections(self, copy: Copy, entry: Entry) -> Iterator[tuple[str, str]]:
        by, told = entry.number, set[int]()
        for fact in entry.facts:
            if type(fact) is EntryVoided and self._is_ours(copy, fact.entry):
                told.add(fact.entry)
                yield (
                    f"undone {fact.entry}",
                    tr("Your entry {entry} was undone at entry {by}.", entry=fact.entry, by=by),
                )
            elif type(fact) is RollRepeated and not entry.said.actor and self._is_ours(copy, fact.entry):
                text = tr("The GM rolled your entry {entry} again, at entry {by}.", entry=fact.entry, by=by)
                yield f"repeated {fact.entry}", text
            elif type(fact) is EntryAmended and self._is_ours(copy, fact.entry):
                told.add(fact.entry)
                yield (
                    f"amended {fact.entry}",
                    tr("Your entry {entry} was amended at entry {by}.", entry=fact.entry, by=by),
                )
        for number in (part.entry for part in entry.restated if part.entry not in told):
            if self._is_ours(copy, number) and by in copy.ledger.changed_by(number):
                yield (
                    f"rejudged {number}",
                    tr("Your entry {entry} was judged again at entry {by}.", entry=number, by=by),
                )

    def _is_ours(self, copy: Copy, number: int) -> bool:
        origin = copy.from_seats.get(number)
        return origin is not None and self.notes.secret_of(origin.holder) is not None

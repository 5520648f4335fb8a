"""The audit: the chain, the receipts, the rules and the dice, each reported apart."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Self

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import NewerFormat
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log import versions
from rollbook.domain.log.carry_over import (
    carried_in,
    carried_over,
    ending,
    fallen_on,
    is_carried_over,
    left_on,
    seats_left,
)
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable
from rollbook.infrastructure.audit.late import check_mends
from rollbook.infrastructure.audit.receipts import receipt_finding
from rollbook.infrastructure.audit.replay import Aspect, Finding, Replay, Status
from rollbook.infrastructure.audit.verdicts import Judged
from rollbook.infrastructure.logformat import chain
from rollbook.infrastructure.logformat.codec import Codec, PartSealed, Unreadable
from rollbook.infrastructure.logformat.entries import check_link, check_secrets_kept
from rollbook.infrastructure.logformat.listings import campaigns, listing_of
from rollbook.infrastructure.logformat.stored import StoredSession
from rollbook.infrastructure.logformat.witness import Witness
from rollbook.infrastructure.progress import tracked


class PageVerdict(Value):
    """Whether an exported page shows what its record gives."""

    status: Status
    text: str = ""
    """Why not, or why that is not known."""


class Audit(Value):
    stored: StoredSession
    ledger: Ledger | None
    """As far as it could be replayed."""
    seeds: Seeds
    findings: tuple[Finding, ...]
    receipts: tuple[Judged, ...]
    parent_checked: bool
    page: PageVerdict | None = None
    witness: Witness | None = None
    mends_unchecked: tuple[int, ...] = ()

    def with_page(self, page: PageVerdict) -> Self:
        found = [Finding("page", None, page.text)] if page.status == "failed" else []
        return replace(self, page=page, findings=(*self.findings, *found))

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def first_bad_entry(self) -> int | None:
        return min((finding.entry for finding in self.findings if finding.entry), default=None)

    def sound_ledger(self) -> Ledger | None:
        """The entries before the first that breaks the rules. Forged ones may make no sense to tell."""
        bad = min((each.entry for each in self.findings if each.aspect == "rules" and each.entry), default=None)
        if self.ledger is None or bad is None:
            return self.ledger
        return self.ledger.until(min(bad - 1, self.ledger.last)) if bad > 1 else None

    def status(self, aspect: Aspect) -> Status:
        if any(finding.aspect == aspect for finding in self.findings):
            return "failed"
        if aspect == "receipts" and not self.receipts:
            return "none"
        return "unrevealed" if aspect == "dice" and self.seeds.table is None else "ok"

    def describe(self, finding: Finding) -> str:
        if finding.entry is None or finding.aspect == "receipts":
            return finding.problem
        fault = self.stored.fault
        where = (fault if fault and fault.entry == finding.entry else self.stored.fault_at(finding.entry, "")).where
        if where:
            return tr("entry {entry} ({where}): {problem}", entry=finding.entry, where=where, problem=finding.problem)
        return tr("entry {entry}: {problem}", entry=finding.entry, problem=finding.problem)


class Ending(Value):
    """What an audit needs of the evening before."""

    name: str
    system: str
    end: tuple[int, str] | None
    """The number and hash of its `end`."""
    rules: AnyRules
    table: AnyTable
    seats: Facts
    definition: Facts

    @classmethod
    def of(cls, ledger: Ledger) -> Self:
        end = ending(ledger)
        return cls(
            ledger.start.name,
            ledger.start.system,
            (end.number, end.link.hex()) if end else None,
            ledger.game.rules,
            ledger.table,
            seats_left(ledger),
            ledger.game.definition,
        )

    def left_for(self, ledger: Ledger) -> Facts:
        """Whether someone has fallen may be on a sheet that this copy lacks."""
        fallen = {*fallen_on(self.rules, self.table)}
        if self.rules.blow:
            fallen |= {each.id for each in self.table.cast.values() if each.sealed}
        may_stay = fallen if ledger.start.rules_version >= versions.FALLEN_STAY_SINCE else set()
        return (*left_on(self.rules, self.table, may_stay - carried_over(ledger.entries[0])), *self.seats)


def audit(
    codec: Codec,
    sessions: Sequence[StoredSession],
    receipts: Sequence[Judged] = (),
    parents: Mapping[str, Ending] = {},
) -> list[Audit]:
    """Audit a campaign's evenings in order. A receipt that fits none of them fails on the last."""
    audits: list[Audit] = []
    known, ledgers = dict(parents), dict[str, Ledger]()
    by_id = {stored.session: stored for stored in sessions}
    sessions = [by_id[each.id] for group in campaigns([listing_of(codec, each) for each in sessions]) for each in group]
    for stored in sessions:
        mine = [each for each in receipts if _reported_on(each, by_id, sessions[-1]) is stored]
        findings = check_chain(stored) + [receipt_finding(each) for each in mine if each.verdict != "matches"]
        replay = Replay(codec, stored)
        try:
            deque(replay, maxlen=0)
        except NewerFormat:
            if not findings:
                raise
            findings.append(Finding("rules", 1, tr("it names a game or a version of its rules that is not known")))
        ledger = replay.ledger
        parent = known.get(ledger.start.parent.session) if ledger and ledger.start.parent else None
        findings += replay.findings + (check_carry_over(parent, ledger) if parent and ledger else [])
        wrong, unchecked = check_mends(codec, ledger, ledgers) if ledger and not findings else ([], [])
        done = Audit(stored, ledger, replay.seeds, (*findings, *wrong), tuple(mine), parent is not None)
        audits.append(replace(done, mends_unchecked=tuple(unchecked)))
        if ledger and not findings:
            ledgers[stored.session] = ledger
        if ledger:
            known[stored.session] = Ending.of(ledger)
    return audits


def check_chain(stored: StoredSession) -> list[Finding]:
    before = chain.NO_LINK
    sealed = {number for number, _ in stored.entries.events_named(PartSealed.topic)} if stored.seeds.table else ()
    for number, entry in enumerate(tracked(stored.entries, tr("checking the chain")), 1):
        try:
            check_link(entry, stored.session, number, before)
            if number in sealed:
                check_secrets_kept(entry)
        except Unreadable as error:
            return [Finding("chain", number, stored.with_cause(str(error)))]
        before = entry.link
    return [Finding("chain", stored.fault.entry, stored.fault.problem)] if stored.fault else []


def _reported_on(judged: Judged, audited: Mapping[str, StoredSession], last: StoredSession) -> StoredSession:
    return audited.get(judged.evening.id, last) if judged.evening else last


def check_carry_over(parent: Ending, ledger: Ledger) -> list[Finding]:
    claimed = ledger.start.parent
    if claimed is None or (claimed.entry, claimed.link) != parent.end:
        return [Finding("chain", 1, tr("it does not link to the end of {session}", session=parent.name))]
    keeps_game = not parent.table.origin
    if keeps_game and not ledger.game.follows(parent.definition):
        return [Finding("rules", 1, tr("it does not say how the game changed since {session}", session=parent.name))]
    is_carried = is_carried_over(ledger.game.rules, parent.left_for(ledger), carried_in(ledger.entries[0]))
    if not is_carried or (keeps_game and ledger.start.system != parent.system):
        return [Finding("rules", 1, tr("it does not carry over what {session} ended with", session=parent.name))]
    return []

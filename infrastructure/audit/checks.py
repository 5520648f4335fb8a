"""The audit: the chain, the receipts, the rules and the dice, each reported apart."""

from collections import deque
from collections.abc import Mapping, Sequence

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.log.carry_over import carried_in, ending, left_behind
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.refusal import NewerFormat
from rollbook.domain.value import Value
from rollbook.infrastructure.application.listings import campaigns, listing_of
from rollbook.infrastructure.audit.replay import Aspect, Finding, Replay
from rollbook.infrastructure.logformat import chain
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.entries import check_link, check_secrets_kept
from rollbook.infrastructure.logformat.receipts import Receipt
from rollbook.infrastructure.logformat.sessions import StoredSession
from rollbook.infrastructure.progress import tracked


class Audit(Value):
    copy: StoredSession
    ledger: Ledger | None
    """As far as it could be replayed."""
    seeds: Seeds
    findings: tuple[Finding, ...]
    receipts: tuple[tuple[Receipt, int | None], ...]
    """Each that was given, with the entry that it matches."""
    parent_checked: bool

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

    def status(self, aspect: Aspect) -> str:
        if any(finding.aspect == aspect for finding in self.findings):
            return "failed"
        if aspect == "receipts" and not self.receipts:
            return "none"
        return "unrevealed" if aspect == "dice" and self.seeds.table is None else "ok"

    def describe(self, finding: Finding) -> str:
        if finding.entry is None or finding.aspect == "receipts":
            return finding.problem
        fault = self.copy.fault
        where = (fault if fault and fault.entry == finding.entry else self.copy.fault_at(finding.entry, "")).where
        return f"entry {finding.entry}{f' ({where})' if where else ''}: {finding.problem}"


def audit(
    copies: Sequence[StoredSession], receipts: Sequence[Receipt] = (), parents: Mapping[str, Ledger] = {}
) -> list[Audit]:
    """Audit a campaign's evenings in order. A receipt that fits none of them fails on the last."""
    audits: list[Audit] = []
    known, waiting = dict(parents), list(receipts)
    by_id = {copy.session: copy for copy in copies}
    copies = [by_id[each.id] for group in campaigns([listing_of(copy) for copy in copies]) for each in group]
    for copy in copies:
        findings = check_chain(copy)
        links = _true_links(copy) if waiting else []
        matched = [(receipt, _matching(receipt, links)) for receipt in waiting]
        waiting = [receipt for receipt, entry in matched if entry is None]
        if copy is copies[-1]:
            findings += [_unmatched(receipt, len(links)) for receipt in waiting]
        else:
            matched = [(receipt, entry) for receipt, entry in matched if entry]
        replay = Replay(copy)
        try:
            deque(replay, maxlen=0)
        except NewerFormat:
            if not findings:
                raise
            findings.append(Finding("rules", 1, "it names a game or a version of its rules that is not known"))
        ledger = replay.ledger
        parent = known.get(ledger.start.parent.session) if ledger and ledger.start.parent else None
        findings += replay.findings + (_check_carry_over(parent, ledger) if parent and ledger else [])
        audits.append(Audit(copy, ledger, replay.seeds, tuple(findings), tuple(matched), parent is not None))
        if ledger:
            known[copy.session] = ledger
    return audits


def check_chain(copy: StoredSession) -> list[Finding]:
    before = chain.NO_LINK
    for number, record in enumerate(tracked(copy.entries, "checking the chain"), 1):
        try:
            check_link(record, copy.session, number, before)
            if copy.seeds.table:
                check_secrets_kept(record)
        except Unreadable as error:
            return [Finding("chain", number, str(error))]
        before = record.link
    return [Finding("chain", copy.fault.entry, copy.fault.problem)] if copy.fault else []


def _true_links(copy: StoredSession) -> list[bytes]:
    """The links worked out from the events, whatever the copy claims them to be."""
    links = [chain.NO_LINK]
    for number, record in enumerate(copy.entries, 1):
        links.append(chain.link(links[-1], copy.session, number, record.events))
    return links[1:]


def _matching(receipt: Receipt, links: Sequence[bytes]) -> int | None:
    numbers = range(1, len(links) + 1)
    candidates = numbers if receipt.entry is None else [receipt.entry] if receipt.entry in numbers else []
    return next((number for number in candidates if receipt.matches(links[number - 1])), None)


def _unmatched(receipt: Receipt, length: int) -> Finding:
    if receipt.entry is not None and receipt.entry > length:
        problem = f"is past the end of this log, which stops at entry {length}: entries are missing"
    elif receipt.entry is None:
        problem = "matches no entry: the log was changed"
    else:
        problem = "does not match: that entry or an earlier one was changed"
    return Finding("receipts", receipt.entry, f"{receipt.text} {problem}, or it is from another session")


def _check_carry_over(parent: Ledger, ledger: Ledger) -> list[Finding]:
    claimed, end = ledger.start.parent, ending(parent)
    if claimed is None or end is None or (claimed.entry, claimed.link) != (end.number, end.link.hex()):
        return [Finding("chain", 1, f"it does not link to the end of {parent.start.name}")]
    if carried_in(ledger.entries[0]) != left_behind(parent) or ledger.start.system != parent.start.system:
        return [Finding("rules", 1, f"it does not carry over what {parent.start.name} ended with")]
    return []

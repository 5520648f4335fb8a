"""What each receipt says of a record. The page's `verdicts.js` gives the same, and a test holds the two together."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import Parent
from rollbook.domain.log.receipts import code_of, receipt
from rollbook.infrastructure.logformat import chain
from rollbook.infrastructure.logformat.receipts import Receipt
from rollbook.infrastructure.logformat.stored import StoredSession

Verdict = Literal["matches", "slip", "other_evening", "other_session", "past_end", "changed", "earlier_changed"]
_MOST_SLIPS = 4
"""Codes of different links come this close less than once in a million million."""


class Evening:
    """A session's links, worked out from its events whatever it claims them to be."""

    def __init__(self, name: str, stored: StoredSession, parent: Parent | None = None) -> None:
        self.name, self.id, self.parent, self._stored = name, stored.session, parent, stored

    @cached_property
    def links(self) -> list[bytes]:
        links = [chain.NO_LINK]
        for number, entry in enumerate(self._stored.entries, 1):
            links.append(chain.link(links[-1], self.id, number, entry.events))
        return links[1:]

    @cached_property
    def _claimed(self) -> list[bytes]:
        return [entry.link for entry in self._stored.entries]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {code: number for number, link in enumerate(self.links, 1) for code in (code_of(link), link.hex())}

    def link(self, number: int) -> bytes | None:
        return self.links[number - 1] if 1 <= number <= len(self.links) else None

    def matching(self, given: Receipt) -> int | None:
        return _place(given, self.links)

    def once_matching(self, given: Receipt) -> int | None:
        """The entry whose written hash it matches."""
        return _place(given, self._claimed)

    def nearly_matching(self, given: Receipt) -> int | None:
        """The entry that it would match, but for its number or a few letters."""
        if given.code in self._numbers:
            return self._numbers[given.code]
        if given.entry is None:
            alike = (at for at, link in enumerate(self.links, 1) if _differences(given.code, link.hex()) <= _MOST_SLIPS)
            return next(alike, None)
        link = self.link(given.entry)
        return given.entry if link and _edits(given.code, given.spelling(link)) <= _MOST_SLIPS else None


class Judged(Value):
    receipt: Receipt
    verdict: Verdict
    evening: Evening | None = None
    entry: int | None = None
    """The entry of that evening which it is for, where that is known."""
    altered: Evening | None = None
    """The earlier evening that no longer leads to that one."""

    @property
    def matches(self) -> int | None:
        return self.entry if self.verdict in ("matches", "earlier_changed") else None

    @property
    def meant(self) -> str | None:
        """The receipt that a slip is close to."""
        link = self.evening.link(self.entry or 0) if self.evening and self.verdict == "slip" else None
        return receipt(self.entry, link) if link and self.entry else None


def judge(receipts: Sequence[Receipt], evenings: Sequence[Evening]) -> list[Judged]:
    judged = _with_their_evenings([_judge(given, evenings) for given in receipts])
    vouched: dict[Evening | None, int] = {}
    for each in judged:
        if each.verdict == "matches":
            vouched[each.evening] = max(vouched.get(each.evening, 0), each.entry or 0)

    def is_foreign(each: Judged) -> bool:
        """Other receipts vouch for that entry in every evening that has one."""
        number = each.receipt.entry
        if each.verdict != "changed" or each.evening or not number:
            return False
        return all(vouched.get(evening, 0) >= number for evening in evenings if evening.link(number))

    return [replace(each, verdict="other_session") if is_foreign(each) else each for each in judged]


def _with_their_evenings(judged: list[Judged]) -> list[Judged]:
    """A chat is in order, so what follows another evening's opening receipt, or leads to its closing one, is its.

    That is a reading and no proof, since a rewritten evening looks the same. So it never passes.
    """
    if not any(each.verdict == "matches" for each in judged):
        return judged
    placed = list(judged)
    for places, is_forwards in ((range(len(judged)), True), (reversed(range(len(judged))), False)):
        is_elsewhere = False
        for at in places:
            each = judged[at]
            is_lost = each.evening is None and each.verdict in ("changed", "past_end")
            if (is_lost and each.receipt.entry == 1) if is_forwards else each.verdict == "other_evening":
                is_elsewhere = True
            elif each.evening or each.verdict == "other_evening":
                is_elsewhere = False
            if is_lost and is_elsewhere:
                placed[at] = replace(each, verdict="other_evening")
    return placed


def _judge(given: Receipt, evenings: Sequence[Evening]) -> Judged:
    for evening in evenings:
        if entry := evening.matching(given):
            altered = _altered_before(evening, evenings)
            return Judged(given, "earlier_changed" if altered else "matches", evening, entry, altered)
    for evening in evenings:
        if entry := evening.once_matching(given):
            return Judged(given, "changed", evening, entry)
    for evening in evenings:
        if evening.parent and _closes(given, evening.parent):
            before = _parent_of(evening, evenings)
            return Judged(given, "changed" if before else "other_evening", before, evening.parent.entry)
    for evening in evenings:
        if entry := evening.nearly_matching(given):
            return Judged(given, "slip", evening, entry)
    if given.is_mangled:
        return Judged(given, "slip")
    is_past = given.entry is not None and all(given.entry > len(evening.links) for evening in evenings)
    return Judged(given, "past_end" if is_past else "changed")


def _parent_of(evening: Evening, evenings: Sequence[Evening]) -> Evening | None:
    return next((each for each in evenings if evening.parent and each.id == evening.parent.session), None)


def _altered_before(evening: Evening, evenings: Sequence[Evening]) -> Evening | None:
    """The nearest earlier evening that does not end as the next one says it did."""
    for _ in evenings:  # Forged evenings can follow one another in a ring.
        before = _parent_of(evening, evenings)
        if before is None or evening.parent is None:
            break
        if (before.link(evening.parent.entry) or b"").hex() != evening.parent.link:
            return before
        evening = before
    return None


def _closes(given: Receipt, parent: Parent) -> bool:
    try:
        return given.entry in (None, parent.entry) and given.matches(bytes.fromhex(parent.link))
    except ValueError:
        return False


def _place(given: Receipt, links: Sequence[bytes]) -> int | None:
    if given.entry is None:
        return next((number for number, link in enumerate(links, 1) if given.matches(link)), None)
    return given.entry if 1 <= given.entry <= len(links) and given.matches(links[given.entry - 1]) else None


def _differences(one: str, other: str) -> int:
    return sum(mine != theirs for mine, theirs in zip(one, other, strict=False))


def _edits(one: str, other: str) -> int:
    """How many letters must be added, dropped or changed to turn one into the other."""
    row = list(range(len(other) + 1))
    for at, letter in enumerate(one, 1):
        above, row = row, [at]
        for place, theirs in enumerate(other):
            row.append(min(row[place] + 1, above[place + 1] + 1, above[place] + (letter != theirs)))
    return row[-1]

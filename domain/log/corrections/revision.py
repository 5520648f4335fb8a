"""What a correction would alter, and how the log stands under it."""

from collections.abc import Mapping
from typing import cast

from rollbook.domain.chance.chance import Supply
from rollbook.domain.kernel.value import Value
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.entry import Amend, Entry, Facts, Tie
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import OUTCOMES, last_result
from rollbook.domain.table.state import Ruled


class Revision(Value):
    """What a correction would alter."""

    void: frozenset[int] = frozenset()
    restore: frozenset[int] = frozenset()
    amend: Amend | None = None
    rules: Mapping[str, int | str] | None = None
    """House rules held from entry 1 on, for `whatif`."""
    more: Supply | None = None
    """Where the faces come from that the amendment, or any later entry, lacks."""
    ruling: Ruling | None = None
    played: Facts = ()
    """Those of a line that is being put in earlier."""
    repeats: int = 0
    """The entry that this line rolls again, if any."""
    on_trust: bool = False
    """Whether the faces that it adds to other entries are read from the record, for want of a seed or a sheet."""
    recorded: Entry | None = None
    """The correction as it stands in the log, in an audit."""

    def amends(self, number: int) -> bool:
        return self.amend is not None and self.amend.entry == number

    def is_in_force(self, ledger: Ledger, number: int) -> bool:
        is_repeated = number == self.repeats or self._repeated_at(ledger, number)
        return not (is_repeated or self._is_undone(ledger, number))

    def _is_undone(self, ledger: Ledger, number: int) -> bool:
        return number not in self.restore and (number in self.void or ledger.is_undone(number))

    def _repeated_at(self, ledger: Ledger, number: int) -> int | None:
        return next((each for each in ledger.repeats_of(number) if not self._is_undone(ledger, each)), None)

    def amendments(self, ledger: Ledger, number: int) -> list[Entry]:
        return [each for each in ledger.all_amendments(number) if self.is_in_force(ledger, each.number)]

    def rulings(self, ledger: Ledger, number: int) -> list[tuple[int, int | None, Ruled]]:
        """Those that carry through, oldest first: each one's position in play, its roll's place, and its outcome.

        An amendment ends those before it. A secret has no consequences to carry.
        """
        if not (ledger.rulings_on(number) or self.ruling) or self.amends(number) or not carries_rulings(ledger, number):
            return []
        amended = max((each.number for each in self.amendments(ledger, number)), default=0)
        later = [each for each in ledger.rulings_on(number) if each > amended and self.is_in_force(ledger, each)]
        found = [(ledger.position(each), cast(Ruling, ledger.entry(each).said.command)) for each in later]
        found += [(ledger.play_count, self.ruling)] if self.ruling and self.ruling.entry == number else []
        return [(at, each.place, Ruled(each.verdict, each.grade)) for at, each in found if each.verdict in OUTCOMES]

    def holds(self, ledger: Ledger, tie: Tie, now: Mapping[int, Facts]) -> bool:
        """`now` has the facts of the entries that were judged again so far."""
        roll = ledger.first_try(tie.entry)
        while later := self._repeated_at(ledger, roll):
            roll = later
        if roll == self.repeats:
            result = last_result(self.played)
            return tie.outcome is None or bool(result and (result.outcome == "failure") == (tie.outcome == "failure"))
        if not self.is_in_force(ledger, roll) or tie.outcome is None:
            return self.is_in_force(ledger, roll)
        plays = [
            each for each in (roll, *ledger.plays_on(roll)) if ledger.is_play(each) and self.is_in_force(ledger, each)
        ]
        results = [(ledger.position(each), last_result(now.get(each, ledger.facts(each)))) for each in plays]
        results.append((max(at for at, _ in results), last_result(self.played)))
        words = [(at, each.outcome) for at, each in results if each and each.roll == roll]
        words += [(at, ruled.outcome) for at, place, ruled in self.rulings(ledger, roll) if place is None]
        last = max(reversed(words), key=lambda word: word[0], default=(0, None))[1]
        return last is not None and (last == "failure") == (tie.outcome == "failure")


def carries_rulings(ledger: Ledger, number: int) -> bool:
    return ledger.start.rules_version >= versions.CONSEQUENCES_SINCE and not ledger.entry(number).said.secrecy

"""What a correction would alter, and how the log stands under it."""

from collections.abc import Mapping
from typing import cast

from rollbook.domain.chance.chance import Supply
from rollbook.domain.kernel.value import Value
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.entry import Amend, Entry, Facts, Tie
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import OUTCOMES, Outcome, last_result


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
    on_trust: bool = False
    """Whether the faces that it adds to other entries are read from the record, for want of a seed or a sheet."""
    recorded: Entry | None = None
    """The correction as it stands in the log, in an audit."""

    def amends(self, number: int) -> bool:
        return self.amend is not None and self.amend.entry == number

    def is_in_force(self, ledger: Ledger, number: int) -> bool:
        return number in self.restore or not (number in self.void or ledger.is_voided(number))

    def amendments(self, ledger: Ledger, number: int) -> list[Entry]:
        return [each for each in ledger.all_amendments(number) if self.is_in_force(ledger, each.number)]

    def rulings(self, ledger: Ledger, number: int) -> list[tuple[int, int | None, Outcome]]:
        """Those that carry through, oldest first: each one's position in play, its roll's place, and its outcome.

        An amendment ends those before it. A secret has no consequences to carry.
        """
        if not (ledger.rulings_on(number) or self.ruling) or self.amends(number) or not carries_rulings(ledger, number):
            return []
        amended = max((each.number for each in self.amendments(ledger, number)), default=0)
        later = [each for each in ledger.rulings_on(number) if each > amended and self.is_in_force(ledger, each)]
        found = [(ledger.position(each), cast(Ruling, ledger.entry(each).said.command)) for each in later]
        found += [(ledger.play_count, self.ruling)] if self.ruling and self.ruling.entry == number else []
        return [(at, each.place, each.verdict) for at, each in found if each.verdict in OUTCOMES]

    def holds(self, ledger: Ledger, tie: Tie, now: Mapping[int, Facts]) -> bool:
        """`now` has the facts of the entries that were judged again so far."""
        roll = tie.entry
        if not self.is_in_force(ledger, roll) or tie.outcome is None:
            return self.is_in_force(ledger, roll)
        plays = [
            each for each in (roll, *ledger.plays_on(roll)) if ledger.is_play(each) and self.is_in_force(ledger, each)
        ]
        results = [(ledger.position(each), last_result(now.get(each, ledger.facts(each)))) for each in plays]
        results.append((max(at for at, _ in results), last_result(self.played)))
        words = [(at, each.outcome) for at, each in results if each and each.roll == roll]
        words += [(at, outcome) for at, place, outcome in self.rulings(ledger, roll) if place is None]
        last = max(reversed(words), key=lambda word: word[0], default=(0, None))[1]
        return last is not None and (last == "failure") == (tie.outcome == "failure")


def carries_rulings(ledger: Ledger, number: int) -> bool:
    return ledger.start.rules_version >= versions.CONSEQUENCES_SINCE and not ledger.entry(number).said.secrecy

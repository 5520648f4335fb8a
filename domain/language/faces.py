"""Entered faces, put into the spelling that every rules version reads. Only the roll can tell what some words mean."""

from collections.abc import Sequence
from itertools import pairwise

from rollbook.domain.chance.chance import Chance, OnRecord, Typed
from rollbook.domain.chance.percentiles import Pairing, are_apart
from rollbook.domain.dice.spellings import half_width
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import MissingFace, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Amend, Facts, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.syntax.cells import Warn
from rollbook.domain.table.commands import Command
from rollbook.domain.table.decide import decide
from rollbook.domain.table.results import last_result
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable


def respell_faces(ledger: Ledger, said: Statement, warn: Warn) -> Statement:
    if isinstance(said.command, Amend):
        return replace(said, command=respell_amendment(ledger, said.command, warn))
    return _respelt(ledger.game.rules, ledger.table, said, warn)


def respell_amendment(ledger: Ledger, amend: Amend, warn: Warn) -> Amend:
    return replace(amend, said=_respelt(ledger.game.rules, ledger.table_for(amend.entry), amend.said, warn))


def _respelt(rules: AnyRules, table: AnyTable, said: Statement, warn: Warn) -> Statement:
    if not said.faces:
        return said
    typed = tuple(tuple(map(half_width, group)) for group in said.faces)
    if not said.repeat and (pairs := [pair for group in typed for pair in pairwise(group) if are_apart(*pair)]):
        try:
            facts = decide(rules, table, said.command, Chance(OnRecord(()), typed))
        except MissingFace:
            pass
        except Refusal:
            typed = _joined(rules, table, said.command, typed)
        else:
            _doubt_open_rolls(facts, pairs, warn)
    return replace(said, faces=typed)


def _joined(rules: AnyRules, table: AnyTable, command: Command, typed: Typed) -> Typed:
    """Faces that do not fit one by one may be percentile dice. If they fit no better so, they stay as typed."""
    pairing = Pairing(typed)
    try:
        decide(rules, table, command, pairing)
    except Refusal as refusal:
        if not isinstance(refusal, MissingFace):
            return typed
    return pairing.joined


def _doubt_open_rolls(facts: Facts, pairs: Sequence[tuple[str, str]], warn: Warn) -> None:
    result = last_result(facts)
    opened = {
        (first.value, then.value)
        for tally in (result.tallies if result else ())
        for first, then in pairwise(tally.faces)
        if first.die == then.die == 100 and first.mark == "exploded"
    }
    for tens, units in pairs:
        if units != "10" and (int(tens) or 100, int(units)) in opened:
            warn(
                tr(
                    "{tens} {units} was read as {first}, then {units} on the open roll. "
                    "If they are the two dice of one d100, amend the faces to {tens}+{units}.",
                    tens=tens,
                    units=units,
                    first=int(tens) or 100,
                )
            )

"""Deciding one line of play, and which hidden sheets it rests on."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeVar

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import SecretLine
from rollbook.domain.log.entry import Facts, Mend, Seal, Statement
from rollbook.domain.log.events import EntryMended
from rollbook.domain.log.hidden_index import watched
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.repeats import decide_again
from rollbook.domain.table.commands import Command
from rollbook.domain.table.decide import Deciding, decide
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.hidden import NameShown, SheetHidden
from rollbook.domain.table.people import people_named
from rollbook.domain.table.results import FurtherRoll, Resolved, RollResolved
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_shared

_UNNOTICED = frozenset(
    {"set", "unset", "rename", "equip", "spend", "rest", "remove", "return", "initiative", "show", "amend"}
)
"""What can be done with someone unseen without the players learning who it is. `show` has its own fact."""


R = TypeVar("R", bound=Resolved)


class Played(Value):
    facts: Facts
    seal: Seal | None = None
    """For the hidden sheets that it rests on."""
    drawn: Facts = ()


def table_to_play_on(ledger: Ledger, said: Statement) -> AnyTable:
    return replace(ledger.table_for(said.repeat.entry) if said.repeat else ledger.table, entry=ledger.last + 1)


def decide_said(ledger: Ledger, table: AnyTable, said: Statement, chance: Chance, under: Iterable[int] = ()) -> Played:
    """A line of play. One that this copy cannot open has no facts, and a secret one must leave the table as it is.

    `under` are the hidden sheets that it rests on already.
    """
    rules, index = ledger.game.rules, ledger.sheets
    if type(said.command) is SecretLine:
        return Played(())
    first = said if table.entry > ledger.last else ledger.entry(table.entry).said

    def decided(table: AnyTable) -> Facts:
        if isinstance(said.command, Mend):
            return mended(rules, table, said.command)
        repeat = said.repeat or first.repeat
        return (
            decide_again(ledger, table, said.command, repeat, chance)
            if repeat
            else decide(rules, table, said.command, chance)
        )

    if said.secret:
        facts = decided(table)
        if evolve(rules, table, facts) != table:
            raise Refusal(tr("That would change what the players can see, so it cannot be secret."))
        return Played(facts)
    hidden = _hidden_on(ledger, table)
    read: set[int] = set()
    facts = decided(watched(table, hidden, read) if hidden else table)
    if first.repeat:
        under = {*under, *index.sheets_under(first.repeat.entry)}
        first = ledger.entry(ledger.first_try(first.repeat.entry)).said
    if batch := (ledger.entry(first.call).said if first.call else first).batch:
        facts = tuple(rules.together(table, fact, batch) for fact in facts)
    if not hidden and SheetHidden not in map(type, facts):
        return Played(facts)
    if hidden and table.rules_version >= versions.SEALED_SIDES_SINCE:
        unseen = unseen_in(table, said.command)
        facts = (*_with_sheets_marked(facts, read), *_shown(said.command, unseen))
        read.update(each.id for each in unseen)
    if said.call:
        read |= index.sheets_under(said.call)
    seal = index.seal_for(facts, read.union(under), table)
    if seal and said.command.hides:
        raise Refusal(tr("A roll on a hidden sheet keeps its modifiers from the players already. Give a plain one."))
    return Played(facts, seal)


def mended(rules: AnyRules, table: AnyTable, mend: Mend) -> Facts:
    facts = Deciding(rules, table)
    facts.apply(
        [EntryMended(mend.session, mend.name, mend.entry, mend.said.line if mend.said and not mend.private else "")]
    )
    for step in mend.steps:
        if not step.is_moot(facts.table):
            check_shared(rules, step)
            facts.play(step)
    return tuple(facts.facts)


def _hidden_on(ledger: Ledger, table: AnyTable) -> frozenset[int]:
    """With those that were revealed later, so that judging an entry again gives the same facts."""
    hidden = ledger.sheets.hidden
    for each in table.cast.values():
        if each.hidden and each.id not in hidden:
            hidden |= {each.id}
    return hidden


def unseen_in(table: AnyTable, command: Command) -> list[Character]:
    named = dict.fromkeys(people_named(command))
    return [table.cast[who] for who in named if who in table.cast and table.cast[who].unseen]


def _shown(command: Command, unseen: Iterable[Character]) -> list[NameShown]:
    return [] if command.verb in _UNNOTICED else [NameShown(each.id, "", each.name) for each in unseen]


def _with_sheets_marked(facts: Facts, read: Collection[int]) -> Facts:
    """Each side says if its roller's hidden sheet was read. Its faces would give that away if it is the damage."""
    is_amount = any(isinstance(fact, DamageMarked | DamageHealed) for fact in facts)

    def marked(result: R) -> R:
        is_action = isinstance(result, RollResolved) and result.kind in ("damage", "amount")
        level: Literal["faces", "total"] = (
            "faces" if is_amount and result.outcome is None and not is_action else "total"
        )
        return result.with_tallies(
            lambda side: replace(side, hidden=level) if side.who in read and not side.hidden else side
        )

    def with_marks(fact: Event) -> Event:
        if isinstance(fact, FurtherRoll):
            return replace(fact, result=marked(fact.result))
        return marked(fact) if isinstance(fact, Resolved) else fact

    return tuple(map(with_marks, facts)) if read else facts

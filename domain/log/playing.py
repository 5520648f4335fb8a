"""Deciding one line of play, and which hidden sheets it rests on."""

from collections.abc import Iterable

from rollbook.domain.chance.chance import Chance
from rollbook.domain.log.commands import Concealed
from rollbook.domain.log.entry import Facts, Seal, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.screen import watched
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.decide import decide
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.state import AnyTable
from rollbook.domain.value import Value


class Played(Value):
    facts: Facts
    seal: Seal | None = None
    """For the hidden sheets that it rests on."""
    drawn: Facts = ()


def decide_said(ledger: Ledger, table: AnyTable, said: Statement, chance: Chance, under: Iterable[int] = ()) -> Played:
    """A line of play. A concealed one has no facts, and a secret one must leave the table as it is.

    `under` are the hidden sheets that it rests on already.
    """
    rules, screen = ledger.game.rules, ledger.screen
    if isinstance(said.command, Concealed):
        return Played(())
    if said.secret:
        facts = decide(rules, table, said.command, chance)
        if evolve(rules, table, facts) != table:
            raise Refusal(tr("That would change what the players can see, so it cannot be secret."))
        return Played(facts)
    read = set(under)
    facts = decide(rules, watched(table, screen.hidden_on(table), read), said.command, chance)
    seal = screen.seal_for(facts, read, table)
    if seal and said.command.hides:
        raise Refusal(tr("A roll on a hidden sheet keeps its modifiers from the players already. Give a plain one."))
    return Played(facts, seal)

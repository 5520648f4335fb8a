"""Entry 1, which starts a session."""

from rollbook.domain.log.commands import Start
from rollbook.domain.log.entry import Entry, Facts, Statement
from rollbook.domain.log.events import CarriedOver, SessionStarted
from rollbook.domain.log.ledger import blank_table
from rollbook.domain.table import events
from rollbook.domain.table.decide import EntryFacts
from rollbook.domain.table.house_rules import check_rule
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.value import Value, replace


def start_facts(rules: AnyRules, start: Start, carried: Facts) -> Facts:
    table = replace(blank_table(rules, start), entry=1)
    facts = EntryFacts(rules, table)
    facts.apply([SessionStarted(start.name, start.system, start.rules_version, start.commitments, start.guessable)])
    for name, value in sorted(start.rules.items()):
        check_rule(rules, name, value)
        facts.apply([events.RuleSet(name, value)])
    if start.parent:
        facts.apply([CarriedOver(start.parent, len(carried)), *carried])
    for who in facts.table.cast:
        facts.state(events.CharacterSeated(who))
    return tuple(facts.facts)


class NewSession(Value):
    """What `new` asks for."""

    name: str = ""
    system: str | None = None
    after: str | None = None
    seed: str | None = None
    rules: tuple[str, ...] = ()
    """As typed, since the game that they belong to may be that of the evening before."""
    why: str = ""
    line: str = ""
    """The line for the log, which must not give the seed away."""


def first_entry(rules: AnyRules, asked: NewSession, start: Start, carried: Facts) -> Entry:
    return Entry(1, Statement(start, asked.line, why=asked.why), start_facts(rules, start, carried))

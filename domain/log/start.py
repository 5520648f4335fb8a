"""Entry 1, which starts a session."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import LARGEST_NUMBER
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log import versions
from rollbook.domain.log.carry_over import split_hidden
from rollbook.domain.log.commands import Start
from rollbook.domain.log.entry import Entry, Facts, Statement
from rollbook.domain.log.events import CarriedOver, SessionStarted
from rollbook.domain.log.hidden_index import HiddenIndex
from rollbook.domain.log.ledger import blank_table
from rollbook.domain.table import events
from rollbook.domain.table.decide import Deciding
from rollbook.domain.table.house_rules import check_rule, house_rules
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.validity import check_numbers

LONGEST_SESSION_NAME = 80
LANGUAGE = "lang"
"""The key of `Start.rules` that holds the session's own language. It is no house rule, and gives no fact."""

_LANGUAGE_CODE = lazy_pattern("[a-z]{2,3}")
_HASH = lazy_pattern("[0-9a-f]{64}")


def language_of(start: Start) -> str | None:
    code = start.rules.get(LANGUAGE)
    may_have_one = start.rules_version >= versions.LANGUAGE_SINCE
    return code if may_have_one and isinstance(code, str) and _LANGUAGE_CODE.fullmatch(code) else None


def _house_rules_of(start: Start) -> dict[str, int | str]:
    return {name: value for name, value in start.rules.items() if name != LANGUAGE or not language_of(start)}


def check_start(rules: AnyRules, start: Start) -> None:
    check_printable(start.name)
    if not 1 <= len(start.name) <= LONGEST_SESSION_NAME or start.name != " ".join(start.name.split()):
        raise Refusal(
            tr(
                "A session's name has from 1 to {limit} characters, with single spaces between its words.",
                limit=LONGEST_SESSION_NAME,
            )
        )
    if not 1 <= start.rules_version <= rules.version:
        raise Refusal(
            tr("{game} has no version {version} of its rules.", game=tr(rules.title), version=start.rules_version)
        )
    if start.commitments.keys() != {"table", "screen"} or not all(map(_HASH.fullmatch, start.commitments.values())):
        raise Refusal(tr("A session starts with the hashes of both its seeds."))
    if (parent := start.parent) and not (
        parent.session and 1 < parent.entry <= LARGEST_NUMBER and _HASH.fullmatch(parent.link)
    ):
        raise Refusal(tr("The evening before is given by its id, and by the number and hash of its end."))
    for name, value in _house_rules_of(start).items():
        check_rule(rules, name, value)
        if name not in house_rules(rules):
            raise Refusal(tr("That house rule is spelt {name}.", name=fold(name)))
        if isinstance(value, int):
            check_numbers(value)


def start_facts(rules: AnyRules, start: Start, carried: Facts) -> Facts:
    check_start(rules, start)
    table = replace(blank_table(rules, start), entry=1)
    facts = Deciding(rules, table)
    facts.apply([SessionStarted(start.name, start.system, start.rules_version, start.commitments, start.guessable)])
    for name, value in sorted(_house_rules_of(start).items()):
        facts.apply([events.RuleSet(name, value)])
    public, hidden = split_hidden(carried if start.parent else ())
    if start.parent:
        facts.apply([CarriedOver(start.parent, len(public)), *public])
    facts.apply(rules.opening(facts))
    for who in facts.table.cast:
        facts.state(events.CharacterSeated(who))
    return (*facts.facts, *hidden)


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
    game: str | None = None
    """The path of a game file."""
    language: str | None = None
    """The session's own. Without one, it is that of the evening before."""


def first_entry(rules: AnyRules, asked: NewSession, start: Start, carried: Facts) -> Entry:
    check_printable(asked.line + asked.why)
    facts = start_facts(rules, start, carried)
    said = Statement(start, asked.line, why=asked.why)
    return Entry(1, said, facts, HiddenIndex().seal_for(facts, ()), private=start.is_private)

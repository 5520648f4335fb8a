"""House rules: which a game has, and how they are typed."""

from rollbook.domain.messages import alternatives, short
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import keyword
from rollbook.domain.table.rules import AnyRules, HouseRule

_SHARED = {"faces": HouseRule("either", ("either", "entered"))}


def house_rules(rules: AnyRules) -> dict[str, HouseRule]:
    return {**_SHARED, **rules.house}


def default_rules(rules: AnyRules) -> dict[str, int | str]:
    return {name: rule.default for name, rule in house_rules(rules).items()}


def check_rule(rules: AnyRules, name: str, value: int | str) -> None:
    rule = house_rules(rules)[keyword(name, house_rules(rules), f"a house rule of {rules.title}")]
    if not (value in rule.words if isinstance(value, str) else rule.takes_number and value >= 0):
        choices = [*rule.words, "a number from 0 up"] if rule.takes_number else rule.words
        raise Refusal(f"{name} can be {alternatives(choices)}, not {short(str(value)) or 'nothing'}.")

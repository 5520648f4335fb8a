"""House rules: which a game has, and how they are typed."""

from rollbook.domain.kernel.messages import alternatives, short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import keyword
from rollbook.domain.table.rules import AnyRules, HouseRule
from rollbook.domain.table.validity import check_numbers

_SHARED = {"faces": HouseRule("either", ("either", "entered"))}
_OF_SEATS = {
    "phones": HouseRule(None, ("free", "calls"), since=2),
    "seats": HouseRule(None, ("open", "closed"), since=2),
}


def house_rules(rules: AnyRules) -> dict[str, HouseRule]:
    shared = {name: rule for each in rules.features.in_use for name, rule in each.house.items()}
    return {**_SHARED, **rules.house, **shared, **_OF_SEATS}


def default_rules(rules: AnyRules) -> dict[str, int | str]:
    return {name: rule.default for name, rule in house_rules(rules).items() if rule.default is not None}


def check_rule(rules: AnyRules, name: str, value: int | str) -> None:
    known = house_rules(rules)
    rule = known[keyword(name, known, tr("a house rule of {game}", game=tr(rules.title)))]
    if rule.check and value not in rule.words:
        rule.check(value)
    elif not (value in rule.words if isinstance(value, str) else rule.takes_number and value >= 0):
        choices = alternatives([*rule.words, tr("a number from 0 up")] if rule.takes_number else rule.words)
        if value == "":
            raise Refusal(tr("{rule} can be {choices}, not nothing.", rule=name, choices=choices))
        raise Refusal(tr("{rule} can be {choices}, not {value}.", rule=name, choices=choices, value=short(str(value))))
    if isinstance(value, int):
        check_numbers(value)

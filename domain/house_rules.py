"""House rules: which a game has, and how they are typed."""

from collections.abc import Iterable

from rollbook.domain.game import AnyGame, HouseRule
from rollbook.domain.names import WHOLE, fold, keyword, listed, short, whole
from rollbook.domain.refusal import Refusal

_SHARED = {"faces": HouseRule("either", ("either", "entered"))}


def house_rules(game: AnyGame) -> dict[str, HouseRule]:
    return {**_SHARED, **game.rules.house}


def default_rules(game: AnyGame) -> dict[str, int | str]:
    return {name: rule.default for name, rule in house_rules(game).items()}


def check_rule(game: AnyGame, name: str, value: int | str) -> None:
    rule = house_rules(game)[keyword(name, house_rules(game), f"a house rule of {game.title}")]
    if not (value in rule.words if isinstance(value, str) else rule.takes_number and value >= 0):
        choices = [*rule.words, "a number from 0 up"] if rule.takes_number else rule.words
        raise Refusal(f"{name} can be {listed(choices, 'or')}, not {short(str(value)) or 'nothing'}.")


def read_rules(game: AnyGame, words: Iterable[str]) -> dict[str, int | str]:
    rules: dict[str, int | str] = {}
    for word in words:
        name, _, text = fold(word).partition("=")
        rules[name] = whole(text, name) if WHOLE.fullmatch(text) else text
        check_rule(game, name, rules[name])
    return rules

"""House rules: which a game has, and how they are typed."""

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.messages import listed, short
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import keyword
from rollbook.domain.table.rules import HouseRule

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

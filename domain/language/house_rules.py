"""Reading house rules, typed as KEY=VALUE."""

from collections.abc import Iterable

from rollbook.domain.dice.doubts import check_plain
from rollbook.domain.kernel.messages import short
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.house_rules import check_rule


def read_rules(game: AnyGame, words: Iterable[str]) -> dict[str, int | str]:
    rules: dict[str, int | str] = {}
    own = game.language.own_words
    for word in words:
        name, _, text = fold(word).partition("=")
        name = own.rules.english(name) or name
        if name in game.rules.house and (meant := own.rule_values.english(text)) in game.rules.house[name].words:
            text = str(meant)
        rules[name] = whole(text, short(name)) if WHOLE.fullmatch(text) else text
        check_rule(game.rules, name, rules[name])
        if name == "initiative":
            check_plain(text)
    return rules

"""A game file's `[fights]`, `[conditions]` and `[actions]`."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.features.actions.validity import check_steps
from rollbook.domain.features.tags.rules import SetTag
from rollbook.domain.games.files.keys import Section, at, section, switch, text_of
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import plain_signs, split
from rollbook.domain.table.decide import Deciding
from rollbook.domain.table.effects import Fights, Share, shares_in
from rollbook.domain.table.names import check_stat_name, tidy_name
from rollbook.domain.table.rules import check_results

FIGHT_KEYS = ("defence", "hold", "death-saves", "on-hit", "on-save")


def read_fights(data: Section, stats: Mapping[str, str]) -> Fights:
    keys, conditions, actions = section(data, "fights"), {}, dict[str, str]()

    def stat(key: str) -> str:
        with at("fights", key):
            name = fold(text_of(keys[key], '"ac"'))
            check_stat_name(name, ())
            return stats.get(name, name)

    with at("fights", "death-saves"):
        death_saves = switch(keys.get("death-saves", False))

    def shares(key: str) -> dict[str, Share]:
        with at("fights", key):
            return shares_in(text_of(keys[key], '"critical=double"')) if key in keys else {}

    for name, value in section(data, "conditions").items():
        with at("conditions", name):
            words = split("tag " + text_of(value, '"attack=dis ac-=2"')).words
            conditions[fold(tidy_name(name))] = tuple(word.text for word in words)
    for name, value in section(data, "actions").items():
        with at("actions", name):
            check_stat_name(name, actions)
            actions[fold(tidy_name(name))] = plain_signs(text_of(value, '"rest hp"'))
    defence, hold = (stat(key) if key in keys else "" for key in FIGHT_KEYS[:2])
    return Fights(defence, hold, death_saves, conditions, actions, shares("on-hit"), shares("on-save"))


def check_fights(trial: Deciding[Any]) -> None:
    """By the rules that will use them."""
    rules = trial.rules
    with at("fights", "hold"):
        if rules.fights.hold and not rules.save:
            raise Refusal(tr("A save is the game's check, so the file needs a [check]."))
    for key, shares in (("on-hit", rules.fights.on_hit), ("on-save", rules.fights.on_save)):
        with at("fights", key):
            check_results(rules, shares)
    for name in rules.fights.conditions:
        with at("conditions", name):
            Deciding(rules, trial.table).play(SetTag((1,), name))
    for name, steps in rules.fights.actions.items():
        with at("actions", name):
            check_steps(rules, steps)

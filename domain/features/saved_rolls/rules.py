"""Saved rolls: dice kept on a sheet under a name, which no stat there shares."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rollbook.domain.dice.expression import StatName, nodes_in
from rollbook.domain.kernel.event import Event, OnSheet
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.events import StatSet, StatUnset
from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.table.rules import RULES_VERSION, check_newer_rules
from rollbook.domain.table.state import AnyTable, Character, SavedRoll

if TYPE_CHECKING:
    from rollbook.domain.table.decide import EntryFacts


class RollSaved(OnSheet):
    topic = "saved-roll.set/1"
    since = 2
    name: str
    expression: str

    @property
    def as_typed(self) -> str:
        return f"{self.name}={self.expression}"


class RollForgotten(OnSheet):
    topic = "saved-roll.unset/1"
    since = 2
    name: str


def looks_like_a_roll(text: str) -> bool:
    """Whether a setting's text has dice or an `@stat` in it, well formed or not."""
    return re.search(r"@|(?<![a-z])d(?: ?[0-9%(]|f(?![a-z]{3}))|[0-9]d", text, re.IGNORECASE) is not None


def names_in(expression: str) -> list[str]:
    """The word after each `@`."""
    return [node.name for node in nodes_in(expression_of(expression, RULES_VERSION)) if isinstance(node, StatName)]


def saved_roll(character: Character, word: str) -> SavedRoll | None:
    """The one that is spelt out by a word, in which `_` may stand for a space."""
    return character.rolls.get(fold(word)) or character.rolls.get(fold(word.replace("_", " ")))


def _fill_in(facts: "EntryFacts[Any]", character: Character, setting: Setting) -> bool:
    name, text = setting.name, setting.value
    if isinstance(text, int) or setting.tag or not looks_like_a_roll(text):
        return False
    if fold(name) in facts.rules.stats:
        raise Refusal(tr("The rules need a number for {stat}. Save the roll under another name.", stat=name))
    check_newer_rules(facts.table)
    expression_of(text, facts.table.rules_version)
    saved = RollSaved(character.id, name, text)
    _check_no_loop(_apply_saved(facts.table, saved).cast[character.id], name)
    if stat := character.stats.get(fold(name)):
        facts.state(StatUnset(character.id, stat.name))
    facts.state(saved)
    return True


def _check_no_loop(character: Character, name: str) -> None:
    first = character.rolls[fold(name)]
    paths, seen = [[first]], set()
    while paths:
        path = paths.pop()
        for used in filter(None, (saved_roll(character, word) for word in names_in(path[-1].expression))):
            if used is first:
                raise Refusal(
                    tr(
                        "{name} would stand for itself ({loop}). Write its dice out in place of @{used}.",
                        name=name,
                        loop=short(" -> ".join(each.name for each in (*path, first))),
                        used=(*path, first)[1].name,
                    )
                )
            if used.name not in seen:
                seen.add(used.name)
                paths.append([*path, used])


def _give_way(facts: "EntryFacts[Any]", before: AnyTable, fact: StatSet) -> None:
    if saved := facts.table.cast[fact.who].rolls.get(fold(fact.name)):
        facts.state(RollForgotten(fact.who, saved.name))


def _apply_saved(table: AnyTable, event: RollSaved) -> AnyTable:
    character, saved = table.cast[event.who], SavedRoll(event.name, event.expression, table.entry)
    return table.with_character(replace(character, rolls={**character.rolls, fold(event.name): saved}))


def _apply_forgotten(table: AnyTable, event: RollForgotten) -> AnyTable:
    character = table.cast[event.who]
    rolls = {key: saved for key, saved in character.rolls.items() if key != fold(event.name)}
    return table.with_character(replace(character, rolls=rolls))


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [RollSaved(each.id, saved.name, saved.expression) for each in cast for saved in each.rolls.values()]


MECHANISM = Mechanism(
    "saved_rolls",
    evolve={RollSaved: _apply_saved, RollForgotten: _apply_forgotten},
    follow={StatSet: _give_way},
    fill_in=_fill_in,
    carry=_carry,
)

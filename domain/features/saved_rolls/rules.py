"""Saved rolls: dice kept on a sheet under a name, which no stat there shares."""

from collections.abc import Sequence
from typing import Self

from rollbook.domain.dice.doubts import plainly
from rollbook.domain.dice.expression import StatName, nodes_in
from rollbook.domain.kernel.event import Event, OnSheet
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.events import SheetEntry, StatUnset
from rollbook.domain.table.rules import RULES_VERSION, EntryFacts, FeatureRules, check_newer_rules
from rollbook.domain.table.sheet import looks_like_a_roll, saved_roll
from rollbook.domain.table.state import AnyTable, Character, SavedRoll


class RollSaved(SheetEntry):
    topic = "saved-roll.set/1"
    since = 2
    expression: str

    @property
    def as_typed(self) -> str:
        return f"{self.name}={self.expression}"

    @property
    def is_well_formed(self) -> bool:
        return expression_of(self.expression, RULES_VERSION) is not None

    def respelt(self) -> Self:
        return replace(self, expression=plainly(self.expression))


class RollForgotten(OnSheet):
    topic = "saved-roll.unset/1"
    since = 2
    name: str


def names_in(expression: str) -> list[str]:
    """The word after each `@`."""
    return [node.name for node in nodes_in(expression_of(expression, RULES_VERSION)) if isinstance(node, StatName)]


def _fill_in(facts: EntryFacts, character: Character, setting: Setting) -> bool:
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


def _erase(facts: EntryFacts, character: Character, name: str) -> bool:
    if saved := character.rolls.get(fold(name)):
        facts.state(RollForgotten(character.id, saved.name))
    return saved is not None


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


def _give_way(facts: EntryFacts, before: AnyTable, fact: SheetEntry) -> None:
    if type(fact) is not RollSaved and (saved := facts.table.cast[fact.who].rolls.get(fold(fact.name))):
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


RULES = FeatureRules(
    evolve={RollSaved: _apply_saved, RollForgotten: _apply_forgotten},
    follow={SheetEntry: _give_way},
    fill_in=_fill_in,
    erase=_erase,
    carry=_carry,
)

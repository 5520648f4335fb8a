"""Tags: conditions on a character, kept for good or for some of their turns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.table.order import Turn
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_numbers, check_targets

if TYPE_CHECKING:
    from rollbook.domain.table.decide import EntryFacts


class Tag(Value):
    name: str
    turns: int | None = None


class SetTag(NewerCommand, tag="tag"):
    who: tuple[int, ...]
    name: str
    turns: int | None = None


class ClearTag(NewerCommand, tag="untag"):
    who: tuple[int, ...]
    name: str


class TagSet(Personal):
    topic = "tag.set/1"
    since = 2
    name: str
    turns: int | None = None


class TagCounted(Personal):
    """One of the character's turns ended, and this many are left."""

    topic = "tag.counted/1"
    since = 2
    name: str
    turns: int


class TagCleared(Personal):
    topic = "tag.cleared/1"
    since = 2
    name: str


def _set(facts: "EntryFacts[Any]", command: SetTag, chance: Chance) -> None:
    check_targets(command.who)
    check_label(command.name)
    check_numbers(command.turns)
    if command.turns is not None and command.turns < 1:
        raise Refusal(tr("A tag lasts at least 1 turn. Leave the number out to keep it until untag."))
    for who in command.who:
        had = facts.table.sheet(who).tags.get(fold(command.name))
        facts.state(TagSet(who, had.name if had else command.name, command.turns))


def _clear(facts: "EntryFacts[Any]", command: ClearTag, chance: Chance) -> None:
    """Of several, those who lack the tag are passed over."""
    check_targets(command.who)
    check_label(command.name)
    key, named = fold(command.name), [facts.table.sheet(who) for who in command.who]
    tagged = [character for character in named if key in character.tags]
    if not tagged:
        if len(named) == 1:
            problem = tr("{name} has no tag {tag}.", name=named[0].name, tag=command.name)
        else:
            problem = tr("None of them has the tag {tag}.", tag=command.name)
        known = dict.fromkeys(tag.name for character in named for tag in character.tags.values())
        raise Refusal(f"{problem} {suggestion(command.name, known)}".strip())
    for character in tagged:
        facts.state(TagCleared(character.id, character.tags[key].name))


def end_turn(facts: "EntryFacts[Any]", who: int) -> None:
    for tag in facts.table.cast[who].tags.values():
        if tag.turns == 1:
            facts.state(TagCleared(who, tag.name))
        elif tag.turns is not None:
            facts.state(TagCounted(who, tag.name, tag.turns - 1))


def _count_down(facts: "EntryFacts[Any]", before: AnyTable, begun: Turn) -> None:
    ended = before.turns.turn if before.turns else facts.rules.turn(before.game)
    if ended is not None:
        end_turn(facts, ended)


def _tagged(table: AnyTable, event: TagSet | TagCounted) -> AnyTable:
    character = table.cast[event.who]
    tags = {**character.tags, fold(event.name): Tag(event.name, event.turns)}
    return table.with_character(replace(character, tags=tags))


def _cleared(table: AnyTable, event: TagCleared) -> AnyTable:
    character = table.cast[event.who]
    tags = {key: tag for key, tag in character.tags.items() if key != fold(event.name)}
    return table.with_character(replace(character, tags=tags))


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [TagSet(character.id, tag.name, tag.turns) for character in cast for tag in character.tags.values()]


MECHANISM = Mechanism(
    "tags",
    decide={SetTag: _set, ClearTag: _clear},
    evolve={TagSet: _tagged, TagCounted: _tagged, TagCleared: _cleared},
    follow={Turn: _count_down},
    carry=_carry,
)

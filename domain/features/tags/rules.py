"""Tags: conditions on a character, kept for good or for some of their turns."""

from collections.abc import Mapping, Sequence

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.order import Turn
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.state import AnyTable, Character, FeatureState
from rollbook.domain.table.validity import check_numbers, check_targets


class Tag(Value):
    name: str
    turns: int | None = None


TAGS: FeatureState[Mapping[str, Tag]] = FeatureState("tags", {})
"""A character's, by folded name."""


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

    @property
    def is_well_formed(self) -> bool:
        return bool(self.name) and (self.turns is None or self.turns > 0)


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


def _set(facts: EntryFacts, command: SetTag, chance: Chance) -> None:
    check_targets(command.who)
    check_label(command.name)
    check_numbers(command.turns)
    if command.turns is not None and command.turns < 1:
        raise Refusal(tr("A tag lasts at least 1 turn. Leave the number out to keep it until untag."))
    for who in command.who:
        had = TAGS.of(facts.table.sheet(who)).get(fold(command.name))
        facts.state(TagSet(who, had.name if had else command.name, command.turns))


def _clear(facts: EntryFacts, command: ClearTag, chance: Chance) -> None:
    """Of several, those who lack the tag are passed over."""
    check_targets(command.who)
    check_label(command.name)
    key, named = fold(command.name), [facts.table.sheet(who) for who in command.who]
    tagged = [character for character in named if key in TAGS.of(character)]
    if not tagged:
        if len(named) == 1:
            problem = tr("{name} has no tag {tag}.", name=named[0].name, tag=command.name)
        else:
            problem = tr("None of them has the tag {tag}.", tag=command.name)
        known = dict.fromkeys(tag.name for character in named for tag in TAGS.of(character).values())
        raise Refusal(f"{problem} {suggestion(command.name, known)}".strip())
    for character in tagged:
        facts.state(TagCleared(character.id, TAGS.of(character)[key].name))


def end_turn(facts: EntryFacts, who: int) -> None:
    for tag in TAGS.of(facts.table.character(who)).values():
        if tag.turns == 1:
            facts.state(TagCleared(who, tag.name))
        elif tag.turns is not None:
            facts.state(TagCounted(who, tag.name, tag.turns - 1))


def _count_down(facts: EntryFacts, before: AnyTable, begun: Turn) -> None:
    ended = facts.rules.whose_turn(before)
    if ended is not None:
        end_turn(facts, ended)


def _tagged(table: AnyTable, event: TagSet | TagCounted) -> AnyTable:
    character = table.cast[event.who]
    tags = {**TAGS.of(character), fold(event.name): Tag(event.name, event.turns)}
    return table.with_character(TAGS.on(character, tags))


def _cleared(table: AnyTable, event: TagCleared) -> AnyTable:
    character = table.cast[event.who]
    tags = {key: tag for key, tag in TAGS.of(character).items() if key != fold(event.name)}
    return table.with_character(TAGS.on(character, tags))


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [TagSet(character.id, tag.name, tag.turns) for character in cast for tag in TAGS.of(character).values()]


RULES = FeatureRules(
    decide={SetTag: _set, ClearTag: _clear},
    evolve={TagSet: _tagged, TagCounted: _tagged, TagCleared: _cleared},
    follow={Turn: _count_down},
    carry=_carry,
)

"""The tags on a character, and the facts that change them."""

from collections.abc import Callable, Mapping

from rollbook.domain.features.tags.validity import check_effects
from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.effects import effects_in
from rollbook.domain.table.state import AnyTable, FeatureState


class Tag(Value):
    name: str
    turns: int | None = None
    until: int | None = None
    held_by: int | None = None
    effects: tuple[str, ...] = ()


TAGS: FeatureState[Mapping[str, Tag]] = FeatureState("tags", {})
"""A character's, by folded name."""


class TagSet(Personal):
    topic = "tag.set/1"
    name: str
    turns: int | None = None
    until: int | None = None
    held_by: int | None = None
    effects: tuple[str, ...] = ()
    """With those that the game gives it."""

    @property
    def since(self) -> int:  # type: ignore[override]
        return 3 if self.until or self.held_by or self.effects else 2

    @property
    def is_well_formed(self) -> bool:
        check_effects(effects_in(self.name, self.effects))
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


def tags_where(table: AnyTable, holds: Callable[[Tag], object]) -> list[tuple[int, Tag]]:
    """Each with its bearer."""
    return [
        (who, tag) for who, each in table.cast.items() if each.features for tag in TAGS.of(each).values() if holds(tag)
    ]


def apply_tag(table: AnyTable, event: TagSet | TagCounted | TagCleared) -> AnyTable:
    character, key = table.cast[event.who], fold(event.name)
    tags = dict(TAGS.of(character))
    match event:
        case TagSet():
            tags[key] = Tag(event.name, event.turns, event.until, event.held_by, event.effects)
        case TagCounted():
            tags[key] = replace(tags.get(key, Tag(event.name)), turns=event.turns)
        case TagCleared():
            tags.pop(key, None)
    effects = tuple([effect for tag in tags.values() for effect in effects_in(tag.name, tag.effects)])
    return table.with_character(replace(TAGS.on(character, tags), effects=effects))

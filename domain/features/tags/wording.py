"""Tags, as they are told and shown."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.features.tags.rules import TAGS, Tag, TagCleared, TagSet
from rollbook.domain.games.protocol import Badge, Meter, View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class TagFields(Value):
    tags: Mapping[str, int | None]


def _tell(event: Event, names: Names) -> str | None:
    match event:
        case TagSet(who, tag, int(turns)):
            return trn(
                "{name} is {tag} for {count} turn", "{name} is {tag} for {count} turns", turns, name=names[who], tag=tag
            )
        case TagSet(who, tag):
            return tr("{name} is {tag}", name=names[who], tag=tag)
        case TagCleared(who, tag):
            return tr("{name} is no longer {tag}", name=names[who], tag=tag)
    return None


def _in_full(tag: Tag) -> str:
    if tag.turns is None:
        return tag.name
    return trn("{tag} ({count} turn)", "{tag} ({count} turns)", tag.turns, tag=tag.name)


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    tags = TAGS.of(character).values()
    words = [_in_full(tag) for tag in tags]
    meters = [Meter(tr("tags"), "tags", ", ".join(words), badges=tuple(map(Badge, words)))] if tags else []
    overview = " ".join([tag.name if tag.turns is None else f"{tag.name}({tag.turns})" for tag in tags])
    return View(TagFields({tag.name: tag.turns for tag in tags}), meters, overview)


WORDING: Wording[Any] = Wording(tell=_tell, things={"tags": translatable("tag")}, view=_view)

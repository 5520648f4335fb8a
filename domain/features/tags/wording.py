"""Tags, as they are told and shown."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.features.tags.rules import TAGS, Tag, TagCleared, TagCounted, TagSet
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Badge, Cells, FactView, Meter, View, Wording
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class TagFields(Value):
    tags: Mapping[str, int | None]


def _row(fact: TagSet | TagCounted) -> Cells:
    return {"kind": "tag", "what": fact.name, "value": fact.turns}


def _set(fact: TagSet, names: Names) -> FactView:
    name, tag = names[fact.who], fact.name
    if fact.turns is None:
        phrase = tr("{name} is {tag}", name=name, tag=tag)
    else:
        phrase = trn(
            "{name} is {tag} for {count} turn", "{name} is {tag} for {count} turns", fact.turns, name=name, tag=tag
        )
    return FactView(fact, phrase, "always", [_row(fact)])


def _counted(fact: TagCounted, names: Names) -> FactView:
    return FactView(fact, rows=[_row(fact)])


def _cleared(fact: TagCleared, names: Names) -> FactView:
    phrase = tr("{name} is no longer {tag}", name=names[fact.who], tag=fact.name)
    return FactView(fact, phrase, "with a reason", [{"kind": "untag", "what": fact.name}])


def _in_full(tag: Tag) -> str:
    if tag.turns is None:
        return tag.name
    return trn("{tag} ({count} turn)", "{tag} ({count} turns)", tag.turns, tag=tag.name)


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    tags = TAGS.of(character).values()
    words = [_in_full(tag) for tag in tags]
    meters = [Meter(tr("tags"), "badges", ", ".join(words), badges=tuple(map(Badge, words)))] if tags else []
    overview = " ".join([tag.name if tag.turns is None else f"{tag.name}({tag.turns})" for tag in tags])
    return View(TagFields({tag.name: tag.turns for tag in tags}), meters, overview)


WORDING: Wording[Any] = Wording(
    facts={TagSet: _set, TagCounted: _counted, TagCleared: _cleared}, things={"tags": translatable("tag")}, view=_view
)

"""Tags, as they are told and shown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rollbook.domain.features.tags.state import TAGS, Tag, TagCleared, TagCounted, TagSet
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.spelling import nearly_spells
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Badge, Cells, FactView, Meter, View, Wording
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Command
from rollbook.domain.table.effects import effects_in, is_added_to_a_stat
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, AnyTable, Character

_MOST_TOLD = 2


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
    phrase = joined(", ", [phrase, *_lasting(fact, names)])
    effects = _as_typed(fact.effects)
    count = len(fact.effects)
    brief = effects if count <= _MOST_TOLD else trn("{count} effect", "{count} effects", count)
    return FactView(
        fact,
        f"{phrase} ({brief})" if effects else phrase,
        "always",
        [{**_row(fact), "result": effects or None}],
        phrase if effects else "",
    )


def _as_typed(effects: Iterable[str]) -> str:
    return " ".join(f"{key}={quote(value)}" for key, _, value in (each.partition("=") for each in effects))


def _lasting(tag: Tag | TagSet, names: Names) -> Iterator[str]:
    if tag.until:
        yield tr("until {name}'s turn", name=names[tag.until])
    if tag.held_by:
        yield tr("held by {name}", name=names[tag.held_by])


def _counted(fact: TagCounted, names: Names) -> FactView:
    return FactView(fact, rows=[_row(fact)])


def _cleared(fact: TagCleared, names: Names) -> FactView:
    phrase = tr("{name} is no longer {tag}", name=names[fact.who], tag=fact.name)
    return FactView(fact, phrase, "with a reason", [{"kind": "untag", "what": fact.name}])


def _in_full(table: AnyTable, tag: Tag) -> str:
    notes = [] if tag.turns is None else [trn("{count} turn", "{count} turns", tag.turns)]
    notes += _lasting(tag, {who: table.character(who).called for who in (tag.until, tag.held_by) if who})
    return f"{tag.name} ({', '.join(notes)})" if notes else tag.name


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    tags = TAGS.of(character).values()
    words = [_in_full(table, tag) for tag in tags]
    meters = [Meter(tr("tags"), "badges", ", ".join(words), badges=tuple(map(Badge, words)))] if tags else []
    if effects := [f"{tag.name}: {_as_typed(tag.effects)}" for tag in tags if tag.effects]:
        meters.append(Meter(tr("effects"), text="; ".join(effects), lengthy=True))
    overview = " ".join([tag.name if tag.turns is None else f"{tag.name}({tag.turns})" for tag in tags])
    return View(TagFields({tag.name: tag.turns for tag in tags}), meters, overview)


def _warnings(rules: AnyRules, table: AnyTable, command: Command, facts: Sequence[Event]) -> Iterator[str]:
    """Any word can be a tag, so one that is nearly the game's own is only pointed out."""
    known = rules.fights.on(table).conditions
    for fact in facts:
        if not isinstance(fact, TagSet):
            continue
        if not fact.effects and (close := nearly_spells(fact.name, known)):
            yield tr("{tag} has no effects. Did you mean {word}?", tag=fact.name, word=close)
        bearer = table.cast[fact.who]
        for each in effects_in(fact.name, fact.effects):
            is_for_a_stat = is_added_to_a_stat(each) and not each.key.startswith("save-")
            if is_for_a_stat and each.key not in (*bearer.stats, *rules.stats) and not bearer.sealed:
                yield tr("{name} has no {stat}.", name=bearer.name, stat=each.key)


WORDING: Wording[Any] = Wording(
    facts={TagSet: _set, TagCounted: _counted, TagCleared: _cleared},
    things={"tags": translatable("tag")},
    view=_view,
    warnings=_warnings,
)

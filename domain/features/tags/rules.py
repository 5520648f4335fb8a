"""Tags: conditions on a character, kept for good or for some of their turns."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.tags.holding import Release, after_damage, after_save, held_by, let_go, release
from rollbook.domain.features.tags.state import TAGS, Tag, TagCleared, TagCounted, TagSet, apply_tag, tags_where
from rollbook.domain.features.tags.validity import check_effects, check_fits_the_game
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.table.commands import Command, NewerCommand
from rollbook.domain.table.effects import effects_in, turned_off
from rollbook.domain.table.events import CameToNothing, CharacterRemoved, DamageMarked, WentDown
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.order import Turn, TurnEnded, can_act
from rollbook.domain.table.owed import RollSettled, let_off
from rollbook.domain.table.rules import AnyRules, EntryFacts, FeatureRules
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.validity import check_numbers, check_targets
from rollbook.domain.table.versions import ACTIONS_SINCE


class SetTag(NewerCommand, tag="tag"):
    who: tuple[int, ...]
    name: str
    turns: int | None = None
    until: int | None = None
    held_by: int | None = None
    effects: tuple[str, ...] = ()

    @property
    def since(self) -> int:
        return ACTIONS_SINCE if self.until is not None or self.held_by is not None or self.effects else 2


class ClearTag(NewerCommand, tag="untag"):
    who: tuple[int, ...]
    name: str

    def is_moot(self, table: AnyTable) -> bool:
        return not any(fold(self.name) in TAGS.of(table.character(who)) for who in self.who)


def _set(facts: EntryFacts, command: SetTag, chance: Chance) -> None:
    check_targets(command.who)
    check_label(command.name)
    check_numbers(command.turns)
    if command.turns is not None and command.turns < 1:
        raise Refusal(tr("A tag lasts at least 1 turn. Leave the number out to keep it until untag."))
    if command.turns is not None and command.until is not None:
        raise Refusal(tr("A tag lasts some turns, or until someone's turn. Give one."))
    usual = facts.rules.fights.on(facts.table).conditions.get(fold(command.name), ())
    effects = tuple(dict.fromkeys((*usual, *command.effects)))
    check_condition(facts.rules, command.name, effects)
    until, holder = (None if who is None else facts.table.sheet(who).id for who in (command.until, command.held_by))
    if holder:
        let_go(facts, holder, but=command.name)
    for who in command.who:
        had = TAGS.of(facts.table.sheet(who)).get(fold(command.name))
        facts.state(TagSet(who, had.name if had else command.name, command.turns, until, holder, effects))


def check_condition(rules: AnyRules, name: str, words: tuple[str, ...]) -> None:
    check_effects(effects := effects_in(name, words))
    for effect in effects:
        check_fits_the_game(rules, effect)


def _clear(facts: EntryFacts, command: ClearTag, chance: Chance) -> None:
    """Of several, those who lack the tag are passed over."""
    check_targets(command.who)
    check_label(command.name)
    key, named = fold(command.name), [facts.table.sheet(who) for who in command.who]
    tagged = [character for character in named if key in TAGS.of(character)]
    if not tagged and facts.table.again and facts.table.rules_version >= ACTIONS_SINCE:
        facts.apply([CameToNothing()])
    elif not tagged:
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


def turn_ending(facts: EntryFacts, before: AnyTable) -> list[int]:
    """Those whose turn a new one ends."""
    ended = facts.rules.whose_turn(before)
    return [] if ended is None else facts.rules.in_turn_of(before, ended)


def _turn_begun(facts: EntryFacts, before: AnyTable, begun: Turn) -> None:
    """What waits for someone who takes no more turns ends with the next that begins."""
    for who in turn_ending(facts, before):
        end_turn(facts, who)
    if waiting := tags_where(facts.table, lambda tag: tag.until):
        starting = facts.rules.in_turn_of(facts.table, begun.who)
        _clear_each(
            facts,
            [each for each in waiting if each[1].until in starting or not can_act(facts.table, each[1].until or GM)],
        )


def _clear_each(facts: EntryFacts, tags: Iterable[tuple[int, Tag]]) -> None:
    for who, tag in tags:
        facts.state(TagCleared(who, tag.name))


def _removed(facts: EntryFacts, before: AnyTable, fact: CharacterRemoved) -> None:
    _clear_each(facts, tags_where(facts.table, lambda tag: fact.who in (tag.until, tag.held_by)))


def _after_set(facts: EntryFacts, before: AnyTable, fact: TagSet) -> None:
    if turned_off(facts.table.cast[fact.who], "hold"):
        let_go(facts, fact.who)


def _after_clearing(facts: EntryFacts, before: AnyTable, fact: TagCleared) -> None:
    let_off(facts, fact.who, ("turn", "ends"), fact.name)
    holder = TAGS.of(before.cast[fact.who]).get(fold(fact.name), Tag("")).held_by
    if holder and not held_by(facts.table, holder):
        let_off(facts, holder, ("hold",))


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [TagSet(each.id, *astuple(tag)) for each in cast for tag in TAGS.of(each).values()]


def _mend(was: AnyTable, now: AnyTable) -> Iterator[Command]:
    for who in was.cast.keys() & now.cast.keys():
        old, new = TAGS.of(was.cast[who]), TAGS.of(now.cast[who])
        yield from (ClearTag((who,), tag.name) for key, tag in old.items() if key not in new)
        for tag in (tag for key, tag in new.items() if old.get(key) != tag):
            yield SetTag((who,), tag.name, tag.turns, tag.until, tag.held_by, tag.effects)


RULES = FeatureRules(
    decide={SetTag: _set, ClearTag: _clear, Release: release},
    evolve={TagSet: apply_tag, TagCounted: apply_tag, TagCleared: apply_tag},
    follow={
        Turn: _turn_begun,
        TurnEnded: lambda facts, before, fact: end_turn(facts, fact.who),
        TagSet: _after_set,
        TagCleared: _after_clearing,
        DamageMarked: after_damage,
        WentDown: lambda facts, before, fact: let_go(facts, fact.who),
        CharacterRemoved: _removed,
        RollSettled: after_save,
    },
    for_seats=(Release,),
    carry=_carry,
    mend=_mend,
)

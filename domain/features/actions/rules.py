"""Keeping actions on a sheet, taking one, and the steps that conditions and the rules call for."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Self, get_args

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.actions.attempts import DEATH_SAVE_LABEL, Doing
from rollbook.domain.features.actions.playing import MOST_TARGETS, Playing
from rollbook.domain.features.actions.steps import AttackStep, CheckStep, RestStep, Step, may_roll, steps_in
from rollbook.domain.features.actions.validity import check_steps, check_triggers
from rollbook.domain.features.health.rules import TEMP
from rollbook.domain.features.tags.rules import turn_ending
from rollbook.domain.features.tags.state import TagSet
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Command, Extras, Setting
from rollbook.domain.table.effects import effects_in
from rollbook.domain.table.events import AmountDealt, CameToNothing, CharacterRemoved, SheetEntry, StatUnset
from rollbook.domain.table.order import Turn, TurnEnded, can_act
from rollbook.domain.table.owed import RollOwed, RollSettled, Settle, apply_owed, apply_settled, let_off, owe, owed_for
from rollbook.domain.table.results import FurtherRoll, check_in_sight
from rollbook.domain.table.rules import AnyRules, EntryFacts, FeatureRules, check_newer_rules, needs_the_gm
from rollbook.domain.table.state import AnyTable, Cause, Character, Owed, SheetState
from rollbook.domain.table.validity import check_targets
from rollbook.domain.table.versions import ACTIONS_SINCE

ACTION = "action"
"""The tag of a setting that holds one."""


class Action(Value):
    name: str
    steps: str


ACTIONS: SheetState[Action] = SheetState("actions")


class Act(Command, tag="act"):
    who: int
    action: str
    """Its folded name."""
    targets: tuple[int, ...] = ()
    extras: Extras = Extras()
    called: tuple[int, ...] = ()
    """The targets who roll their own save."""
    places: tuple[int, ...] = ()
    """Where each target's faces are, if an amendment has left those out of their order."""

    @property
    def since(self) -> int:
        return ACTIONS_SINCE

    @property
    def called_on(self) -> tuple[int, ...]:
        return self.called

    def in_place_of(self, before: Command) -> Self:
        """Whoever is still a target keeps their own roll, and a new one takes the first that is free."""
        if not isinstance(before, Act):
            return self
        had = dict(zip(before.targets, before.places or count(), strict=False))
        taken = {had[who] for who in self.targets if who in had}
        free = (place for place in count() if place not in taken)
        places = tuple(had[who] if who in had else next(free) for who in self.targets)
        return self if places == tuple(range(len(places))) else replace(self, places=places)

    def adds_modifiers_to(self, asked: Command) -> bool:
        return (
            isinstance(asked, Act) and replace(self, extras=asked.extras) == asked and self.extras.adds_to(asked.extras)
        )


class ActionSaved(SheetEntry):
    """With no steps, it is taken off the sheet."""

    topic = "action.set/1"
    since = 3
    steps: str = ""

    @property
    def is_well_formed(self) -> bool:
        return not self.steps or bool(steps_in(self.steps))


class ActionTaken(AmountDealt):
    topic = "action.taken/1"
    name: str
    targets: tuple[int, ...] = ()
    attacks: bool = False

    def concerns(self) -> tuple[int, ...]:
        return self.targets

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(self, name="") if self.who in sheets else self


def actions_of(rules: AnyRules, table: AnyTable, character: Character) -> dict[str, Action]:
    """Their own, and then those that the game gives everyone."""
    own = ACTIONS.of(character)
    return {
        **own,
        **{key: Action(key, steps) for key, steps in rules.fights.on(table).actions.items() if key not in own},
    }


def no_action(character: Character, word: str, known: Iterable[str]) -> Refusal:
    hint = suggestion(word, known) or tr(
        'Define it as in: set {name} sword="attack d20+5; damage d8+3"', name=quote(character.name)
    )
    return Refusal(tr("{name} has no action called {word}. {hint}", name=character.name, word=short(word), hint=hint))


def needs_a_foe(step: Step) -> bool:
    return isinstance(step, AttackStep) and not (isinstance(step, CheckStep) and (step.against or "0").isdigit())


def doing_of(rules: AnyRules, table: AnyTable, command: Act) -> tuple[Doing, tuple[int, ...]]:
    """With its targets."""
    check_newer_rules(table, command.since)
    places = command.places or range(len(command.targets))
    if not len(command.targets) == len(places) == len({*places} & {*range(MOST_TARGETS)}):
        raise Refusal(tr("An action has at most {limit} targets.", limit=MOST_TARGETS))
    actor = table.sheet(command.who)
    check_in_sight(actor)
    check_printable(command.action)
    known = actions_of(rules, table, actor)
    if command.action not in known:
        raise no_action(actor, command.action, known)
    action = known[command.action]
    doing = Doing(rules, actor.id, steps_in(action.steps), action.name, command.extras)
    doing.check_extras()
    if not command.targets and any(map(needs_a_foe, doing.steps)):
        raise Refusal(tr("An attack needs a target. Add: on WHO"))
    check_targets(targets := command.targets or (actor.id,))
    return doing, tuple(table.sheet(who).id for who in targets)


def _act(facts: EntryFacts, command: Act, chance: Chance) -> None:
    doing, targets = doing_of(facts.rules, facts.table, command)
    attacks = type(next((step for step in doing.steps if may_roll(step)), None)) is AttackStep
    facts.apply([ActionTaken(doing.actor, doing.label, command.targets, attacks)])
    Playing(facts, doing, targets, command.called, command.places).play()


def _check_seat(rules: AnyRules, table: AnyTable, command: Command) -> None:
    """A seat changes other sheets only as its action is written. It may add to its own attack roll."""
    if not isinstance(command, Act):
        return
    steps, extras = doing_of(rules, table, command)[0].steps, command.extras
    is_added = replace(extras, far=False) != Extras() and not any(isinstance(step, AttackStep) for step in steps)
    if extras.damage or is_added or command.called or any(isinstance(step, RestStep) for step in steps):
        raise needs_the_gm()


def _settle(facts: EntryFacts, command: Settle, chance: Chance) -> None:
    table = facts.table
    owed = owed_for(table, command.who, command.entry, command.cause, command.tag_name)
    if owed is None and table.again:
        facts.apply([CameToNothing()])
        return
    if owed is None:
        raise Refusal(tr("There is no open call to answer."), code="changed")
    settled = RollSettled(owed.who, owed.entry, owed.cause, owed.tag, skipped=command.skip)
    if not command.skip:
        playing = Playing(facts, _finishing(facts, owed, command.extras), [owed.who])
        playing.play()
        if playing.saves:
            save = playing.saves[0]
            kept = (int(face.value) for face in save.side.faces if face.mark != "dropped" and owed.cause == "death")
            settled = replace(settled, outcome=save.outcome, face=next(kept, 0))
    facts.state(settled)


def _finishing(facts: EntryFacts, owed: Owed, extras: Extras) -> Doing:
    label = DEATH_SAVE_LABEL if owed.cause == "death" else ""
    if owed.by:
        check_in_sight(actor := facts.table.character(owed.by))
        ACTIONS.of(actor)  # The steps are theirs, and so are hidden with their sheet.
        facts.apply([AmountDealt(actor.id)])
        label = "save"
    doing = Doing(facts.rules, owed.by or owed.who, steps_in(owed.steps), label, extras, is_own=False)
    doing.check_extras()
    return doing


def _trigger(facts: EntryFacts, who: int, key: str) -> None:
    """Steps with no dice happen at once. The rest become a call."""
    for effect in facts.table.character(who).effects:
        if effect.key != key or effect not in facts.table.cast[who].effects or not can_act(facts.table, who):
            continue
        if any(map(may_roll, steps := steps_in(effect.value))):
            owe(facts, RollOwed(who, "ends" if key == "ends" else "turn", effect.source, effect.value))
        else:
            Playing(facts, Doing(facts.rules, who, steps, is_own=False), [who]).play()


def _turn_begun(facts: EntryFacts, before: AnyTable, begun: Turn) -> None:
    if any(each.effects for each in facts.table.cast.values()):
        for who in turn_ending(facts, before):
            _trigger(facts, who, "ends")
        for who in facts.rules.in_turn_of(facts.table, begun.who):
            _trigger(facts, who, "each-turn")


def _fill_in(facts: EntryFacts, character: Character, setting: Setting) -> bool:
    name, steps = setting.name, str(setting.value)
    if setting.tag != ACTION:
        return False
    check_newer_rules(facts.table, ACTIONS_SINCE)
    if fold(name) in (*facts.rules.stats, facts.rules.fights.defence, TEMP):
        raise Refusal(tr("The rules need a number for {stat}. Give the action another name.", stat=name))
    check_steps(facts.rules, steps)
    if stat := character.stats.get(fold(name)):
        facts.state(StatUnset(character.id, stat.name))
    facts.state(ActionSaved(character.id, name, steps))
    return True


def _erase(facts: EntryFacts, character: Character, name: str) -> bool:
    if action := ACTIONS.of(character).get(fold(name)):
        facts.apply([ActionSaved(character.id, action.name)])
    return action is not None


def _give_way(facts: EntryFacts, before: AnyTable, fact: SheetEntry) -> None:
    if type(fact) is not ActionSaved:
        _erase(facts, facts.table.cast[fact.who], fact.name)


def _apply_saved(table: AnyTable, fact: ActionSaved) -> AnyTable:
    return ACTIONS.put(table, fact.who, fold(fact.name), Action(fact.name, fact.steps) if fact.steps else None)


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [ActionSaved(each.id, action.name, action.steps) for each in cast for action in ACTIONS.of(each).values()]


RULES = FeatureRules(
    decide={Act: _act, Settle: _settle},
    evolve={
        ActionSaved: _apply_saved,
        ActionTaken: lambda table, fact: table,
        FurtherRoll: lambda table, fact: table,
        RollOwed: apply_owed,
        RollSettled: apply_settled,
    },
    follow={
        SheetEntry: _give_way,
        TagSet: lambda facts, before, fact: check_triggers(facts.rules, effects_in(fact.name, fact.effects)),
        Turn: _turn_begun,
        TurnEnded: lambda facts, before, fact: _trigger(facts, fact.who, "ends"),
        CharacterRemoved: lambda facts, before, fact: let_off(facts, fact.who, get_args(Cause)),
    },
    for_seats=(Settle, Act),
    check_seat=_check_seat,
    fill_in=_fill_in,
    erase=_erase,
    carry=_carry,
)

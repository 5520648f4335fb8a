"""What a step does to one target, once it has reached them."""

import re

from rollbook.domain.features.actions.attempts import Doing
from rollbook.domain.features.actions.steps import (
    AmountStep,
    DamageStep,
    HealStep,
    RestStep,
    SetStep,
    Step,
    TagStep,
    UntagStep,
    WriteStep,
    if_words,
)
from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.health.harm import Amounts, harm
from rollbook.domain.features.lists.rules import defences
from rollbook.domain.features.tags.rules import SetTag
from rollbook.domain.features.tags.state import TAGS, TagCleared
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Adjust, Adjustment, Change, Heal, Set, Setting
from rollbook.domain.table.commands import Step as StatStep
from rollbook.domain.table.effects import Share, turned_off
from rollbook.domain.table.rules import EntryFacts
from rollbook.domain.table.sheet import counter_of
from rollbook.domain.table.state import AnyTable, Character

_ACTOR, _TARGET = ("", "me", "self", "actor"), "target"


def apply_amount(
    facts: EntryFacts,
    doing: Doing,
    step: AmountStep,
    who: int,
    amounts: Amounts,
    *,
    share: Share,
    critical: bool = False,
) -> None:
    target, total = facts.table.sheet(who), sum(amounts.values())
    match step:
        case DamageStep():
            harm(facts, who, amounts, doing.actor, share=share, critical=critical)
        case HealStep() if not turned_off(target, "healing"):
            facts.play(Heal((who,), max(0, total)))
        case SetStep(name=name, sign=sign):
            key = facts.rules.stats.get(fold(name), fold(name))
            name = target.stats[key].name if key in target.stats else facts.rules.stats.get(key, name)
            if sign:
                facts.play(Adjust((Adjustment(who, (StatStep(name, total if sign == "+" else -total),)),)))
            elif total != target.number(key):
                facts.play(Set((Change(who, (Setting(name, total),)),)))


def with_amounts(step: AmountStep, amounts: Amounts) -> str:
    """A step with its dice as they fell."""
    rolled = "+".join(f"{max(0, amount)}[{kind}]" if kind else str(max(0, amount)) for kind, amount in amounts.items())
    if isinstance(step, SetStep):
        text = f"set {quote(f'{step.name}{step.sign}={rolled}')}"
    elif isinstance(step, DamageStep):
        text = " ".join(["damage", rolled, *["half"] * step.half, *map("=".join, step.shares.items())])
    else:
        text = f"heal {rolled}"
    return text + if_words(step.only)


def apply_step(facts: EntryFacts, doing: Doing, step: Step, target: Character) -> None:
    match step:
        case TagStep():
            _tag(facts, doing, step, target)
        case UntagStep(name=name) if tag := TAGS.of(target).get(name):
            facts.state(TagCleared(target.id, tag.name))
        case WriteStep(setting=setting):
            facts.play(Set((Change(target.id, (setting,)),)))
        case RestStep():
            _rest(facts, doing, step, target)


def named_in(table: AnyTable, word: str, actor: int, target: int) -> int:
    """Whom `until` or `held by` means in a step."""
    if fold(word) in (*_ACTOR, _TARGET):
        return target if fold(word) == _TARGET else actor
    for character in table.cast.values():
        if fold(character.name) == fold(word):
            return character.id
    raise Refusal(tr("Nobody is called {word}. In an action, me is whoever acts.", word=short(word)))


def _tag(facts: EntryFacts, doing: Doing, step: TagStep, target: Character) -> None:
    """A condition's own save is against the actor's number as it is now."""
    table, lasting = facts.table, step.lasting
    if fold(step.name) in defences(target, "immune"):
        return
    until, holder = (
        None if word is None else named_in(table, word, doing.actor, target.id)
        for word in (lasting.until, lasting.held_by)
    )
    effects = tuple(
        re.sub(r"(?<= vs )[^\s;]*@[^\s;]*", lambda found: str(doing.difficulty(table, found[0]).number), effect)
        for effect in lasting.effects
    )
    facts.play(SetTag((target.id,), step.name, lasting.turns, until, holder, effects))


def _rest(facts: EntryFacts, doing: Doing, step: RestStep, target: Character) -> None:
    """`all` is every counter that no step names. The dead gain nothing, nor do the dying until they are stable."""
    is_dying = facts.rules.fights.is_dying(facts.table, target) and "stable" not in TAGS.of(target)
    if is_dying or turned_off(target, "healing"):
        return
    stats = facts.rules.stats
    named = {stats.get(name, name) for each in doing.steps if isinstance(each, RestStep) for name in each.counters}
    keys = {stats.get(name, name) for name in step.counters} | (
        target.stats.keys() - named if "all" in step.counters else set()
    )
    for name, value, maximum in filter(None, [counter_of(target, key) for key in target.stats if key in keys]):
        if value < maximum:
            now = min(maximum, value + max(1, maximum // 2)) if step.half else maximum
            facts.state(CounterSet(target.id, name, now, maximum=maximum))

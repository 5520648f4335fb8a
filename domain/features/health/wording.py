"""Damage, health and going down, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.counters.wording import counter_meter, counter_setting, overflows
from rollbook.domain.features.health.harm import Harmed
from rollbook.domain.features.health.rules import TEMP, Absorbed, HealthChanged, RollHealing
from rollbook.domain.features.lists.rules import defences
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import listed, tr, translatable
from rollbook.domain.kernel.spelling import nearly_spells
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Command, Heal
from rollbook.domain.table.effects import DEFENCES
from rollbook.domain.table.events import DamageHealed, DamageMarked, GotUp, WentDown
from rollbook.domain.table.results import Names, last_result
from rollbook.domain.table.rules import OFF, AnyRules
from rollbook.domain.table.sheet import health_counter, health_stat
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.facts import proviso_text


class HealthFields(Value):
    down: bool


_CHANGES = (DamageMarked, DamageHealed, CounterSet, Absorbed)


def _changed(fact: HealthChanged, names: Names) -> FactView:
    return FactView(
        fact,
        story="with a reason",
        setting=counter_setting(fact),
        after=_CHANGES,
        afterword=f"{fact.name} {fact.value}/{fact.maximum}",
        left={"value": fact.value, "maximum": fact.maximum},
    )


def _absorbed(fact: Absorbed, names: Names) -> FactView:
    words = tr("{amount} of it off temp", amount=fact.amount)
    row: Cells = {"kind": "counter", "what": TEMP, "value": fact.left}
    return FactView(
        fact, story="with a reason", rows=[row], setting=f"{TEMP}={fact.left}", after=_CHANGES, afterword=words
    )


def _went_down(fact: WentDown, names: Names) -> FactView:
    phrase = tr("{name} is down", name=names[fact.who])
    return FactView(fact, phrase, "always", [{"kind": "down"}], after=_CHANGES, afterword=tr("down"), fells=True)


def _got_up(fact: GotUp, names: Names) -> FactView:
    phrase = tr("{name} is up again", name=names[fact.who])
    return FactView(fact, phrase, "always", [{"kind": "up"}], after=_CHANGES, afterword=tr("up again"))


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    meters, overview, missing = [], [], None
    if counter := health_counter(table, character):
        _, value, maximum = counter
        missing = maximum - value
        meters.append(counter_meter(*counter))
        if (missing or character.is_player) and not character.down:
            overview.append(f"{value}/{maximum}")
    if character.down:
        meters.append(Meter(tr("health"), "alert", tr("down")))
        overview.append(tr("down"))
    return View(HealthFields(character.down), meters, " ".join(overview), missing)


def _warnings(rules: AnyRules, table: AnyTable, command: Command, events: Sequence[Event]) -> list[str]:
    stat = health_stat(table) or ""
    match command:
        case Heal(healed, amount):
            return overflows(table, [(who, stat, amount) for who in healed])
        case RollHealing(healed) if result := last_result(events):
            return overflows(table, [(who, stat, result.side.total or 0) for who in healed])
    return [*_uncounted(table, events), *_near_misses(table, events), *_provisos(table, events)]


def _provisos(table: AnyTable, events: Sequence[Event]) -> Iterator[str]:
    for mark in (event for event in events if isinstance(event, Harmed)):
        kind = ""
        for term in mark.terms:
            if term.kind == "harm":
                kind = term.label
            elif term.kind.startswith("if-"):
                name, change = table.cast[mark.who].name, quote(f"{term.kind[3:]}+={kind}")
                line = f"set {quote(name)} {change} --after {table.entry - 1} --rejudge"
                yield tr(
                    "{name}: {proviso}. If it holds from here on: {line}",
                    name=name,
                    proviso=proviso_text(term),
                    line=line,
                )


def _near_misses(table: AnyTable, events: Sequence[Event]) -> Iterator[str]:
    for mark in (event for event in events if isinstance(event, Harmed)):
        victim = table.cast[mark.who]
        listed_types = {kind for name in DEFENCES for kind in defences(victim, name)}
        for kind in {term.label for term in mark.terms if term.kind == "harm" and term.label} - listed_types:
            if close := nearly_spells(kind, listed_types):
                yield tr(
                    "{name}'s sheet has {word}, and that damage was {kind}.", name=victim.name, word=close, kind=kind
                )


def _uncounted(table: AnyTable, events: Sequence[Event]) -> list[str]:
    """Each is given once, at someone's first damage."""
    hurt = [table.cast[event.who] for event in events if isinstance(event, DamageMarked) and event.amount]
    first = [character for character in hurt if not character.damage]
    rule = table.rules.get("health")
    if rule is None and table.rules_version >= 2:
        if any("hp" in each.stats for each in first) and not any(
            each.damage and "hp" in each.stats for each in table.cast.values()
        ):
            return [tr("Damage is a running total, and leaves hp as it is. To take it from hp: rule health=hp")]
    elif rule not in (None, OFF):
        counted = {event.who for event in events if isinstance(event, HealthChanged)}
        if lacking := [each.name for each in first if each.id not in counted and not each.sealed]:
            return [
                tr(
                    "With no {stat} on the sheet, damage to {names} is only a running total. "
                    "To count it down: set WHO {stat}=LEFT/MAXIMUM",
                    stat=rule,
                    names=listed(lacking),
                )
            ]
    return []


WORDING: Wording[Any] = Wording(
    facts={HealthChanged: _changed, Absorbed: _absorbed, WentDown: _went_down, GotUp: _got_up},
    things={
        "down": translatable("down"),
        "harm": translatable("damage"),
        "halved": translatable("halved by a save"),
        "doubled": translatable("doubled by the grade"),
        "immune": translatable("immune"),
        "resisted": translatable("resisted"),
        "vulnerable": translatable("vulnerable"),
        "if-immune": translatable("not applied"),
        "if-resist": translatable("not applied"),
        "if-vulnerable": translatable("not applied"),
        "crits=dice": translatable("a critical rolls the dice twice"),
        "crits=max": translatable("a critical adds the most that the dice could show"),
        "crits=total": translatable("a critical doubles the damage"),
        "crits=off": translatable("a critical adds no damage"),
        "health=off": translatable("damage is only added up"),
        "health=": translatable("damage comes off {value}"),
    },
    view=_view,
    warnings=_warnings,
)

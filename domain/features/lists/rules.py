"""Lists of words on a sheet."""

import re

from rollbook.domain.dice.parser import parses
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.effects import DEFENCES, items_in
from rollbook.domain.table.events import SheetEntry, StatUnset
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.state import AnyTable, Character, SheetState

GEAR = "gear"
LISTS = (*DEFENCES, GEAR)
MOST_ITEMS = 200
WHOLE_LIST, MORE, LESS = "list", "list+", "list-"
"""The tags of a setting for `=`, `+=` and `-=`."""

LISTED: SheetState[tuple[str, ...]] = SheetState("lists")


class ListSet(SheetEntry):
    topic = "list.set/1"
    since = 3
    items: tuple[str, ...] = ()

    @property
    def is_well_formed(self) -> bool:
        return self.name in LISTS


def list_setting(name: str, sign: str, text: str) -> Setting | None:
    """A number, a counter or dice under one of these names is a stat or a saved roll like any other."""
    is_numeric = re.fullmatch(r"[-+0-9/ .,%]+", text) or parses(text)
    return None if fold(name) not in LISTS or is_numeric else Setting(fold(name), text, WHOLE_LIST + sign)


def defences(character: Character, name: str, *, on_the_sheet: bool = True) -> set[str]:
    """One of their lists of defences, folded, with what conditions add and take away."""
    found = set(map(fold, LISTED.of(character).get(name, ()))) if on_the_sheet else set()
    for effect in character.effects:
        if effect.key == name:
            items = set(map(fold, items_in(effect.value)))
            found = found - items if effect.sign == "-" else found | items
    return found


def _fill_in(facts: EntryFacts, character: Character, setting: Setting) -> bool:
    name = setting.name
    if setting.tag not in (WHOLE_LIST, MORE, LESS) or name not in LISTS:
        return False
    if name in DEFENCES and facts.rules.blow:
        raise Refusal(
            tr("{game} has its own wounds, so {word} would count for nothing.", game=tr(facts.rules.title), word=name)
        )
    typed = items_in(str(setting.value))
    items = [] if setting.tag == WHOLE_LIST else list(LISTED.of(character).get(name, ()))
    for item in typed:
        check_label(item)
        alike = [each for each in items if fold(each) == fold(item)]
        if setting.tag != LESS:
            items += [item] if name == GEAR or not alike else []
        elif alike:
            items.remove(alike[0])
        else:
            problem = tr("{name} has no {item} under {list}.", name=character.name, item=short(item), list=name)
            raise Refusal(f"{problem} {suggestion(item, items)}".strip())
    if len(items) > MOST_ITEMS:
        raise Refusal(tr("A list holds at most {limit} things.", limit=MOST_ITEMS))
    if stat := character.stats.get(name):
        facts.state(StatUnset(character.id, stat.name))
    facts.state(ListSet(character.id, name, tuple(items)))
    return True


def _erase(facts: EntryFacts, character: Character, name: str) -> bool:
    if is_listed := fold(name) in LISTS and fold(name) in LISTED.of(character):
        facts.apply([ListSet(character.id, fold(name))])
    return is_listed


def _give_way(facts: EntryFacts, before: AnyTable, fact: SheetEntry) -> None:
    if not isinstance(fact, ListSet):
        _erase(facts, facts.table.cast[fact.who], fact.name)


RULES = FeatureRules(
    evolve={ListSet: lambda table, fact: LISTED.put(table, fact.who, fact.name, fact.items or None)},
    follow={SheetEntry: _give_way},
    fill_in=_fill_in,
    erase=_erase,
    carry=lambda table, cast: [ListSet(each.id, *listed) for each in cast for listed in LISTED.of(each).items()],
)

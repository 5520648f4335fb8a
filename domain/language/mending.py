"""The steps that carry the difference between two endings of an evening into a later one."""

from collections import Counter
from collections.abc import Iterator

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.language.forms import sheet_blanks
from rollbook.domain.language.settings import read_setting
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.commands import Adjust, Adjustment, Change, Command, Damage, Erasure, Heal, Set, Step, Unset
from rollbook.domain.table.effects import items_in
from rollbook.domain.table.sheet import health_counter
from rollbook.domain.table.state import AnyTable, Character


def steps_between(game: AnyGame, was: AnyTable, now: AnyTable, tonight: AnyTable) -> Iterator[Command]:
    """A number or a list changes by the difference. Anything else is replaced, unless it has changed since."""
    for who in (who for who in was.cast if who in now.cast and who in tonight.cast):
        old, new = was.cast[who], now.cast[who]
        if tonight.cast[who].down and not old.down and new.damage != old.damage:
            # What the blow that felled them had to spare is on no sheet.
            raise Refusal(
                tr("{name} has gone down since, so their health cannot be mended by a difference.", name=old.name)
            )
        if steps := tuple(_amounts(old, new)):
            yield Adjust((Adjustment(who, steps),))
        if (more := new.damage - old.damage) and not (health_counter(now, new) or game.rules.blow):
            yield Damage((who,), more) if more > 0 else Heal((who,), -more)
        before, after, since = (_written(game, each, who) for each in (was, now, tonight))
        for name in [name for name in before | after if fold(name) not in [fold(each.name) for each in steps]]:
            if before.get(name) != after.get(name):
                yield from _rewritten(game, tonight.cast[who], name, before.get(name), after.get(name), since.get(name))
    for feature in game.rules.features.in_use:
        yield from feature.mend(was, now)


def _amounts(old: Character, new: Character) -> Iterator[Step]:
    for key, stat in new.stats.items():
        had = old.stats.get(key)
        if had and isinstance(had.value, int) and isinstance(stat.value, int) and had.tag == stat.tag:
            step = Step(stat.name, stat.value - had.value, (stat.maximum or 0) - (had.maximum or 0))
            if (step.amount or step.maximum) and (had.maximum is None) == (stat.maximum is None):
                yield step


def _written(game: AnyGame, table: AnyTable, who: int) -> dict[str, str]:
    blanks = sheet_blanks(game, table, table.cast[who])
    return {each.before[:-1]: each.value for each in blanks if each.value} | {**game.rules.written(table.game, who)}


def _rewritten(
    game: AnyGame, character: Character, name: str, old: str | None, new: str | None, since: str | None
) -> Iterator[Command]:
    had, has = (Counter(items_in(each or "")) for each in (old, new))
    moves = [
        game.sheet_entry(name, sign, item)
        for sign, items in (("-", had - has), ("+", has - had))
        for item in items.elements()
    ]
    if moves and all(moves):
        yield from (Set((Change(character.id, (each,)),)) for each in moves if each)
    elif since != old:
        raise Refusal(tr("{name}'s {stat} has changed again since then.", name=character.name, stat=name))
    elif new is None:
        yield Unset((Erasure(character.id, (name,)),))
    else:
        yield Set((Change(character.id, (read_setting(game, name, new),)),))

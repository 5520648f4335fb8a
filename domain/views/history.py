"""Each change to one character's sheet, or to the table, in the order recorded."""

from collections.abc import Iterable, Iterator, Mapping

from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import short, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold, match, suggestion
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.state import AnyTable
from rollbook.domain.views.gauges import Gauge, Gauges, Shift, gauges, shifts

_NAMED = ("clocks", "tags", "decks", "tables", "rolls")


def moments(ledger: Ledger) -> Iterator[tuple[Entry, AnyTable]]:
    """The table as it stood just after each entry, before any later correction."""
    then = Ledger(ledger.game, ledger.entries[0])
    for entry in ledger.entries:
        if entry.number > 1:
            then.absorb(entry)
        yield entry, then.table


def history(
    ledger: Ledger, steps: Iterable[tuple[Entry, AnyTable]], who: int, thing: str | None
) -> list[tuple[Entry, Shift]]:
    """`steps` is the ledger's `moments`, which the caller may be watching."""
    found: list[tuple[Entry, Shift]] = []
    before: Gauges = {}
    seen: dict[str, Gauge] = {}
    for entry, table in steps:
        after = gauges(ledger.game, table, who)
        found += [(entry, shift) for shift in shifts(who, before, after) if before or shift.thing != "name"]
        seen |= after
        before = after
    if thing is None:
        return found
    wanted = _meant(thing, seen, ledger.game.rules.stats)
    if not wanted:
        if who in ledger.table.cast:
            check_in_sight(ledger.table.cast[who])
        missing = tr("{name} has nothing called {thing}.", name=ledger.names[who], thing=short(thing))
        raise Refusal(f"{missing} {suggestion(thing, sorted({short_name(*each) for each in seen.items()}))}")
    return [(entry, shift) for entry, shift in found if shift.thing in wanted]


def short_name(thing: str, gauge: Gauge) -> str:
    """A clock, tag, deck, table or saved roll also goes by its own name alone."""
    return gauge.subject.name if gauge.subject.group in _NAMED and gauge.subject.name else thing


def _meant(word: str, seen: Gauges, spellings: Mapping[str, str]) -> set[str]:
    """A whole name beats a beginning. A clock and a deck of one name are both meant."""
    things = {spelling: name for spelling, name in spellings.items() if name in seen} | {name: name for name in seen}
    shorts = {name: fold(short_name(name, gauge)) for name, gauge in seen.items()}
    is_short = fold(word) in shorts.values() and fold(word) not in map(fold, things)
    if not is_short and (found := match(word, things) or match(word.rstrip("sS"), things)):
        return {found}
    wanted = match(word, {name: name for name in shorts.values()})
    return {name for name in seen if shorts[name] == wanted}

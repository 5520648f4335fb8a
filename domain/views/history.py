"""Each change to one character's sheet, or to the table, in the order recorded."""

from collections.abc import Iterable, Iterator

from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import short, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import match, suggestion
from rollbook.domain.table.state import AnyTable
from rollbook.domain.views.gauges import Gauges, Shift, gauges, shifts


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
    things: dict[str, str] = {}
    for entry, table in steps:
        after = gauges(ledger.game, table, who)
        found += [(entry, shift) for shift in shifts(who, before, after) if before or shift.thing != "name"]
        things |= {name: name for name in after.keys() - things.keys()}
        before = after
    if thing is None:
        return found
    spellings = ledger.game.rules.stats.items()
    things = {**{word: name for word, name in spellings if name in things}, **things}
    wanted = match(thing, things) or match(thing.rstrip("sS"), things)
    if wanted is None:
        missing = tr("{name} has nothing called {thing}.", name=ledger.names[who], thing=short(thing))
        raise Refusal(f"{missing} {suggestion(thing, sorted(things))}")
    return [(entry, shift) for entry, shift in found if shift.thing == wanted]

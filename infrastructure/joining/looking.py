"""What a player is shown unasked, and the lines of their own that only look."""

from rollbook.domain.kernel.value import Value
from rollbook.domain.language.own_name import with_own_name
from rollbook.domain.log.seats.seating import free_characters
from rollbook.domain.syntax.line import split
from rollbook.domain.syntax.usage import Usage
from rollbook.domain.table.state import GM
from rollbook.domain.views.calls import Call, calls
from rollbook.infrastructure.application import queries
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.results import Overview


class Standing(Value):
    overview: Overview
    name: str | None
    """The character that is played. None for a watcher."""
    calls: tuple[Call, ...]
    """Those that wait for it."""
    free: tuple[str, ...]


def standing(watcher: Watcher) -> Standing:
    ledger, who = watcher.ledger, watcher.who
    return Standing(
        queries.overview(watcher.copy.listing, ledger, None),
        None if who == GM else ledger.names.get(who),
        tuple(call for call in calls(ledger) if call.by == who) if watcher.own_calls() else (),
        tuple(each.name for each in free_characters(ledger)) if watcher.takes_seats else (),
    )


def seats_usages(watcher: Watcher) -> list[Usage]:
    """What a seat can do in this game."""
    return [usage for usage in watcher.ledger.game.usages.values() if usage.for_seats]


def in_own_name(watcher: Watcher, text: str) -> str:
    """A line of play, with the seat's name where that was left out."""
    line = split(text)
    if (
        watcher.who not in watcher.ledger.table.cast
        or line.verb not in (usage.verb for usage in seats_usages(watcher))
        or line.verb in ("answer", "dispute")
    ):
        return text
    return with_own_name(watcher.ledger, line, watcher.who).text


def next_words(watcher: Watcher, before: str) -> list[str]:
    verb, *rest = before.split()
    if verb == "answer" and not rest:
        return list(map(str, watcher.own_calls()))
    if verb == "odds" and rest:
        before = " ".join(rest)
    return list(queries.next_words(watcher.ledger, f"{in_own_name(watcher, before)} "))

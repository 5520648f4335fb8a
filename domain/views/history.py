"""Each change to one character's sheet, or to the table, in the order recorded."""

from collections.abc import Iterable, Iterator, Mapping

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.results import check_in_sight
from rollbook.domain.table.state import AnyTable
from rollbook.domain.views.differences import Shift, Subject, Thing, Things, shift_text, shifts, things_of
from rollbook.domain.views.questions_asked import questions_in

_LANGUAGE = "language"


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
    before: Things = {}
    seen: dict[str, Thing] = {}
    for entry, table in steps:
        after = things_of(ledger.game, table, who)
        moved = [shift for shift in shifts(who, before, after) if before or shift.thing != "name"]
        found += [(entry, shift) for shift in _with_questions(ledger, entry, who, moved, after)]
        seen |= after
        before = after
    if thing is None:
        return found
    own = ledger.game.language.own_words
    meant = own.things.english(thing) or own.translated.english(thing)
    is_named = any(fold(thing) == fold(short_name(*each)) for each in seen.items())
    wanted = _meant(meant if meant and not is_named else thing, seen, ledger.game.rules.stats)
    if not wanted:
        if who in ledger.table.cast:
            check_in_sight(ledger.table.cast[who])
        missing = tr("{name} has nothing called {thing}.", name=ledger.names[who], thing=short(thing))
        raise Refusal(f"{missing} {suggestion(thing, sorted({short_name(*each) for each in seen.items()}))}")
    return [(entry, shift) for entry, shift in found if shift.thing in wanted]


def _with_questions(ledger: Ledger, entry: Entry, who: int, moved: list[Shift], now: Things) -> list[Shift]:
    """Questions on a roll leave no modifier waiting, and neither do as many right as wrong, yet each is a step."""
    questioned = next((each for each in questions_in(ledger, entry.number) if each.who == who), None)
    if questioned is None:
        return moved
    waiting = now[_LANGUAGE].value if _LANGUAGE in now else None
    unmoved = Shift(who, _LANGUAGE, waiting, waiting, Subject("own", _LANGUAGE))
    steps = moved if any(shift.thing == _LANGUAGE for shift in moved) else [*moved, unmoved]
    amended_at = max((each.number for each in ledger.amendments(entry.number)), default=None)
    return [
        replace(each, questioned=questioned, amended_at=amended_at) if each.thing == _LANGUAGE else each
        for each in steps
    ]


def step_text(game: AnyGame, shift: Shift) -> str:
    if shift.questioned is None:
        return shift_text(game, shift)
    right, asked = shift.questioned.right, shift.questioned.asked
    if shift.amended_at:
        text = tr("answers {right} of {asked}, as amended at {entry}", right=right, asked=asked, entry=shift.amended_at)
    else:
        text = tr("answers {right} of {asked}", right=right, asked=asked)
    return text if shift.before == shift.after else f"{text}; {shift_text(game, shift)}"


def short_name(thing: str, held: Thing) -> str:
    """A part of a field that somebody named also goes by that name alone."""
    return held.subject.name if held.subject.group and held.subject.name else thing


def _meant(word: str, seen: Things, spellings: Mapping[str, str]) -> set[str]:
    """A whole name beats a beginning. Parts of two fields that have one name are both meant."""
    things = {spelling: name for spelling, name in spellings.items() if name in seen} | {name: name for name in seen}
    shorts = {name: fold(short_name(name, held)) for name, held in seen.items()}
    is_short = fold(word) in shorts.values() and fold(word) not in map(fold, things)
    if not is_short and (found := match(word, things) or match(word.rstrip("sS"), things)):
        return {found}
    wanted = match(word, {name: name for name in shorts.values()})
    return {name for name in seen if shorts[name] == wanted}

"""Clocks: counters of the table's own, which fill as something draws near."""

from collections.abc import Iterator, Mapping

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command, NewerCommand
from rollbook.domain.table.names import LONGEST_NAME, spells_a_stat, tidy_name
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.state import AnyTable, FeatureState
from rollbook.domain.table.validity import check_numbers

LARGEST_CLOCK = 1000


class Clock(Value):
    name: str
    filled: int
    size: int


CLOCKS: FeatureState[Mapping[str, Clock]] = FeatureState("clocks", {})
"""By folded name."""


class StartClock(NewerCommand, tag="clock"):
    name: str
    size: int
    filled: int | None = None
    """Given, it may also set a clock that is already running."""


class MoveClock(NewerCommand, tag="move-clock"):
    name: str
    steps: int

    @property
    def verb(self) -> str:
        return "clock"


class EndClock(NewerCommand, tag="end-clock"):
    name: str

    @property
    def verb(self) -> str:
        return "clock"


class ClockSet(Event):
    topic = "clock.set/1"
    since = 2
    name: str
    filled: int
    size: int

    @property
    def is_well_formed(self) -> bool:
        return bool(self.name) and 0 <= self.filled <= self.size


class ClockEnded(Event):
    topic = "clock.ended/1"
    since = 2
    name: str


def _start(facts: EntryFacts, command: StartClock, chance: Chance) -> None:
    name, size, filled = command.name, command.size, command.filled or 0
    check_printable(name)
    if len(name) > LONGEST_NAME or name != tidy_name(name) or not spells_a_stat(name):
        raise Refusal(
            tr("{name} cannot be a clock's name. Use a word or a few, as in: clock alarm 6", name=short(name))
        )
    if not 1 <= size <= LARGEST_CLOCK:
        raise Refusal(tr("A clock has from 1 to {most:,} segments, as in: clock alarm 6", most=LARGEST_CLOCK))
    if not 0 <= filled <= size:
        raise Refusal(tr("A clock of {size} has from 0 to {size} segments filled.", size=size))
    running = CLOCKS.of(facts.table).get(fold(name))
    if running and command.filled is None:
        raise Refusal(
            tr(
                "The clock {name} is already at {filled}/{size}. Type +N to move it, or FILLED/SIZE to set it anew.",
                name=running.name,
                filled=running.filled,
                size=running.size,
            )
        )
    facts.state(ClockSet(running.name if running else name, filled, size))


def _move(facts: EntryFacts, command: MoveClock, chance: Chance) -> None:
    clock = _running(facts.table, command.name)
    check_numbers(command.steps)
    if not command.steps:
        raise Refusal(tr("A clock moves by 1 or more, as in: clock {name} +1", name=clock.name))
    facts.state(ClockSet(clock.name, max(0, min(clock.filled + command.steps, clock.size)), clock.size))


def _end(facts: EntryFacts, command: EndClock, chance: Chance) -> None:
    facts.state(ClockEnded(_running(facts.table, command.name).name))


def _running(table: AnyTable, name: str) -> Clock:
    check_printable(name)
    if clock := CLOCKS.of(table).get(fold(name)):
        return clock
    hint = suggestion(name, [clock.name for clock in CLOCKS.of(table).values()])
    hint = hint or tr("Start it with its size: clock {name} 6", name=short(name))
    raise Refusal(tr("No clock is called {name}. {hint}", name=short(name), hint=hint))


def _apply_set(table: AnyTable, event: ClockSet) -> AnyTable:
    return CLOCKS.on(table, {**CLOCKS.of(table), fold(event.name): Clock(event.name, event.filled, event.size)})


def _apply_ended(table: AnyTable, event: ClockEnded) -> AnyTable:
    return CLOCKS.on(table, {key: clock for key, clock in CLOCKS.of(table).items() if key != fold(event.name)})


def _mend(was: AnyTable, now: AnyTable) -> Iterator[Command]:
    for key, clock in CLOCKS.of(now).items():
        if (old := CLOCKS.of(was).get(key)) and old.filled != clock.filled:
            yield MoveClock(clock.name, clock.filled - old.filled)


RULES = FeatureRules(
    decide={StartClock: _start, MoveClock: _move, EndClock: _end},
    evolve={ClockSet: _apply_set, ClockEnded: _apply_ended},
    mend=_mend,
    carry=lambda table, cast: [ClockSet(clock.name, clock.filled, clock.size) for clock in CLOCKS.of(table).values()],
)

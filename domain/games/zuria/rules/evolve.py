"""Applying facts to the sheets and the order of turns."""

from typing import cast

from rollbook.domain.chance.tally import Term
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.events import (
    EVENTS,
    ArmourWorn,
    BlowTaken,
    Boxes,
    BoxesCleared,
    DyingSet,
    HelpGained,
    HelpSpent,
    LanguageAsked,
    LanguageUsed,
    MarksSet,
    OrderEnded,
    OrderSet,
    RestBegun,
    Revived,
    TrackSet,
    TraitsSet,
    TurnBegun,
    WeaponEquipped,
    Woken,
    WoundsKept,
)
from rollbook.domain.games.zuria.state import NO_MARKS, Order, Sheet, ZuriaState
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace

_ON_A_SHEET = frozenset(kind for kind in EVENTS if issubclass(kind, Personal)) - {TurnBegun}
_ON_THE_ORDER = frozenset({TurnBegun, OrderSet, OrderEnded})


def evolve(state: ZuriaState, event: Event, entry: int) -> ZuriaState:
    if type(event) in _ON_A_SHEET:
        return _evolve_sheet(state, event, entry)
    if type(event) not in _ON_THE_ORDER:
        return state
    order = state.order
    match event:
        case TurnBegun(who, round) if order:
            helped = order.helped if round == order.round else frozenset()
            return replace(state, order=Order(order.places, who, round, helped))
        case OrderSet():
            return replace(
                state,
                order=replace(order, places=event.order) if order and event.joined else Order(event.order),
            )
        case OrderEnded():
            return replace(state, order=None)
    return state


def _evolve_sheet(state: ZuriaState, event: Event, entry: int) -> ZuriaState:
    match event:
        case BlowTaken(who) | MarksSet(who):
            return _marked(state, who, event.marks, entry, event.fallen)
        case BoxesCleared(who):
            return _marked(state, who, event.marks, entry)
        case DyingSet(who, dying, fallen):
            return _marked(state, who, dying_alone(dying), entry, fallen)
        case WoundsKept(who, marks, entries):
            return state.changed(who, marks=marks, since=entries)
        case Revived(who):
            return _marked(state, who, NO_MARKS, entry)
        case HelpSpent(who, use):
            if state.order and use != "initiative":
                state = replace(state, order=replace(state.order, helped=state.order.helped | {who}))
            return state.changed(who, help=state.sheet(who).help - 1)
        case HelpGained(who, count):
            return state.changed(who, help=state.sheet(who).help + count)
        case LanguageAsked(who, answers, modifier):
            waiting = Term(labels.LANGUAGE, modifier, f"{answers.right}/{answers.asked}", entry)
            return state.changed(who, language=(*state.sheet(who).language, waiting))
        case LanguageUsed(who):
            return state.changed(who, language=())
        case TrackSet(who, track):
            return state.changed(who, track=track)
        case TraitsSet(who, traits):
            return state.changed(who, traits=traits)
        case RestBegun(who) | Woken(who):
            return state.changed(who, resting=isinstance(event, RestBegun))
        case WeaponEquipped(who, weapon):
            others = [other for other in state.sheet(who).weapons if fold(other.name) != fold(weapon.name)]
            return state.changed(who, weapons=(*others, weapon))
        case ArmourWorn(who, piece):
            worn = [other for other in state.sheet(who).armour if other != event]
            return state.changed(who, armour=() if piece == "none" else (*worn, event))
    return state


def _marked(state: ZuriaState, who: int, marks: Boxes, entry: int, fallen: bool = False) -> ZuriaState:
    return state.changed(who, marks=marks, since=first_marked(state.sheet(who), marks, entry), fallen=fallen)


def first_marked(sheet: Sheet, marks: Boxes, entry: int) -> Boxes:
    since = [(first or entry) if count else 0 for first, count in zip(sheet.since, marks, strict=True)]
    return cast(Boxes, tuple(since))


def dying_alone(dying: bool) -> Boxes:
    return (0, 0, 0, 0, int(dying))

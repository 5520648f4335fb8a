"""Applying facts to the sheets and the order of turns."""

from rollbook.domain.chance.tally import Term
from rollbook.domain.event import Event, Personal
from rollbook.domain.games.zuria.events import (
    EVENTS,
    ArmourWorn,
    BlowTaken,
    Boxes,
    BoxesCleared,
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
)
from rollbook.domain.games.zuria.state import NO_MARKS, Order, Party
from rollbook.domain.spelling import fold
from rollbook.domain.value import replace

_ON_A_SHEET = frozenset(kind for kind in EVENTS if issubclass(kind, Personal)) - {TurnBegun}


def evolve(party: Party, event: Event, entry: int) -> Party:
    if type(event) in _ON_A_SHEET:
        return _evolve_sheet(party, event, entry)
    order = party.order
    match event:
        case TurnBegun(who, round) if order:
            helped = order.helped if round == order.round else frozenset()
            return replace(party, order=Order(order.places, who, round, helped))
        case OrderSet():
            return replace(
                party,
                order=replace(order, places=event.order) if order and event.joined else Order(event.order),
            )
        case OrderEnded():
            return replace(party, order=None)
    return party


def _evolve_sheet(party: Party, event: Event, entry: int) -> Party:
    match event:
        case BlowTaken(who) | MarksSet(who):
            return _marked(party, who, event.marks, entry, event.fallen)
        case BoxesCleared(who):
            return _marked(party, who, event.marks, entry)
        case Revived(who):
            return _marked(party, who, NO_MARKS, entry)
        case HelpSpent(who, use):
            if party.order and use != "initiative":
                party = replace(party, order=replace(party.order, helped=party.order.helped | {who}))
            return party.changed(who, help=party.sheet(who).help - 1)
        case HelpGained(who, count):
            return party.changed(who, help=party.sheet(who).help + count)
        case LanguageAsked(who, answers, modifier):
            waiting = Term("language", modifier, f"{answers.right}/{answers.asked}", entry)
            return party.changed(who, language=(*party.sheet(who).language, waiting))
        case LanguageUsed(who):
            return party.changed(who, language=())
        case TrackSet(who, track):
            return party.changed(who, track=track)
        case TraitsSet(who, traits):
            return party.changed(who, traits=traits)
        case RestBegun(who) | Woken(who):
            return party.changed(who, resting=isinstance(event, RestBegun))
        case WeaponEquipped(who, weapon):
            others = [other for other in party.sheet(who).weapons if fold(other.name) != fold(weapon.name)]
            return party.changed(who, weapons=(*others, weapon))
        case ArmourWorn(who, piece):
            worn = [other for other in party.sheet(who).armour if other != event]
            return party.changed(who, armour=() if piece == "none" else (*worn, event))
    return party


def _marked(party: Party, who: int, marks: Boxes, entry: int, fallen: bool = False) -> Party:
    since = tuple(
        [(first or entry) if count else 0 for first, count in zip(party.sheet(who).since, marks, strict=True)]
    )
    return party.changed(who, marks=marks, since=since, fallen=fallen)

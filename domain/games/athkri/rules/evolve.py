"""Applying facts to the deck, the Jokers and the chips."""

from collections.abc import Mapping

from rollbook.domain.games.athkri.events import (
    CheckResolved,
    ChipPaid,
    ChipsDealt,
    ChipsDiscarded,
    FaceCardAdded,
    FaceCardsRemoved,
    JokerKept,
    JokerReturned,
    JokerSpent,
)
from rollbook.domain.games.athkri.state import AthkriState
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.events import DamageMarked, SceneOpened, SessionEnded


def evolve(state: AthkriState, event: Event, entry: int) -> AthkriState:
    match event:
        case CheckResolved():
            return state if event.secret else replace(state, checks=_open_with(state.checks, event))
        case DamageMarked() | SceneOpened() | SessionEnded():
            return replace(state, checks={})
        case JokerKept(who):
            return _held_by(state, state.holders | {who})
        case JokerSpent(who):
            return replace(_held_by(state, state.holders - {who}), spent_at={**state.spent_at, who: entry})
        case JokerReturned(who):
            return _held_by(state, state.holders - {who})
        case FaceCardAdded(card):
            return replace(state, deck=replace(state.deck, faces=(*state.deck.faces, card)))
        case FaceCardsRemoved():
            return replace(state, deck=replace(state.deck, faces=()))
        case ChipPaid(who, to):
            return state.with_chips(who, -1).with_chips(to, 1)
        case ChipsDealt(who, count):
            return state.with_chips(who, count)
        case ChipsDiscarded(who, count):
            return state.with_chips(who, -count)
    return state


def _open_with(checks: Mapping[int, CheckResolved], check: CheckResolved) -> dict[int, CheckResolved]:
    stays = check.together is not None and all(each.together == check.together for each in checks.values())
    return {**checks, check.roll: check} if stays else {check.roll: check}


def _held_by(state: AthkriState, holders: frozenset[int]) -> AthkriState:
    jokers = state.deck.jokers + len(state.holders) - len(holders)
    return replace(state, holders=holders, deck=replace(state.deck, jokers=jokers))

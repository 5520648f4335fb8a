"""Applying facts to the deck, the Jokers and the chips."""

from rollbook.domain.event import Event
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
from rollbook.domain.games.athkri.state import Felt
from rollbook.domain.table.events import DamageMarked, SceneOpened, SessionEnded
from rollbook.domain.value import replace


def evolve(felt: Felt, event: Event, entry: int) -> Felt:
    match event:
        case CheckResolved():
            return felt if event.secret else replace(felt, check=event)
        case DamageMarked() | SceneOpened() | SessionEnded():
            return replace(felt, check=None)
        case JokerKept(who):
            return _held_by(felt, felt.holders | {who})
        case JokerSpent(who):
            return replace(_held_by(felt, felt.holders - {who}), spent_at={**felt.spent_at, who: entry})
        case JokerReturned(who):
            return _held_by(felt, felt.holders - {who})
        case FaceCardAdded(card):
            return replace(felt, deck=replace(felt.deck, faces=(*felt.deck.faces, card)))
        case FaceCardsRemoved():
            return replace(felt, deck=replace(felt.deck, faces=()))
        case ChipPaid(who, to):
            return felt.with_chips(who, -1).with_chips(to, 1)
        case ChipsDealt(who, count):
            return felt.with_chips(who, count)
        case ChipsDiscarded(who, count):
            return felt.with_chips(who, -count)
    return felt


def _held_by(felt: Felt, holders: frozenset[int]) -> Felt:
    jokers = felt.deck.jokers + len(felt.holders) - len(holders)
    return replace(felt, holders=holders, deck=replace(felt.deck, jokers=jokers))

"""Applying facts to the deck, the Jokers and the chips."""

from rollbook.domain.athkri import model
from rollbook.domain.athkri.model import Felt
from rollbook.domain.events import DamageMarked, Event, SceneOpened, SessionEnded
from rollbook.domain.value import replace


def evolve(felt: Felt, event: Event, entry: int) -> Felt:
    match event:
        case model.CheckResolved():
            return felt if event.secret else replace(felt, check=event)
        case DamageMarked() | SceneOpened() | SessionEnded():
            return replace(felt, check=None)
        case model.JokerKept(who):
            return _held_by(felt, felt.holders | {who})
        case model.JokerSpent(who):
            return replace(_held_by(felt, felt.holders - {who}), spent_at={**felt.spent_at, who: entry})
        case model.JokerReturned(who):
            return _held_by(felt, felt.holders - {who})
        case model.FaceCardAdded(card):
            return replace(felt, deck=replace(felt.deck, faces=(*felt.deck.faces, card)))
        case model.FaceCardsRemoved():
            return replace(felt, deck=replace(felt.deck, faces=()))
        case model.ChipPaid(who, to):
            return felt.with_chips(who, -1).with_chips(to, 1)
        case model.ChipsDealt(who, count):
            return felt.with_chips(who, count)
        case model.ChipsDiscarded(who, count):
            return felt.with_chips(who, -count)
    return felt


def _held_by(felt: Felt, holders: frozenset[int]) -> Felt:
    jokers = felt.deck.jokers + len(felt.holders) - len(holders)
    return replace(felt, holders=holders, deck=replace(felt.deck, jokers=jokers))

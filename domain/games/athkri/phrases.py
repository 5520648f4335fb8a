"""Athkri's facts and sheets, in words."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import FACE_RANKS, JOKER, NUMBER_RANKS, rank
from rollbook.domain.chance.tally import Face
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
from rollbook.domain.games.athkri.rules.plays import chips, chips_on, luck
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.games.protocol import Meter, View
from rollbook.domain.messages import counted
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, Character
from rollbook.domain.value import Value

RULES = {
    "joker": "A Joker among the three cards fails the check, and nothing can change that.",
    "critical": "A kept card as high as the deck allows is a critical, and adds one more card.",
    "fumble": "A kept 1 with a next card of 5 or less is a fumble, and fails whatever the total.",
    "joker-succeed": "A Joker spent on one's own check makes it succeed.",
    "joker-fail": "A Joker spent on another player's check makes it fail.",
    "damage": "One card for each d6 and one more for each 10, plus the bonus, less 4, and at least 1.",
}
_RANKS = ("A", JOKER, *NUMBER_RANKS[1:], *FACE_RANKS)
_USES = {"face": "", "succeed": " to succeed", "fail": " to spoil the check"}


def tell(event: Event, names: Names) -> str | None:
    match event:
        case CheckResolved():
            return "by a Joker" if event.rule.startswith("joker-") else None
        case JokerKept(who):
            return f"{names[who]} keeps the Joker"
        case JokerSpent(who, use):
            return f"{names[who]} spends a Joker{_USES[use]}"
        case JokerReturned(who):
            return f"{names[who]}'s Joker goes back in the deck"
        case FaceCardAdded(card):
            return f"a {card} joins the deck"
        case FaceCardsRemoved():
            return "the face cards leave the deck"
        case ChipPaid(who, to, keep):
            return f"{names[who]} pays {names[to]} a chip for the {keep} card"
        case ChipsDealt(who, count):
            return f"{names[who]} gets {counted(count, 'chip')}"
        case ChipsDiscarded(who, count):
            return f"{names[who]} discards {counted(count, 'chip')}"
    return None


def warnings(table: AthkriTable, command: Command, events: Sequence[Event]) -> list[str]:
    first_face = not table.game.deck.faces and any(isinstance(event, FaceCardAdded) for event in events)
    if first_face and table.rules["critical"] == "deck-max":
        return [
            "A critical now needs the deck's highest card, so a middle card cannot make one until the sixth "
            "face card is in. To keep 10s critical: rule critical=ten-or-more"
        ]
    return []


def arrange(faces: Sequence[Face]) -> Sequence[Face]:
    """A hand from which one card is kept lies in order, so that the middle card is in the middle."""
    if not any(face.mark == "kept" for face in faces):
        return faces
    hand = [face for face in faces if face.mark in ("", "kept")]
    return [*sorted(hand, key=lambda face: _RANKS.index(rank(str(face.value)))), *faces[len(hand) :]]


class SheetFields(Value):
    joker: bool
    chips: int


class DeckFields(Value):
    size: int
    faces: tuple[str, ...]
    jokers: int


class GmFields(Value):
    chips: int


class TableFields(Value):
    deck: DeckFields
    gm: GmFields


def view(table: AthkriTable, character: Character) -> View:
    if character.id == GM:
        return _table_view(table)
    held, joker = chips(table, character.id), character.id in table.game.holders
    meters, glance = [], []
    if character.is_player and chips_on(table):
        meters.append(Meter("chips", "tokens", filled=held, size=luck(character)))
        glance.append(counted(held, "chip"))
    if joker:
        meters.append(Meter("holds", "cards", cards=(JOKER,)))
        glance.append("Joker")
    return View(SheetFields(joker, held), meters, " ".join(glance))


def _table_view(table: AthkriTable) -> View:
    deck, held = table.game.deck, chips(table, GM)
    meters = [Meter("deck", text=f"{len(deck.cards)} cards with {counted(deck.jokers, 'Joker')}")]
    meters += [Meter("face cards", "cards", cards=deck.faces)] if deck.faces else []
    glance = f"faces {''.join(deck.faces) or 'none'}"
    if chips_on(table):
        meters.append(Meter("GM's chips", "tokens", filled=held, size=held))
        glance += f", gm {counted(held, 'chip')}"
    return View(TableFields(DeckFields(len(deck.cards), deck.faces, deck.jokers), GmFields(held)), meters, glance)

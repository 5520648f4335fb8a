"""Athkri's facts, in words."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import FACE_RANKS, JOKER, NUMBER_RANKS, rank
from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.games.athkri.events import (
    CheckResolved,
    ChipPaid,
    ChipsDealt,
    ChipsDiscarded,
    DamageResolved,
    FaceCardAdded,
    FaceCardsRemoved,
    JokerKept,
    JokerReturned,
    JokerSpent,
)
from rollbook.domain.games.athkri.rules import labels
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import meaning, tr, translatable, trn
from rollbook.domain.protocol.wording import TermWords
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.table.rules import AnyRules

RULES = {
    "joker": translatable("A Joker among the three cards fails the check, and nothing can change that."),
    "critical": translatable("A kept card as high as the deck allows is a critical, and adds one more card."),
    "fumble": translatable("A kept 1 with a next card of 5 or less is a fumble, and fails whatever the total."),
    "joker-succeed": translatable("A Joker spent on one's own check makes it succeed."),
    "joker-fail": translatable("A Joker spent on another player's check makes it fail."),
    "damage": translatable("One card for each d6 and one more for each 10, plus the bonus, less 4, and at least 1."),
}
STAT_NAMES = {"luck": meaning("the Athkri stat that deals chips", "luck")}
_RANKS = ("A", JOKER, *NUMBER_RANKS[1:], *FACE_RANKS)
_JOKER_SPENT = {
    "face": translatable("{name} spends a Joker"),
    "succeed": translatable("{name} spends a Joker to succeed"),
    "fail": translatable("{name} spends a Joker to spoil the check"),
}
_CHIP_PAID = {
    "high": translatable("{payer} pays {payee} a chip for the high card"),
    "low": translatable("{payer} pays {payee} a chip for the low card"),
}
_TERMS = {
    ("faces", labels.KEPT_CARD): translatable("kept card"),
    ("faces", labels.EXTRA_CARD): translatable("critical's extra card"),
    ("faces", labels.DAMAGE_CARDS): translatable("cards"),
    ("rule", labels.CARDS_FOR_DICE): translatable("cards stand in for d6"),
    ("rule", labels.LEAST_DAMAGE): translatable("damage is at least 1"),
}


def tell(event: Event, names: Names) -> str | None:
    match event:
        case CheckResolved():
            return tr("by a Joker") if event.rule in ("joker-succeed", "joker-fail") else None
        case JokerKept(who):
            return tr("{name} keeps the Joker", name=names[who])
        case JokerSpent(who, use):
            return tr(_JOKER_SPENT[use], name=names[who])
        case JokerReturned(who):
            return tr("{name}'s Joker goes back in the deck", name=names[who])
        case FaceCardAdded(card):
            return tr("a {card} joins the deck", card=card)
        case FaceCardsRemoved():
            return tr("the face cards leave the deck")
        case ChipPaid(who, to, keep):
            return tr(_CHIP_PAID[keep], payer=names[who], payee=names[to])
        case ChipsDealt(who, count):
            return trn("{name} gets {count} chip", "{name} gets {count} chips", count, name=names[who])
        case ChipsDiscarded(who, count):
            return trn("{name} discards {count} chip", "{name} discards {count} chips", count, name=names[who])
    return None


def label(result: Resolved) -> str:
    if isinstance(result, DamageResolved):
        return tr("damage {dice}", dice=result.label.removeprefix(labels.DAMAGE_PREFIX))
    stats = [each.label for each in result.side.terms if each.kind == "stat"]
    return " ".join(map(stat_word, stats)) if " ".join(stats) == result.label else result.label


def stat_word(name: str) -> str:
    return tr(STAT_NAMES[name]) if name in STAT_NAMES else name


def term(term: Term) -> TermWords | None:
    name = _TERMS.get((term.kind, term.label))
    return TermWords(tr(name), "") if name else None


def warnings(rules: AnyRules, table: AthkriTable, command: Command, events: Sequence[Event]) -> list[str]:
    first_face = not table.game.deck.faces and any(isinstance(event, FaceCardAdded) for event in events)
    if first_face and table.rules["critical"] == "deck-max":
        return [
            tr(
                "A critical now needs the deck's highest card, so a middle card cannot make one until the sixth "
                "face card is in. To keep 10s critical: rule critical=ten-or-more"
            )
        ]
    return []


def arrange(faces: Sequence[Face]) -> Sequence[Face]:
    """A hand from which one card is kept lies in order, so that the middle card is in the middle."""
    if not any(face.mark == "kept" for face in faces):
        return faces
    hand = [face for face in faces if face.mark in ("", "kept")]
    return [*sorted(hand, key=lambda face: _RANKS.index(rank(str(face.value)))), *faces[len(hand) :]]

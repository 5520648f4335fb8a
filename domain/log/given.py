"""What an audit takes as given, in a copy that lacks a hidden sheet. The faces are checked all the same."""

from collections import Counter

from rollbook.domain.chance.chance import Supply
from rollbook.domain.chance.draw import Deal, Draw
from rollbook.domain.chance.faces import FATE, CardsDrawn, CardsPicked, DiceRolled, Drawn
from rollbook.domain.chance.generated import GeneratedDraw
from rollbook.domain.dice.expression import MOST_SIDES
from rollbook.domain.log.entry import Facts, Seal
from rollbook.domain.log.events import Bookkeeping, CardPicked, CarriedOver, EntryPlaced, SeedRevealed, SessionStarted
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.events import SessionEnded
from rollbook.domain.table.mechanisms.hidden import SheetRevealed
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.table.state import AnyTable
from rollbook.domain.value import replace

_NOT_OF_PLAY = (Bookkeeping, SeedRevealed, SessionStarted, SessionEnded, SheetRevealed, CarriedOver)


def is_closed(seal: Seal | None) -> bool:
    return seal is not None and bool(seal.sheets) and seal.secret is None


def given_facts(number: int, facts: Facts, seal: Seal | None) -> Facts:
    """The recorded facts of a part that rests on a hidden sheet, less the one that gives its place."""
    facts = tuple(fact for fact in facts if not isinstance(fact, EntryPlaced))
    if not is_closed(seal) or any(isinstance(fact, _NOT_OF_PLAY) for fact in facts):
        raise Refusal(tr("Only a line of play that rests on a hidden sheet is taken as given."))
    result = last_result(facts)
    if result and result.roll == number and not _shown(result) <= _drawn(facts):
        raise Refusal(tr("Its working shows a face that was not drawn."))
    return facts


def _shown(result: Resolved) -> Counter[int | str]:
    return Counter(face.value for tally in result.tallies for face in tally.faces)


def _drawn(facts: Facts) -> Counter[int | str]:
    faces = [face for fact in facts if isinstance(fact, DiceRolled) for face in fact.faces]
    return Counter([*faces, *(card for fact in facts if isinstance(fact, CardsDrawn) for card in fact.cards)])


def redrawn(facts: Facts, table: AnyTable, supply: Supply) -> Facts:
    """The facts, with each generated face as the supply gives it."""
    return tuple(
        _redrawn(fact, supply.draw(fact.side, table.character(fact.who)))
        if isinstance(fact, Drawn) and (fact.source == "generated" or fact.address)
        else fact
        for fact in facts
    )


def _redrawn(drawn: Drawn, draw: Draw) -> Drawn:
    match drawn:
        case DiceRolled(dice=dice) if all(die == FATE or 1 <= die <= MOST_SIDES for die in dice):
            for die in dice:
                draw.die(die)
            return draw.rolled()
        case CardsDrawn(deck=deck, out=out, cards=cards) if len(cards) + len(out) <= len(deck.cards):
            deal = Deal(draw, deck, out)
            for _ in cards:
                deal.card("")
            return deal.drawn()
        case CardsPicked():
            raise Refusal(tr("A draw from a deck rests on no hidden sheet."))
        case CardPicked(among=among) if among:
            return replace(
                drawn,
                card=draw.next_card(among, "") if isinstance(draw, GeneratedDraw) else drawn.card,
                address=draw.address,
            )
    return replace(drawn, address=draw.address)

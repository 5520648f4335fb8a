"""What an audit takes as given, in a copy that lacks a hidden sheet. The faces are checked all the same."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rollbook.domain.chance.chance import Supply
from rollbook.domain.chance.draw import Deal, Draw
from rollbook.domain.chance.faces import FATE, CardsDrawn, CardsPicked, DiceRolled, Drawn
from rollbook.domain.chance.generated import GeneratedDraw
from rollbook.domain.chance.keeping import Kept
from rollbook.domain.chance.picking import Stock, pick_cards
from rollbook.domain.dice.expression import MOST_SIDES
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Facts, Seal, draws_in, has_no_dice
from rollbook.domain.log.events import (
    Bookkeeping,
    CallMade,
    CardPicked,
    CarriedOver,
    EntryPlaced,
    KeyUsed,
    ProposalDeclined,
    ProposalMade,
    RollRepeated,
    SeedRevealed,
    SessionStarted,
)
from rollbook.domain.table.events import CharacterAdded, SessionEnded
from rollbook.domain.table.hidden import SheetHidden, SheetRevealed
from rollbook.domain.table.results import FurtherRoll, Resolved, last_result
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable

_NOT_OF_PLAY = (
    Bookkeeping,
    SeedRevealed,
    SessionStarted,
    SessionEnded,
    SheetRevealed,
    CarriedOver,
    CallMade,
    ProposalMade,
    ProposalDeclined,
)


def is_closed(seal: Seal | None) -> bool:
    return seal is not None and bool(seal.sheets) and seal.secret is None


def given_facts(table: AnyTable, facts: Facts, seal: Seal | None, kept: Sequence[Kept] = ()) -> Facts:
    """The recorded facts of a part that rests on a hidden sheet, played on this table, less its place.

    A re-roll may show the `kept` faces too.
    """
    earlier = Counter[int | str](face for each in kept for _, face in each.dice if face is not None)
    facts = tuple(fact for fact in facts if not isinstance(fact, EntryPlaced | RollRepeated | KeyUsed))
    if not is_closed(seal) or any(isinstance(fact, _NOT_OF_PLAY) for fact in facts):
        raise Refusal(tr("Only a line of play that rests on a hidden sheet is taken as given."))
    _check_newcomers(facts, table)
    result = last_result(facts)
    if result and result.roll == table.entry and not _shown(result) <= earlier + _faces(draws_in(facts)):
        raise Refusal(tr("Its working shows a face that was not drawn."))
    for further in (fact for fact in facts if isinstance(fact, FurtherRoll)):
        if not _shown(further.result) <= earlier + _faces(
            each for each in draws_in(facts) if each.side == further.place
        ):
            raise Refusal(tr("Its working shows a face that was not drawn."))
    return facts


def check_faces_kept(facts: Facts, on_record: Sequence[Drawn], *, amended: bool) -> None:
    """A correction draws nothing for what it restates, though an amendment may enter faces anew."""
    used = [drawn for drawn in draws_in(facts) if not (amended and drawn.source == "entered")]
    is_unknown = any(map(has_no_dice, on_record))
    if not (is_unknown or _faces(used) <= _faces(on_record)):
        raise Refusal(tr("It restates an entry with a face that is not on record."))


def check_sources_kept(facts: Facts, first: Facts) -> None:
    """No correction passes faces off as joint, or enters any for a side that was rolled."""
    was = {(drawn.side, drawn.source) for drawn in draws_in(first)}
    rolled = {side for side, source in was if source != "entered"}
    for drawn in draws_in(facts):
        is_barred = drawn.source == "joint" or (drawn.source == "entered" and drawn.side in rolled)
        if is_barred and (drawn.side, drawn.source) not in was:
            raise Refusal(tr("It restates an entry with faces from another source."))


def _check_newcomers(facts: Facts, table: AnyTable) -> None:
    """Only a new character of the GM's gets a hidden sheet, so none can be put over one that players have seen."""
    added = [fact for fact in facts if isinstance(fact, CharacterAdded)]
    hidden = {fact.who for fact in facts if isinstance(fact, SheetHidden)}
    is_nameless = any(not fact.name and fact.who not in hidden for fact in added)
    if (
        is_nameless
        or any(fact.who in table.cast for fact in added)
        or hidden - {each.who for each in added if each.npc}
    ):
        raise Refusal(tr("Only a new character of the GM's can have a hidden sheet."))


def _shown(result: Resolved) -> Counter[int | str]:
    return Counter(face.value for tally in result.tallies for face in tally.faces)


def _faces(draws: Iterable[Drawn]) -> Counter[int | str]:
    faces: Counter[int | str] = Counter()
    for drawn in draws:
        match drawn:
            case DiceRolled():
                faces.update(drawn.faces)
            case CardsDrawn() | CardsPicked():
                faces.update(drawn.cards)
            case CardPicked():
                faces[drawn.card] += 1
    return faces


def redrawn(rules: AnyRules, facts: Facts, table: AnyTable, supply: Supply, before: Facts = ()) -> Facts:
    """The facts, with each generated face as the supply gives it. `before` are earlier facts of the same entry.

    Once hidden dice have been read from a stream, nobody who lacks them knows where its next faces begin.
    """
    again, lost = (
        list(facts),
        {each.address for each in draws_in(before) if has_no_dice(each) and each.source != "entered"},
    )
    stocks = (stock for feature in rules.features.in_use for stock in feature.stocks(table, facts))
    for at, fact in enumerate(facts):
        stock = next(stocks) if isinstance(fact, CardsPicked) else None
        if isinstance(fact, Drawn) and (fact.source != "entered" or fact.address):
            draw = supply.draw(fact.side, table.character(fact.who))
            if draw.address in lost:
                again[at] = replace(fact, source=draw.source, address=draw.address)
            else:
                again[at] = _redrawn(fact, draw, stock)
            if has_no_dice(fact):
                lost.add(draw.address)
    return tuple(again)


def _redrawn(drawn: Drawn, draw: Draw, stock: Stock | None) -> Drawn:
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
        case CardsPicked() if stock and len(drawn.cards) <= len(stock.left) + len(stock.discarded):
            return replace(pick_cards(draw, stock, len(drawn.cards), Refusal), for_turns=drawn.for_turns)
        case CardPicked(among=among) if among:
            return replace(
                drawn,
                card=draw.next_card(among, "") if isinstance(draw, GeneratedDraw) else drawn.card,
                address=draw.address,
            )
    raise Refusal(tr("It holds faces that no roll could have drawn."))

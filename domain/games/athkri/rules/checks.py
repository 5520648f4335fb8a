"""A check: draw three cards, keep the middle one, and add the side's stats and modifiers."""

from functools import cache, lru_cache

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Deal
from rollbook.domain.chance.faces import FACE_RANKS, JOKER, NUMBER_RANKS, Drawn, Source, rank
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.games.athkri.commands import Check, Keep
from rollbook.domain.games.athkri.events import CheckResolved, Hand, JokerKept
from rollbook.domain.games.athkri.rules import labels
from rollbook.domain.games.athkri.state import STATS, AthkriState, AthkriTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.conditions import under_conditions
from rollbook.domain.resolution.grades import FUMBLE, Grade, judge
from rollbook.domain.resolution.modifiers import ReadySide, terms_of
from rollbook.domain.resolution.pipeline import Attempt, NewDraw, Throw
from rollbook.domain.resolution.targets import plain_target
from rollbook.domain.table.commands import Edge

ACE = 1
TEN = 10
FUMBLE_CEILING = 5
MIDDLE, HIGHEST = 1, 2
JOKER_FAILS = Grade("failure", "joker")
EDGES: dict[Keep | None, Edge] = {None: "", "high": "adv", "low": "dis"}
TOGETHER_SINCE = 3
"""The rules version from which the checks of one line or one `ask` stay open together."""


@cache
def value(card: str) -> int:
    """A Joker that counts at all counts as an Ace."""
    return ACE if card == JOKER else (NUMBER_RANKS + FACE_RANKS).index(rank(card)) + 1


def kept_place(hand: Hand) -> int:
    """The middle card; the highest with advantage, the lowest with disadvantage. The two cancel."""
    return MIDDLE + hand.advantage - hand.disadvantage


@lru_cache(maxsize=1)
def _rising(cards: tuple[str, ...]) -> list[tuple[int, int]]:
    """Each card's value and its place in the draw, lowest first."""
    return sorted([(value(cards[0]), 0), (value(cards[1]), 1), (value(cards[2]), 2)])


def is_critical(hand: Hand) -> bool:
    kept, _ = _rising(hand.cards)[kept_place(hand)]
    return kept >= hand.critical_from


def is_fumble(hand: Hand) -> bool:
    """A kept 1 fumbles unless the next card up is 6 or more."""
    rising, kept = _rising(hand.cards), kept_place(hand)
    return rising[kept][0] == ACE and (kept == HIGHEST or rising[kept + 1][0] <= FUMBLE_CEILING)


def critical_from(table: AthkriTable) -> int:
    if table.rules["critical"] == "ten-or-more":
        return TEN
    return max(map(value, table.game.deck.faces)) if table.game.deck.faces else TEN


def tally_of(side: ReadySide, source: Source | None, hand: Hand) -> Tally:
    """The kept card counts, and so does the extra card of a critical."""
    first, second, third = hand.cards
    kept, at = _rising(hand.cards)[kept_place(hand)]
    faces = [Face("card", first), Face("card", second), Face("card", third)]
    faces[at] = Face("card", hand.cards[at], "kept")
    terms = [Term("faces", kept, labels.KEPT_CARD)]
    if hand.extra and is_critical(hand):
        faces.append(Face("card", hand.extra, "extra"))
        terms.append(Term("faces", value(hand.extra), labels.EXTRA_CARD))
    elif hand.extra:
        faces.append(Face("card", hand.extra, "dropped"))
    return side.tally(source, tuple(faces), *terms)


class Cards(Throw):
    hand: Hand


class CardCheck(Attempt[AthkriState, Cards, CheckResolved], kw_only=True):
    secret: bool = False

    def throw(self, side: ReadySide, new_draw: NewDraw) -> Cards:
        """A Joker leaves no total, unless the roller already holds one. A critical draws one more card."""
        draw, deck = new_draw(), self.table.game.deck
        deal = Deal(draw, deck)
        cards = (deal.card(tr("first card")), deal.card(tr("second card")), deal.card(tr("third card")))
        hand = Hand(cards, deck, critical_from(self.table), None, side.edge == "adv", side.edge == "dis")
        if JOKER in cards and side.roller.id not in self.table.game.holders:
            return Cards(
                (deal.drawn(),), side.no_total(draw.source, tuple([Face("card", card) for card in cards])), hand
            )
        if is_critical(hand):
            hand = replace(hand, extra=deal.card(tr("extra card for the critical")))
        return Cards((deal.drawn(),), tally_of(side, draw.source, hand), hand)

    def grade(self, throw: Cards, against: Tally | None) -> CheckResolved:
        """Nothing can change a Joker's failure. A fumble fails whatever the total; a critical need not succeed."""
        hand, tally = throw.hand, throw.tally
        if tally.total is None:
            return self.result(CheckResolved, JOKER_FAILS, tally, hand=hand, secret=self.secret, settled=True)
        fumble, critical = is_fumble(hand), hand.extra is not None and is_critical(hand)
        result = self.result(CheckResolved, FUMBLE if fumble else judge(tally, self.target), tally, hand=hand)
        return replace(result, secret=self.secret, kept=tally.terms[0].value, critical=critical, fumble=fumble)

    def effects(self, result: CheckResolved) -> list[Event]:
        """A player keeps the Joker that failed them."""
        roller = self.side.roller
        return [result, JokerKept(roller.id)] if result.settled and roller.is_player else [result]


def attempt_check(table: AthkriTable, command: Check) -> CardCheck:
    roller = table.present(command.side.who)
    if command.secret and roller.is_player:
        raise Refusal(tr("A player's check can win a Joker or a chip, so it cannot be secret. Leave out --secret."))
    side = ReadySide(roller, terms_of(roller, command.side, STATS), edge=EDGES[command.keep])
    side = under_conditions(side, "check")
    target = plain_target(command.target)
    return CardCheck(table=table, label=side.stat_names, side=side, target=target, secret=command.secret)


def judge_again(table: AthkriTable, check: CheckResolved, hand: Hand, chance: Chance) -> list[Event]:
    """A check on a new kept card. If that makes a critical, its extra card is drawn now, unless it has one."""
    roller, source = table.character(check.side.who), check.side.source
    drawn: tuple[Drawn, ...] = ()
    if is_critical(hand) and not hand.extra:
        deal = Deal(chance.draw(0, roller, like=source), hand.deck, out=hand.cards)
        hand = replace(hand, extra=deal.card(tr("extra card for the critical")))
        drawn = (deal.drawn(),)
    side = ReadySide(roller, tuple([term for term in check.side.terms if term.kind != "faces"]))
    again = CardCheck(table=table, label=check.label, side=side, target=plain_target(check.target))
    result = again.grade(Cards(drawn, tally_of(side, source, hand), hand), None)
    return [*drawn, replace(result, roll=check.roll, together=check.together)]


def together(table: AthkriTable, fact: Event, first: int) -> Event:
    is_new_check = isinstance(fact, CheckResolved) and fact.roll == table.entry and not fact.secret
    return replace(fact, together=first) if is_new_check and table.rules_version >= TOGETHER_SINCE else fact

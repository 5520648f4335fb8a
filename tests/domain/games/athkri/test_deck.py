"""How often a fresh deck gives Jokers, criticals and fumbles."""

from itertools import combinations

from rollbook.domain.chance.draw import Deal
from rollbook.domain.chance.faces import Address
from rollbook.domain.chance.generated import FIRST_MIX, GeneratedDraw, Stream
from rollbook.domain.games.athkri.events import Hand
from rollbook.domain.games.athkri.rules import checks
from rollbook.domain.games.athkri.state import BLANK
from rollbook.domain.table.state import THE_GM


def test_a_fresh_deck_has_the_exact_numbers_of_jokers_criticals_and_fumbles():
    hands = list(combinations(BLANK.deck.cards, 3))
    plain = [Hand(cards, BLANK.deck, 10) for cards in hands if "joker" not in cards]
    counts = (
        len(hands),
        len(hands) - len(plain),
        sum(map(checks.is_critical, plain)),
        sum(map(checks.is_fumble, plain)),
    )
    assert counts == (11480, 1600, 220, 100)


def test_generated_cards_fit_those_odds():

    def hand(counter):
        deal = Deal(GeneratedDraw(0, THE_GM, Stream.at(bytes(32), FIRST_MIX, Address("table", 0, counter))), BLANK.deck)
        return Hand(tuple(deal.card("") for _ in range(3)), BLANK.deck, 10)

    plain = [each for each in map(hand, range(22960)) if "joker" not in each.cards]
    seen = (22960 - len(plain), sum(map(checks.is_critical, plain)), sum(map(checks.is_fumble, plain)))
    for count, expected in zip(seen, (3200, 440, 200), strict=True):
        assert abs(count - expected) < 3.5 * expected**0.5

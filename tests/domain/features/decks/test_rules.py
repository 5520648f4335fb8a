import pytest

from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.decks.piles import CardsDiscarded, CardsGiven, CardsKept, DeckMade, DeckShuffled
from rollbook.domain.features.decks.rules import DiscardCards, DrawCards, GiveCards, MakeDeck, ShuffleDeck
from rollbook.domain.table.commands import Remove
from rollbook.domain.table.events import CharacterRemoved
from support.rules import ANA, BO, OGRE, given

CARDS = ("sun", "moon", "star", "tower", "wheel")


def holding(who):
    """The sun and the moon are in one hand, the wheel is discarded, and the star and the tower are left."""
    return given(DeckMade("omens", CARDS, discarded=("wheel",)), CardsKept(who, "omens", ("sun", "moon")))


def test_a_deck_is_put_on_record_card_by_card():
    assert given().when(MakeDeck("omens", CARDS)) == [DeckMade("omens", CARDS)]


def test_a_draw_records_the_cards_that_it_was_picked_from():
    assert holding(ANA).when(DrawCards("omens", (BO,)), "tower") == [
        CardsPicked(BO, side=0, source="entered", deck="omens", cards=("tower",), left=f"{0b01100:x}")
    ]


def test_a_draw_that_runs_out_goes_on_with_the_discards():
    shuffled, picked = holding(ANA).when(DrawCards("omens", (BO,), 3), "star tower wheel")
    assert (shuffled, picked.cards) == (DeckShuffled("omens", "empty"), ("star", "tower", "wheel"))


def test_cards_pass_from_hand_to_hand_and_to_the_discards():
    table = holding(ANA)
    assert table.when(GiveCards(ANA, BO, ("moon",))) == [CardsGiven(ANA, "omens", ("moon",), BO)]
    assert table.when(DiscardCards(ANA)) == [CardsDiscarded(ANA, "omens", ("sun",))]
    assert table.when(DiscardCards(BO, ("moon",))) == [CardsDiscarded(BO, "omens", ("moon",))]


def test_a_shuffle_takes_back_the_hands_only_if_it_is_told_to():
    table = holding(ANA)
    assert table.when(ShuffleDeck("omens")) == [DeckShuffled("omens", "asked")]
    table.refuses(DrawCards("omens", count=4), saying="only 3 cards outside hands")
    assert table.when(ShuffleDeck("omens", hands=True)) == [DeckShuffled("omens", "all")]
    assert table.when(DrawCards("omens"), "sun")[0].cards == ("sun",)


def test_a_removed_monsters_hand_is_discarded():
    discarded = CardsDiscarded(OGRE, "omens", ("sun", "moon"))
    assert holding(OGRE).when(Remove((OGRE,))) == [CharacterRemoved(OGRE), discarded]


def test_an_absent_player_keeps_their_hand():
    assert holding(ANA).when(Remove((ANA,))) == [CharacterRemoved(ANA)]


@pytest.mark.parametrize(
    ("command", "faces", "saying"),
    [
        (MakeDeck("none", ()), "", "from 1 to 1,000 cards"),
        (MakeDeck("twice", ("Sun", "sun")), "", "are the same card"),
        (DrawCards("omens", (BO,)), "sun", "in Ana's hand"),
        (DrawCards("omens", (BO,)), "wheel", "among the discards"),
        (DrawCards("omens", (BO,), 0), "", "at least 1"),
        (DrawCards("omens", (ANA, BO), 2), "", "only 3 cards outside hands, not 4"),
        (DrawCards("nowhere"), "", "no deck called nowhere"),
        (DiscardCards(ANA, ("star",)), "", "only sun, moon"),
        (DiscardCards(ANA, ("sun", "sun")), "", "no other sun"),
        (DiscardCards(BO), "", "holds no cards"),
        (GiveCards(ANA, ANA), "", "someone else"),
    ],
)
def test_what_makes_no_sense_is_refused(command, faces, saying):
    holding(ANA).refuses(command, faces, saying=saying)

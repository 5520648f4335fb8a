import pytest

from rollbook.domain.features.decks.piles import CardsDiscarded, DeckMade, DeckShuffled
from rollbook.domain.features.turns.rules import EndTurns, Entrant, PassTurn, SetTurns, TurnPassed, TurnsEnded, TurnsSet
from rollbook.domain.table.commands import Scene
from rollbook.domain.table.events import CharacterRemoved, RuleSet, SceneOpened, StatSet, WentDown
from support.rules import ANA, BO, OGRE, given

ORDER = TurnsSet((ANA, OGRE, BO), (Entrant(ANA, 3), Entrant(OGRE, 2), Entrant(BO, 1)))
DECK = DeckMade("action", ("2c", "Kh", "Ks", "joker"))


def on_anas_turn(*events):
    return given(ORDER, TurnPassed(ANA, 1), *events)


def test_highest_goes_first_and_ties_keep_the_order_named():
    entrants = Entrant(BO, 5), Entrant(ANA, 5), Entrant(OGRE, 9)
    assert given().when(SetTurns(entrants)) == [TurnsSet((OGRE, BO, ANA), entrants), TurnPassed(OGRE, 1)]


def test_whoever_has_no_total_rolls_by_the_house_rule():
    table = given(RuleSet("initiative", "d20+@dex"), StatSet(ANA, "dex", 2))
    assert table.when(SetTurns((Entrant(BO, 10), Entrant(ANA))), "9")[-2:] == [
        TurnsSet((ANA, BO), (Entrant(BO, 10), Entrant(ANA, 11)), "d20+@dex"),
        TurnPassed(ANA, 1),
    ]


def test_a_latecomer_goes_after_those_they_tie_with_and_the_turn_stays():
    table = given(TurnsSet((ANA, BO), (Entrant(ANA, 3), Entrant(BO, 1))), TurnPassed(BO, 1))
    late = (Entrant(OGRE, 3),)
    assert table.when(SetTurns(late, join=True)) == [TurnsSet((ANA, OGRE, BO), late, joined=True)]


def test_a_new_round_begins_after_the_last_turn():
    table = on_anas_turn()
    passed = [table.when(PassTurn()) for _ in range(3)]
    assert passed == [[TurnPassed(OGRE, 1)], [TurnPassed(BO, 1)], [TurnPassed(ANA, 2)]]


@pytest.mark.parametrize("gone", [CharacterRemoved(OGRE), WentDown(OGRE)])
def test_next_skips_the_removed_and_the_gms_fallen(gone):
    assert on_anas_turn(gone).when(PassTurn()) == [TurnPassed(BO, 1)]


def test_a_player_who_is_down_keeps_their_turn():
    assert on_anas_turn(WentDown(OGRE), WentDown(BO)).when(PassTurn()) == [TurnPassed(BO, 1)]


def test_the_order_ends_when_it_is_told_to_or_with_the_scene():
    assert on_anas_turn().when(EndTurns()) == [TurnsEnded()]
    assert on_anas_turn().when(Scene("Later")) == [SceneOpened("Later"), TurnsEnded()]


def test_cards_are_gathered_at_the_end_and_a_joker_brings_a_shuffle():
    table = given(DECK)
    assert table.when(SetTurns((Entrant(ANA), Entrant(BO)), by="cards"), "Ks / joker")[-1] == TurnPassed(BO, 1)
    assert table.when(EndTurns()) == [
        TurnsEnded(),
        CardsDiscarded(ANA, "action", ("Ks",), for_turns=True),
        CardsDiscarded(BO, "action", ("joker",), for_turns=True),
        DeckShuffled("action", "joker"),
    ]


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (PassTurn(), "No order of turns"),
        (EndTurns(), "No order of turns"),
        (SetTurns((Entrant(ANA, 3),), join=True), "No order of turns"),
        (SetTurns((Entrant(ANA),)), "Say what to roll"),
        (SetTurns((Entrant(ANA, 3), Entrant(ANA, 4))), "twice"),
        (SetTurns((Entrant(ANA, 3), Entrant(BO)), by="cards"), "cannot be compared"),
        (SetTurns((Entrant(ANA),), by="d6", deck="action"), "Only cards come from a deck"),
    ],
)
def test_what_makes_no_sense_is_refused(command, saying):
    given(DECK).refuses(command, saying=saying)

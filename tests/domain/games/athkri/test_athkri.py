import pytest


@pytest.fixture(autouse=True)
def seated(table):
    table.given("new --system athkri --seed athkri", "add Ana Bo luck=2 stealth=7", "add Ogre --npc")


def add_face_cards(table, count):
    for _ in range(count):
        table.given("check Ana = joker 2 3", "joker Ana face")


@pytest.mark.parametrize(
    ("cards", "saying"),
    [
        ("7h 7h 2", "only one 7h"),
        ("J 2 3", "holds no J"),
        ("joker joker joker", "only 2 joker"),
        ("11 2 3", "11 is not a card"),
        ("sum 9", "Type each face"),
        ("10 10 10 10 10", "Too many faces"),
    ],
)
def test_entered_cards_must_be_possible(table, cards, saying):
    table.refuses(f"check Ana = {cards}", saying)


def test_cards_may_be_typed_in_many_ways(table):
    assert table.when("check Ana =1,10♠,COMODÍN", "faces") == ["A", "10", "joker"]


def test_suits_do_not_matter_on_face_cards(table):
    add_face_cards(table, 4)
    assert table.when("check Bo = Jh Jh 2", "kept") == 11


def test_there_is_no_opposed_check(table):
    table.refuses("check Ana vs Bo", "use their total")


def test_a_critical_is_no_automatic_success(table):
    assert table.when("check Ana vs 30 = 10 10 10 10", "critical", "total", "outcome") == (True, 20, "failure")


def test_a_middle_card_is_a_critical_again_from_the_sixth_face_card(table):
    add_face_cards(table, 5)
    assert table.when("odds check Bo", "critical") == "0"
    add_face_cards(table, 1)
    assert table.when("check Bo = K K 2 5", "critical", "total") == (True, 18)


def test_a_kept_one_is_judged_by_the_next_card_up(table):
    assert table.when("check Ana keep=low = 1 1 9", "fumble") is True
    assert table.when("check Ana keep=low = 1 6 9", "fumble", "total") == (False, 1)


def test_the_gms_character_fails_on_a_joker_and_keeps_nothing(table):
    assert table.when("check Ogre vs 2 = joker 9 9", "outcome", "total") == ("failure", None)
    assert table.when("state", "deck.size") == 42


@pytest.mark.parametrize("closer", ["damage Ogre 1", "damage Ogre 1d6", "scene Elsewhere", "check Ogre = 2 3 4"])
def test_a_check_closes_at_the_next_check_damage_or_scene(table, closer):
    table.given("check Ana = 2 5 9", closer)
    table.refuses("chip Ana", "takes no chip" if closer.startswith("check") else "No check is open")


@pytest.mark.parametrize("between", ["note hm", "roll d6", "heal Ogre 1", "check Ogre --secret"])
def test_other_entries_leave_a_check_open(table, between):
    table.given("check Ana = 2 5 9", between)
    assert table.when("chip Ana", "kept") == 9


def test_a_check_is_judged_by_the_deck_it_was_drawn_from(table):
    table.given("check Bo = joker 2 3", "check Ana = 2 5 10", "joker Bo face")
    table.refuses("chip Ana = J", "no J")
    assert table.when("chip Ana = 4", "critical", "total") == (True, 14)


def test_an_extra_card_once_drawn_is_used_again(table):
    table.given("check Ana = 2 10 10 6")
    assert table.when("chip Bo", "critical", "total") == (False, 2)
    assert table.when("chip Ana", "critical", "total") == (True, 16)


def test_a_chips_extra_card_comes_from_where_the_hand_did(table):
    table.given("check Ana = 2 5 10")
    table.refuses("chip Ana", "extra card")
    table.refuses("chip Ana = auto", "extra card")
    while "10" not in (faces := table.when("check Ana", "faces")) or "joker" in faces or len(faces) > 3:
        pass
    table.refuses("chip Ana = 7", "generated")
    assert table.when("chip Ana", "critical", "source", "faces.#") == (True, "generated", 4)


def test_keep_uses_up_its_direction(table):
    table.given("check Ana keep=high = 2 5 9")
    table.refuses("chip Ana", "does not stack")
    assert table.when("chip Bo low", "kept") == 5


def test_a_chips_direction_is_a_safeguard(table):
    table.given("check Ana = 2 5 9")
    table.refuses("chip Bo high", "low card")


def test_a_joker_spent_against_a_holder_goes_to_the_deck(table):
    table.given("check Ana = joker 2 3", "check Bo = joker 2 3", "check Bo vs 2 = 5 6 7", "joker Ana fail")
    assert table.when("state", "deck.size", "characters.Ana.joker", "characters.Bo.joker") == (41, False, True)


def test_a_spent_joker_is_traced_to_its_entry(table):
    add_face_cards(table, 1)
    table.refuses("joker Ana face", "spent at entry 5")


def test_with_all_face_cards_in_a_joker_buys_a_chip_within_luck(table):
    add_face_cards(table, 12)
    assert table.when("state", "deck.faces") == ["J", "Q", "K"] * 4
    table.given("check Ana = joker 2 3")
    table.refuses("joker Ana face", "luck")
    table.given("grant Ana -1", "joker Ana face")
    assert table.sheet("Ana", "chips", "joker") == (2, False)


def test_with_chips_off_nobody_has_or_plays_one(table):
    table.given("rule chips=off", "check Ana = 2 5 9")
    table.refuses("chip Ana", "chips=on")
    assert table.sheet("Ana", "chips") == 0


def test_chips_follow_luck_down_but_not_up(table):
    table.given("set Ana suerte=1", "set Bo luck=5")
    assert (table.sheet("Ana", "chips"), table.sheet("Bo", "chips")) == (1, 2)


def test_the_absent_keep_their_joker(table):
    table.given("check Ana = joker 2 3", "remove Ana", "return Ana")
    assert table.sheet("Ana", "joker") is True


def test_the_end_gathers_jokers_face_cards_and_the_gms_chips(table):
    add_face_cards(table, 1)
    table.given("check Bo = joker 2 3", "grant gm 2", "end")
    assert table.when("state", "deck.size", "gm.chips", "characters.Bo.joker") == (42, 0, False)


@pytest.mark.parametrize("dice", ["2d6+1", "1 + 2D6", "d6+d6 + + 2 + -1", "2d6[fire]+1"])
def test_damage_takes_the_flat_bonus_and_four_once(table, dice):
    assert table.when(f"damage Ogre {dice} = 6 7", "damage") == 10


def test_face_cards_count_in_full_for_damage_and_draw_nothing(table):
    add_face_cards(table, 1)
    assert table.when("damage Ogre 1d6 = J", "damage") == 7


@pytest.mark.parametrize(
    ("dice", "saying"),
    [("1d8", "not 1d8"), ("2d6!", "not 2d6!"), ("2d6*2", "not 2d6*2"), ("99d6", "1 to 30 d6"), ("-3", "negative")],
)
def test_other_damage_is_refused(table, dice, saying):
    table.refuses(f"damage Ogre {dice}", saying)


def test_healing_stops_at_nothing(table):
    table.given("damage Ogre 3", "heal Ogre 9")
    assert table.sheet("Ogre", "damage") == 0

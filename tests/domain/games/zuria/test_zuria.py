import pytest

LEVEL = "= 0000 / 0000"


@pytest.fixture(autouse=True)
def seated(table):
    table.given(
        "new --system zuria --seed zuria",
        "add Malen agility=1 skill=2 strength=1 traits=stubborn,maths",
        "add Andoni",
        "add Wolf agility=1 --npc",
    )


def test_attributes_are_zero_unless_set_and_basque_names_are_stored_in_english(table):
    table.given("set Andoni indarra=2 euskara=3")
    stats = table.sheet("Andoni", "stats")
    assert (stats["strength"], stats["charisma"], stats["euskara"], len(stats)) == (2, 0, 3, 8)


@pytest.mark.parametrize(("pips", "faces"), [("1234", [-1, -1, 0, 0]), ("5 6 1 4", [1, 1, -1, 0])])
def test_a_d6_stands_in_for_a_fate_die(table, pips, faces):
    assert table.when(f"check Andoni = {pips}", "faces") == faces


@pytest.mark.parametrize(
    ("faces", "saying"),
    [
        ("-1 0 1 1", "-1 does not fit"),
        ("+++", "A face is missing"),
        ("+++++", "Too many faces"),
        ("7111", "7111 does not fit"),
        ("sum 5", "never 5"),
    ],
)
def test_faces_that_are_not_four_fate_dice_are_refused(table, faces, saying):
    table.refuses(f"check Andoni = {faces}", saying)


@pytest.mark.parametrize("target", ["2", "good", "ONA"])
def test_a_fixed_roll_succeeds_on_reaching_a_number_or_a_ladder_word(table, target):
    assert table.when(f"check Malen skill vs {target} = 0000", "outcome", "margin") == ("success", 0)


def test_a_name_that_is_also_a_ladder_word_must_be_told_apart(table):
    table.given("add Ona")
    table.refuses("check Malen vs Ona", "vs 2")
    assert table.when(f"check Malen vs Ona +0 {LEVEL}", "against.total") == 0


def test_a_ranged_attack_adds_agility_alone(table):
    assert table.when(f"attack Malen ranged vs Wolf {LEVEL}", "total") == 1


@pytest.mark.parametrize("kind", ["", "ranged"])
def test_an_unaware_defender_does_not_roll_against_skill(table, kind):
    assert table.when(f"attack Malen {kind} vs Wolf unaware=1 = 0000", "total", "against", "damage") == (2, None, 2)


def test_named_attributes_replace_an_attacks_usual_ones(table):
    assert table.when(f"attack Malen strength vs Wolf skill {LEVEL}", "total", "against.total") == (1, 0)


def test_nobody_fights_themselves(table):
    table.refuses("attack Malen vs Malen unaware=0", "both sides")


@pytest.mark.parametrize(("bonus", "word"), [("+5 +5", "legendary"), ("+4", "terrific"), ("-5", "wretched")])
def test_the_ladder_is_clamped_at_its_ends(table, bonus, word):
    assert table.when(f"check Andoni {bonus} = 0000", "ladder") == word


def test_there_are_no_criticals_or_fumbles(table):
    assert table.when("check Andoni = ++++", "critical") is table.when("check Andoni = ----", "fumble") is False


def test_a_plain_modifier_beyond_five_warns_but_stands(table):
    assert table.when("check Andoni -6:storm = 0000", "total", "warnings.#") == (-6, 1)
    assert table.when("check Andoni +5 = 0000", "warnings") == []


def test_help_is_two_or_three_and_costs_a_point(table):
    table.refuses("check Malen help=1", "help is 2")
    assert table.when("check Malen help=3:maths = 0000", "total") == 3
    assert table.sheet("Malen", "help") == 0


def test_help_is_once_a_roll(table):
    table.given("grant Malen 2", "equip Malen armour torso")
    table.refuses("check Malen help=2 help=2", "twice")
    table.refuses("attack Wolf vs Malen help=2 guard", "one help point")


def test_help_is_once_a_round_with_the_initiative_roll_apart(table):
    table.given("grant Malen 3", "initiative Malen help=2 Wolf = 0000 / 0000", "check Malen help=2")
    table.refuses("check Malen help=2", "this round")
    table.given("initiative --end", "check Malen help=2")
    assert table.sheet("Malen", "help") == 1


def test_the_gms_characters_have_no_help_points(table):
    for line in ("check Wolf help=2", "check Wolf hinder=1", "grant Wolf 1"):
        table.refuses(line, "no help points")


def test_hindrance_is_one_or_two_and_pays_a_point(table):
    table.refuses("check Andoni hinder=3", "hinder is 1")
    assert table.when("check Andoni hinder=1:tall = 0000", "total") == -1
    assert table.sheet("Andoni", "help") == 2


@pytest.mark.parametrize(("answers", "total", "points"), [("0/5", -5, 1), ("2/3", 1, 1), ("1/1", 1, 2)])
def test_language_adds_right_less_wrong_and_all_right_earns_a_point(table, answers, total, points):
    assert (table.when(f"check Andoni language={answers} = 0000", "total"), table.sheet("Andoni", "help")) == (
        total,
        points,
    )


def test_a_point_earned_on_a_roll_cannot_pay_for_it(table):
    table.given("grant Andoni -1")
    table.refuses("check Andoni language=5/5 help=2", "no help point")


def test_language_between_rolls_waits_for_ones_own_next_open_roll(table):
    table.given("language Andoni 4/5", "roll Andoni d6")
    assert table.when("check Andoni = 0000 --secret", "total") == 0
    assert table.when(f"attack Wolf vs Andoni {LEVEL}", "against.total") == 0
    table.given("heal Andoni 9")
    assert table.when("check Andoni = 0000", "total") == 3
    assert table.when("check Andoni = 0000", "total") == 0


@pytest.mark.parametrize(("points", "worst", "summed"), [(3, 0, 0), (6, -1, -1), (7, -2, -3), (8, -4, -7)])
def test_only_the_worst_wound_counts_unless_the_house_sums_them(table, points, worst, summed):
    table.given(f"damage Andoni {points}")
    assert table.when("check Andoni = 0000", "total") == worst
    table.given("rule penalties=sum")
    assert table.sheet("Andoni", "penalty") == summed


def test_the_dying_cannot_roll_and_are_attacked_unaware(table):
    table.given("damage Andoni 9")
    table.refuses("attack Wolf vs Andoni", "unaware=N")
    table.given("attack Wolf weapon=knife vs Andoni unaware=0 = 0000")
    assert table.sheet("Andoni", "condition") == "fallen"


def test_initiative_rerolls_settle_the_highest_group_first(table):
    table.given("add A B C D")
    first, again = "sum 0 / sum 2 / sum 0 / sum 2", "sum 1 / sum 1 / sum -4 / sum -3 / sum 4 / sum 3"
    assert table.when(f"initiative A B C D = {first} / {again}", "order") == ["D", "B", "A", "C"]


def test_an_initiative_tie_needs_its_rerolls(table):
    table.refuses(f"initiative Malen Wolf {LEVEL}", "Malen's re-roll for the tie")


def test_the_gms_own_turn_passes_like_any_other(table):
    table.given("initiative gm Malen = ++++ / 0000", "next")
    assert table.when("state", "turn") == "Malen"


def test_next_skips_whoever_cannot_roll_and_starts_a_new_round(table):
    table.given("initiative = ++++ / 0000 / ----", "damage Andoni 9", "next")
    assert table.when("state", "turn", "round") == ("Wolf", 1)
    table.given("next")
    assert table.when("state", "turn", "round") == ("Malen", 2)


@pytest.mark.parametrize("ending", ["initiative --end", "scene After"])
def test_the_order_ends_when_told_or_with_the_scene(table, ending):
    table.given("initiative", ending)
    assert table.when("state", "order", "turn", "round") == ([], None, None)


def test_with_no_sides_everyone_who_can_roll_does(table):
    table.given("damage Andoni 9")
    assert sorted(table.when("initiative", "order")) == ["Malen", "Wolf"]


def test_a_latecomer_goes_after_those_they_tie_with_and_takes_no_turn_away(table):
    table.given("initiative Malen Andoni = 0000 / 0000", "next")
    assert table.when("initiative --join Wolf = 0000", "order") == ["Malen", "Wolf", "Andoni"]
    assert table.when("state", "turn") == "Andoni"


def test_damage_is_less_resistance_and_armour_unless_direct(table):
    table.given("set Andoni resistance=1", "equip Andoni armour full 2")
    assert [table.when(f"damage Andoni {blow}", "damage") for blow in ("4", "1", "2 direct")] == [1, 0, 2]


def test_a_hit_marks_margin_strength_and_weapon_and_a_tie_has_no_margin(table):
    assert table.when("attack Malen weapon=knife vs Wolf = --00 / 0000", "margin", "damage") == (0, 3)


def test_a_winning_defender_deals_damage_only_in_melee_with_counterblow_on(table):
    assert table.when(f"attack Andoni vs Malen {LEVEL}", "counterblow") == 0
    table.given("rule counterblow=on")
    assert table.when(f"attack Andoni ranged vs Malen {LEVEL}", "counterblow") == 0
    assert table.when(f"attack Andoni vs Malen {LEVEL}", "damage", "counterblow") == (0, 4)
    assert table.sheet("Andoni", "marks") == [3, 1, 0, 0, 0]


def test_a_sheet_may_have_its_own_track(table):
    table.given("add Giant marks=4/0/0/0/0 track=5/1/0/0/1 --npc", "damage Giant 2")
    assert table.sheet("Giant", "marks", "damage") == ([5, 1, 0, 0, 0], 6)
    table.refuses("set Giant marks=6/0/0/0/0", "would not fit")


def test_one_blow_stops_at_dying_but_is_reported_whole(table):
    assert table.when("damage Andoni 40", "damage") == 40
    assert table.sheet("Andoni", "condition", "damage") == ("dying", 9)


def test_the_comb_clears_the_track_and_leaves_them_resting(table):
    table.given("damage Andoni 9", "damage Andoni 1")
    table.refuses("heal Andoni 1", "revive")
    table.given("revive Andoni")
    assert table.sheet("Andoni", "condition", "marks") == ("resting", [0] * 5)
    table.given("wake Andoni")
    assert table.sheet("Andoni", "condition") == "unhurt"


def test_state_draws_the_boxes(table):
    table.given("damage Andoni 4")
    assert "wounds         [x][ ][ ]" in table.text("state Andoni")


KNOWN = {
    "fist": ("small soft blunt", 0),
    "knife": ("medium very-hard sharp", 2),
    "branch": ("medium hard blunt", 1),
    "thrown-stone": ("small very-hard thrown", 2),
    "stone": ("small very-hard blunt", 1),
    "spray-bomb": ("small soft explosive", 3),
}


@pytest.mark.parametrize("weapon", KNOWN)
def test_the_inferred_weapon_table_fits_the_six_known_weapons(table, weapon):
    words, damage = KNOWN[weapon]
    table.given(f"equip Andoni weapon thing {words}")
    assert table.sheet("Andoni", "weapons.thing") == damage
    assert table.when(f"attack Andoni weapon={weapon} vs Wolf unaware=0 = 0000", "damage") == damage


def test_the_last_weapon_equipped_is_used_with_its_modifier(table):
    table.given("equip Andoni weapon axe 3 -1", "equip Andoni weapon club 1")
    assert table.when("attack Andoni vs Wolf unaware=0 = 0000", "total", "damage") == (0, 1)
    table.given("equip Andoni weapon axe")
    assert table.when("attack Andoni vs Wolf unaware=0 = +000", "total", "damage") == (0, 3)


def test_large_weapons_and_firearms_need_a_number(table):
    table.refuses("equip Andoni weapon log large hard blunt", "needs a number")
    table.refuses("equip Andoni weapon rifle firearm", "needs a number")


def test_a_firearm_is_ranged_and_warns_on_a_player_as_an_explosive_does(table):
    assert "captured" in table.when("equip Malen weapon rifle 4 firearm", "warnings.0")
    assert table.when(f"attack Malen vs Wolf {LEVEL}", "total") == 1
    assert "make their own" in table.when("equip Malen weapon spray-bomb", "warnings.0")
    assert table.when("equip Wolf weapon rifle 4 firearm", "warnings") == []


def test_the_best_piece_of_armour_counts(table):
    table.given("equip Andoni armour full 3", "equip Andoni armour torso")
    assert table.when("damage Andoni 4", "damage") == 1
    table.given("equip Andoni armour none")
    assert table.when("damage Andoni 1", "damage") == 1


def test_guard_needs_armour_and_is_spent_only_if_damage_would_get_through(table):
    table.refuses("damage Andoni 3 guard", "needs armour")
    table.given("equip Andoni armour torso", "damage Andoni 1 guard")
    assert table.when("attack Wolf weapon=4 vs Andoni guard = 0000 / +000", "damage") == 1
    assert table.sheet("Andoni", "help") == 0


def test_guard_counts_as_that_turns_point(table):
    table.given("grant Andoni 1", "equip Andoni armour partial", "initiative", "damage Andoni 3 guard")
    table.refuses("check Andoni help=2", "this round")


def test_a_covered_blow_meets_the_partial_piece_and_does_nothing(table):
    table.refuses("damage Andoni 3 covered", "partial")
    table.given("equip Andoni armour partial")
    assert table.when(f"attack Malen vs Andoni covered {LEVEL}", "outcome", "damage") == ("success", 0)


def test_a_ruling_on_an_attack_reaches_the_wounds(table):
    table.given(f"attack Malen weapon=knife vs Wolf {LEVEL}", "attack Andoni weapon=knife vs Malen = ---- / 0000")
    assert (table.sheet("Wolf", "damage"), table.sheet("Malen", "damage")) == (5, 0)
    table.given("ruling 5 failure", "ruling 6 success")
    assert (table.sheet("Wolf", "damage"), table.sheet("Malen", "damage")) == (0, 2)

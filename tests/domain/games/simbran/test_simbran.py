from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def seated(table):
    table.given("new --system simbran --seed simbran", "add Bruno climb=35:DE lore=20:IL sing=10 swim=talent")


@pytest.mark.parametrize(
    ("tag", "kind"),
    [(tag, "physical-owned") for tag in (":PO", ":de", ":RE", ":physical")]
    + [(tag, "mental-owned") for tag in (":IZ", ":IS", ":IL", ":mental")]
    + [("", "owned")],
)
def test_the_characteristic_gives_a_fumble_its_kind(table, tag, kind):
    table.given(f"set Bruno ride=5{tag}")
    assert table.when("check Bruno ride = 1", "fumble_kind") == kind


def test_a_new_value_keeps_the_characteristic(table):
    table.given("set Bruno climb=40")
    assert table.when("check Bruno climb = 1", "fumble_kind") == "physical-owned"


def test_a_check_names_one_ability(table):
    table.refuses("check Bruno", "one ability")
    table.refuses("check Bruno climb lore", "one ability")


def test_an_ability_off_the_sheet_needs_the_word_unowned_and_is_worth_nothing(table):
    table.refuses("check Bruno clibm", "Did you mean climb?")
    table.refuses("check Bruno climb unowned", "owns climb")
    assert table.when("check Bruno ride unowned = 50", "total", "warnings") == (50, [])
    assert "climb" in table.when("check Bruno clmb unowned = 50", "warnings.0")


def test_an_owned_talent_succeeds_with_no_roll_and_no_total(table):
    assert table.when("check Bruno swim vs 999", "outcome", "total", "source") == ("success", None, None)
    assert (table.sheet("Bruno", "stats.swim"), table.when("verify", "rolls.generated")) == ("talent", 0)


def test_an_open_roll_goes_on_as_long_as_it_happens_and_never_downward(table):
    assert table.when("check Bruno sing = 96 100 99 2", "total", "open", "fumble") == (307, True, False)
    table.refuses("check Bruno sing = 2 50", "Too many")


@pytest.mark.parametrize(("words", "last"), [("climb", 5), ("ride unowned", 20)])
def test_a_fumble_is_a_low_first_die_and_fails_whatever_the_total(table, words, last):
    assert table.when(f"check Bruno {words} +500 vs 1 = {last}", "fumble", "outcome") == (True, "failure")
    assert table.when(f"check Bruno {words} = {last + 1}", "fumble") is False


@pytest.mark.parametrize(("ability", "kind"), [("ride:DE", "physical-unowned"), ("ride", "unowned")])
def test_an_unowned_fumble_has_its_own_kinds(table, ability, kind):
    assert table.when(f"check Bruno {ability} unowned = 7", "fumble_kind") == kind


def test_unowned_fails_under_96_but_keeps_its_total_and_reads_no_table(table):
    table.given("table general 1:done:yes")
    assert table.when("check Bruno ride unowned +9 = 95", "outcome", "total", "result") == ("failure", 104, None)
    assert table.when("check Bruno ride unowned = 96 1", "outcome", "result") == ("success", "done")


def test_no_improvement_is_earned_unless_the_house_says_so(table):
    assert table.when("check Bruno climb = 99 90", "improvement") is False


@pytest.mark.parametrize(
    ("check", "earns"),
    [("climb -50 = 6", True), ("climb = 5", False), ("ride unowned = 95", False), ("climb --secret = 90", False)],
)
def test_improvement_is_earned_before_modifiers_unless_failed_outright_or_secret(table, check, earns):
    table.given("rule improve-at=30")
    assert table.when(f"check Bruno {check}", "improvement") is earns


def test_a_hidden_modifier_counts_and_players_see_only_dice_and_outcome(table):
    assert table.when("check Bruno climb hidden=-20 vs 80 = 55", "total", "outcome") == (70, "failure")
    seen = table.when("explain 3 --players", "faces", "outcome", "total", "margin")
    assert seen == ([55], "failure", None, None)


def test_a_target_comes_before_any_table(table):
    table.given("table climb 1:falls:no")
    assert table.when("check Bruno climb vs 50 = 15", "outcome", "result") == ("success", None)


def test_with_no_target_or_table_the_total_waits_for_a_ruling(table):
    assert table.when("check Bruno climb = 50", "outcome") is None
    assert table.when("ruling 3 failure", "outcome", "total") == ("failure", 85)


def test_there_is_no_opposed_check(table):
    table.refuses("check Bruno climb vs Bruno", "use their total")


def test_the_gm_rolls_with_no_sheet(table):
    assert table.when("check gm +70 = 20 --secret", "total") == 90


def test_blessed_moves_the_open_range_for_every_die(table):
    table.given("set Bruno opens=90:blessed")
    assert table.when("check Bruno sing = 90 91 1", "total") == 192
    table.refuses("check Bruno ride unowned = 95 10", "Too many")


def test_lucky_moves_the_unowned_fumble_range_by_as_much(table):
    table.given("set Bruno fumbles=3:lucky")
    assert [table.when(f"check Bruno ride unowned = {die}", "fumble") for die in (18, 19)] == [True, False]


def test_improving_can_put_an_ability_on_the_sheet(table):
    table.given("rule improve-at=100", "check Bruno ride:DE unowned = 97 10")
    assert table.when("improve Bruno ride 1d6+1 = 4", "warnings") == []
    assert table.when("check Bruno ride = 2", "total", "fumble_kind") == (7, "physical-owned")


def test_a_talent_cannot_be_improved(table):
    table.refuses("improve Bruno swim 1d4", "cannot be improved")


def test_earned_rolls_lapse_at_the_end(table):
    table.given("rule improve-at=1", "check Bruno climb = 50")
    assert table.sheet("Bruno", "improvements") == {"climb": 1}
    table.given("end")
    assert table.sheet("Bruno", "improvements") == {}


@pytest.mark.parametrize(("modifier", "result"), [(-99, "low"), (0, "low"), (1, "middle"), (500, "high")])
def test_a_total_reads_the_last_row_it_reaches_or_else_the_first(table, modifier, result):
    table.given("table general 100:high 1:low 50:middle")
    assert table.when(f"check Bruno sing {modifier:+} = 39", "result", "outcome") == (result, None)


def test_a_fumble_table_is_read_with_the_first_die(table):
    table.given('table physical-owned 1:slips "4:drops the rope:yes"')
    assert table.when("check Bruno climb = 4", "result", "outcome") == ("drops the rope", "failure")


def test_a_loaded_table_is_in_the_log_so_replay_needs_no_file(table):
    Path("t.csv").write_text("from,result,success\n1,no luck,no\n50,done,yes\n")
    table.given("table general t.csv", "check Bruno climb = 50")
    Path("t.csv").unlink()
    assert table.when("replay", "ok") is True
    assert table.when("explain 4", "result", "outcome") == ("done", "success")


def test_a_table_that_nothing_would_read_warns(table):
    assert "general" in table.when("table genral 1:x", "warnings.0")


def test_a_modifier_that_is_only_labelled_hidden_is_refused(table):
    table.refuses("check Bruno climb -20:hidden", "hidden=-20")

import pytest


@pytest.fixture
def zuria(table):
    table.given("new --system zuria --seed x", "add Malen Andoni", "add Wolf --npc")
    return table


@pytest.fixture
def athkri(table):
    table.given("new --system athkri --seed x", "add Ana Bo luck=2")
    return table


@pytest.fixture(autouse=True)
def still_passes_its_audit(table):
    yield
    assert table.when("verify", "findings") == table.when("verify --players", "findings") == []


def test_undo_goes_back_one_game_entry_at_a_time_and_redo_comes_forward(zuria):
    zuria.given("damage Malen 1", "cut Malen word", "damage Malen 2", "undo", "undo")
    assert zuria.sheet("Malen", "damage") == 0
    zuria.given("redo", "dispute 4")
    assert zuria.sheet("Malen", "damage") == 1
    zuria.given("redo")
    assert zuria.sheet("Malen", "damage") == 3
    zuria.refuses("redo", "nothing to redo")


def test_redo_reverses_a_whole_undo_with_its_faces_until_play_goes_on(zuria):
    faces = zuria.when("check Malen", "faces")
    zuria.given("damage Malen 2", "undo --to 3", "redo")
    assert (zuria.when("explain 4", "faces", "in_force"), zuria.sheet("Malen", "damage")) == ((faces, True), 2)
    zuria.given("undo", "note on we go")
    zuria.refuses("redo", "nothing to redo")


@pytest.mark.parametrize(("line", "saying"), [("undo 0", "no entry 0"), ("amend 5 note x", "undone at entry 6")])
def test_a_line_that_corrects_no_entry_in_force_is_refused(zuria, line, saying):
    zuria.given("cut Malen word", "note x", "undo")
    zuria.refuses(line, saying)


def test_reaching_back_lists_what_would_change_and_writes_nothing(zuria):
    zuria.given("damage Malen 4", "attack Malen vs Wolf = 0000 / 0000")
    zuria.refuses("undo 4", "entry 5: total -1 -> 0, outcome failure -> success")
    assert zuria.when("undo 4 --rejudge", "changes.0.entry") == 5


def test_changes_cascade(zuria):
    zuria.given("set Malen strength=4", "attack Malen vs Wolf = 0000 / 0000", "check Wolf vs 0 = 0000")
    changes = zuria.when("whatif 4 set Malen strength=1", "changes")
    assert [(each["entry"], each["now"]["damage"], each["now"]["outcome"]) for each in changes] == [
        (5, 1, "success"),
        (6, None, "success"),
    ]


def test_undoing_an_amendment_brings_back_the_later_results(zuria):
    zuria.given("damage Malen 4", "check Malen = 0000", "amend 4 damage Malen 1 --rejudge", "undo")
    assert zuria.when("explain 5", "total") == -1
    zuria.given("redo")
    assert zuria.when("explain 5", "total") == 0


def test_an_amendment_goes_with_its_entry(zuria):
    zuria.given("damage Malen 4", "amend 4 damage Malen 1", "undo 4")
    assert (zuria.when("explain 5", "in_force"), zuria.sheet("Malen", "damage")) == (False, 0)


def test_a_later_entry_that_becomes_impossible_is_named(zuria):
    zuria.given("damage Malen 1", "check Malen")
    zuria.refuses("amend 4 damage Malen 9 --rejudge", "entry 5 impossible")
    zuria.refuses("undo 2 --rejudge", "entry 4 impossible")
    assert zuria.when("whatif 4 damage Malen 9", "changes.1.now") is None


def test_new_faces_are_taken_only_for_an_entered_side(zuria):
    generated = zuria.when("check Malen vs Wolf = ++00 / auto", "against.faces")
    zuria.refuses("amend 4 check Malen vs Wolf = ++00 / ----", "Generated faces")
    assert zuria.when("amend 4 check Malen vs Wolf = +++0 / auto", "total", "against.faces") == (3, generated)
    assert zuria.when("amend 4 check Malen +1 vs Wolf", "total") == 4


def test_generated_faces_cannot_be_swapped_by_way_of_a_note(zuria):
    faces = zuria.when("roll 4d20", "faces")
    zuria.given("amend 4 note nothing")
    zuria.refuses("amend 4 roll 4d20 = 20 20 20 20", "Generated faces")
    assert zuria.when("amend 4 roll 4d20", "faces") == faces


@pytest.mark.parametrize("line", ["roll d8", "roll d8 = 3", "check Malen"])
def test_another_kind_of_dice_is_refused(zuria, line):
    zuria.given("roll d6 = 3")
    zuria.refuses(f"amend 4 {line}", "another kind")


def test_spare_faces_stay_on_record_and_missing_ones_are_never_drawn(zuria):
    faces = zuria.when("roll 2d20", "faces")
    assert zuria.when("amend 4 roll 1d20", "faces") == faces[:1]
    assert "1 face on record but unused" in zuria.text("explain 4")
    zuria.refuses("amend 4 roll 3d20", "not on record")


def test_a_change_of_roller_is_flagged_and_a_ruling_lapses(zuria):
    zuria.given("check Malen vs 9", "ruling 4 success")
    assert zuria.when("amend 4 check Andoni vs 9", "outcome", "warnings.#") == ("failure", 1)
    assert zuria.when("verify", "amendments.0.roller_changed") is True
    zuria.given("undo")
    assert zuria.when("explain 4", "outcome", "ruling") == ("success", 5)


def test_whatif_counts_the_ruling_that_would_lapse(zuria):
    zuria.given("check Malen vs 9", "ruling 4 success")
    assert zuria.when("whatif 4 check Malen vs 8", "changes.0.was.outcome", "changes.0.now.outcome") == (
        "success",
        "failure",
    )


def test_a_joker_played_after_a_ruling_has_the_last_word(athkri):
    athkri.given("check Ana = joker 2 3", "check Ana vs 2 = 5 6 7", "ruling 4 failure", "joker Ana succeed")
    assert athkri.when("explain 4", "outcome", "ruling") == ("success", None)


def test_the_audit_shows_a_roll_that_was_amended_away(zuria):
    zuria.given("roll d20 = 13", "amend 4 note nothing")
    assert "first read: d20: 13" in zuria.when("verify", "amendments.0.text")


def test_a_ruling_is_impossible_without_its_roll(zuria):
    zuria.given("check Malen vs 9", "ruling 4 success")
    zuria.refuses("undo 4 --rejudge", "entry 5 impossible")


def test_an_amended_add_keeps_its_characters(zuria):
    zuria.given("damage Andoni 1", "rename Andoni Anton")
    zuria.given("amend 2 add Peru Andoni Malen resistance=0", "amend 4 damage Anton 2")
    assert (zuria.sheet("Anton", "damage"), zuria.sheet("Peru", "help")) == (2, 1)


def test_a_player_can_be_amended_into_the_gms_character_and_back(zuria):
    faces = zuria.when("check Wolf", "faces")
    zuria.refuses("amend 3 add Wolf", "First: reveal Wolf")
    zuria.given("reveal Wolf", "amend 3 add Wolf", "check Wolf", "amend 3 add Wolf --npc", "check Wolf")
    assert zuria.when("explain 4", "faces") == faces


def test_whatif_holds_a_rule_over_every_rule_line(zuria):
    zuria.given("rule penalties=worst", "damage Malen 7", "check Malen = 0000", "end")
    assert zuria.when("whatif --rule penalties=sum", "changes.0.now.total") == -3


def test_a_chip_belongs_to_its_check(athkri):
    athkri.given("check Ana = 2 5 9", "check Ana = 3 4 6", "chip Ana")
    athkri.refuses("undo 4 --rejudge", "entry 5 impossible")
    assert athkri.when("amend 4 check Ana +1 --rejudge", "kept", "total") == (6, 7)


def test_a_change_in_who_holds_a_joker_must_be_confirmed(athkri):
    athkri.given("check Ana = joker 2 3", "check Ana = joker 7 8")
    athkri.refuses("undo 3", "joker none -> Ana")


def test_a_card_that_is_no_longer_in_the_deck_makes_its_entry_impossible(athkri):
    athkri.given("check Ana = joker 2 3", "joker Ana face", "check Bo = J 2 3")
    athkri.refuses("undo 4 --rejudge", "no J")


def test_a_forgotten_play_takes_its_place_in_the_order_of_play(athkri):
    athkri.given("check Ana = joker 2 3", "check Ana vs 9 = 2 3 4", "check Ana = joker 7 8")
    athkri.refuses("joker Ana succeed --on 4", "entry 5")
    assert athkri.when("joker Ana succeed --on 4 --rejudge", "outcome") == "success"
    assert (athkri.when("explain 5", "total"), athkri.sheet("Ana", "joker")) == (None, True)
    athkri.given("undo")
    assert athkri.when("explain 5", "total") == 7


def test_a_forgotten_chip_never_generates_its_card(athkri):
    athkri.given("check Ana = 2 5 10", "scene Later")
    athkri.refuses("chip Ana --on 3", "not on record")
    assert athkri.when("chip Ana = 7 --on 3", "total") == 17


def test_after_the_end_only_four_commands_write(athkri):
    athkri.given("check Ana = 2 5 9", "note --secret x", "end")
    for line in ("undo", "redo", "end", "scene x", "cut Ana x", "roll d6", "chip Ana --on 3", "amend 3 check Bo"):
        athkri.refuses(line, "has ended")
    assert athkri.given("note x", "dispute 3", "ruling 3 stands", "reveal all")["entry"] == 9


def test_a_line_played_on_a_check_cannot_be_amended_into_one_that_is_not(table):
    table.given("new --system athkri", "add Ana luck=2", "check Ana vs 9 = 2 3 4", "check Ana vs 9 = 2 3 5")
    table.run("chip Ana --on 3 --rejudge")
    table.refuses("amend 5 check Ana vs 6 = joker 2 5 --rejudge", "--on")

"""`party`, and one line that makes an entry for each."""

import pytest

from rollbook.domain.kernel.refusal import MissingFace, Refusal
from rollbook.domain.log.commands import Undo
from rollbook.domain.log.entry import Statement
from rollbook.domain.table.commands import Roll
from support.table import under_rules_version


@pytest.fixture
def dice(table):
    table.given("new --system dice", "add Ana wis=2", 'add "Bo Peep" wis=-1', "add Goblin1-3 wis=0 --npc")
    return table


def rollers(reply):
    return [each["who"] for each in reply["each"]]


def test_the_party_is_the_player_characters_present(dice):
    dice.given("add Cy", "remove Cy")
    assert dice.when("damage Goblin1 party 3", "damages") == {"Goblin1": 3, "Ana": 3, "Bo Peep": 3}
    dice.given("remove party")
    dice.refuses("heal party 1", "none is present")
    dice.given("return party")
    assert rollers(dice.run("roll party d6")) == ["Ana", "Bo Peep", "Cy"]


def test_party_is_refused_where_one_name_fits(dice):
    dice.refuses("rename party Crew", "only one name fits")


def test_someone_called_party_is_not_the_party(dice):
    dice.given("add Party")
    assert dice.when("roll party d20", "who", "warnings.#") == ("Party", 0)
    assert dice.when("damage party 1", "damages") == {"Party": 1}


def test_each_gets_an_entry_with_their_own_faces(dice):
    reply = dice.run("roll party d20+@wis vs 12 = 10 / 12 # the trap")
    assert [(each["entry"], each["total"]) for each in reply["each"]] == [(5, 12), (6, 11)]
    assert reply["entry"] == 6
    assert dice.when("explain 6", "line") == 'roll "Bo Peep" d20+@wis vs 12 = 12 # the trap'
    assert [entry.said.batch for entry in dice.ledger.entries[-3:]] == [None, 5, 5]
    assert dice.when("verify", "ok")


@pytest.mark.parametrize(
    "line",
    [
        "roll party d20 --times 2 --secret --why 'a \"b\" c'",
        "roll Goblin1-2 An 'd20 + 1 vs 3' = 4 / auto / 5",
        "roll --times=2 2d6[fire]",
    ],
)
def test_each_stored_line_restates_its_entry(dice, line):
    for each in dice.run(line)["each"]:
        said = dice.ledger.said(each["entry"])
        dice.given(f"amend {each['entry']} {said.line}")
        again = dice.ledger.said(each["entry"])
        assert (again.command, again.faces, again.why, again.secret) == (
            said.command,
            said.faces,
            said.why,
            said.secret,
        )


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("roll party d20 = 10 / 21", "cannot show 21"),
        ("roll party d20 = 10", "Bo Peep's d20"),
        ("roll party 2d6 = 1 / 2 3", "before the next /"),
        ("roll party d20 = 1 / 2 / 3", "makes 2 rolls"),
        ("roll Ana gm d20+@wis", "@wis"),
        ("roll Goblin1-4 d20", "Nobody is called Goblin4"),
        ("roll d6 --times 0", "from 1 to 100"),
        ("roll party d6 --times 51", "at most 100"),
    ],
)
def test_it_is_all_or_none(dice, line, saying):
    dice.refuses(line, saying)
    assert dice.when("roll d6", "entry") == 5
    assert dice.when("verify", "ok")


def test_a_missing_face_is_asked_for_by_name(dice):
    with pytest.raises(MissingFace) as missing:
        dice.run("roll party d20 = 4")
    assert (missing.value.wanted, missing.value.new_side) == ("Bo Peep's d20", True)
    assert dice.ledger.last == 4


def test_the_faces_are_those_of_the_single_lines(table):
    table.given("new --system dice --seed s", "add Ana Bo")
    together = [each["faces"] for each in table.when("roll party 4d6 --times 2", "each")]
    table.given("new --system dice --seed s", "add Ana Bo")
    assert together == [table.when(f"roll {name} 4d6", "faces") for name in ("Ana", "Ana", "Bo", "Bo")]


def test_a_secret_covers_each(dice):
    dice.given("roll party d20 --secret # ambush")
    assert list(dice.ledger.secrets) == [5, 6]
    assert "ambush" not in dice.exported()
    assert dice.when("verify --players", "ok")
    dice.given("reveal 6")
    assert dice.when("verify --players", "ok")


def test_undo_of_one_entry_says_how_to_void_the_rest(dice):
    dice.given("roll Goblin1-3 d20")
    assert dice.when("undo 7", "warnings.0").endswith("undo --to 4")
    dice.given("note later")
    assert dice.when("undo 5", "warnings.0").endswith("undo it too: undo 6")
    assert dice.when("undo 6", "warnings") == []


@pytest.mark.parametrize("verb", ["amend", "whatif"])
def test_one_entry_cannot_be_restated_as_several(dice, verb):
    dice.given("roll Ana d20")
    dice.refuses(f"{verb} 5 roll party d20", "as in: roll Ana d20")


def test_odds_are_given_for_each(dice):
    assert dice.text("odds party d20+@wis vs 12") == "Ana: success 55.0% (11/20)\nBo Peep: success 40.0% (2/5)"
    assert rollers(dice.run("odds roll party d20 --times 3")) == ["Ana", "Bo Peep"]
    assert dice.run("odds 2d6 vs 7 --times 3") == dice.run("odds 2d6 vs 7")


@pytest.mark.parametrize(("system", "stat"), [("athkri", "stealth"), ("zuria", "agility"), ("simbran", "climb")])
def test_every_game_checks_several(table, system, stat):
    table.given(f"new --system {system}", f"add Ana Bo Goblin1-2 {stat}=1")
    assert rollers(table.run(f"check Goblin1-2 Bo {stat} +1 vs 5")) == ["Goblin1", "Goblin2", "Bo"]
    assert rollers(table.run(f"check Ana {stat} --times 2")) == ["Ana", "Ana"]
    assert table.when("verify", "ok")


def test_opposed_rolls_take_no_entered_faces(table):
    table.given("new --system zuria", "add Malen Andoni", "add Wolf --npc")
    table.refuses("check party vs Wolf = ++00 / 0000", "opposed roll")
    assert [each["against"]["who"] for each in table.when("check party vs Wolf agility", "each")] == ["Wolf", "Wolf"]


def test_grant_and_language_take_several_names(table):
    table.given("new --system zuria", "add Malen Andoni")
    before = table.sheet("Andoni", "help")
    assert table.when("grant Malen And 2", "each.#") == 2
    assert table.sheet("Andoni", "help") == before + 2
    assert table.when("language party 4/5", "each.#") == 2


def test_a_single_reading_wins(table):
    table.given("new --system athkri", "add Ana stealth=2", 'add Ste "Orc1-2" Orc1 Orc2 Dexter')
    assert "each" not in table.run("check Ana Ste")
    assert table.when("check Orc1-2", "who") == "Orc1-2"
    table.refuses("check Ana dex", "whole names first")


def test_a_released_session_gets_plain_entries(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as old:
        old.given("new --system dice", "add Ana Bo", "roll party d20")
        assert [entry.said.batch for entry in old.ledger.entries] == [None] * 4
        with pytest.raises(Refusal, match="too old"):
            old.app.submit(old._workspace.access(), Statement(Roll(0, "d6"), batch=5))


@pytest.mark.parametrize("said", [Statement(Roll(0, "d6"), batch=4), Statement(Undo(), batch=5)])
def test_a_batch_is_consecutive_rolls(dice, said):
    with pytest.raises(Refusal, match="one line"):
        dice.app.submit(dice._workspace.access(), said)

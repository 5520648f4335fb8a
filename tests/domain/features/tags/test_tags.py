import pytest

from rollbook.domain.language.completion import completions
from rollbook.domain.views.overview import overviews
from support.table import under_rules_version

ORDERS = {
    "dice": "initiative Ana=2 Bo=1",
    "athkri": "initiative Ana=2 Bo=1",
    "simbran": "initiative Ana=2 Bo=1",
    "zuria": "initiative = ++++ / ----",
}


@pytest.mark.parametrize("system", ORDERS)
def test_a_tag_counts_down_as_its_bearers_turns_end(table, system):
    table.given(f"new --system {system}", "add Ana Bo", "tag Ana blessed 2", "tag Ana poisoned", ORDERS[system])
    assert table.sheet("Ana", "tags") == {"blessed": 2, "poisoned": None}
    table.given("next", "next")
    assert table.sheet("Ana", "tags.blessed") == 1
    assert table.when("next", "text") == "Bo's turn, round 2; Ana is no longer blessed"
    assert table.sheet("Ana", "tags") == {"poisoned": None}
    table.given("undo")
    assert table.sheet("Ana", "tags.blessed") == 1
    assert table.when("verify", "ok")


@pytest.mark.parametrize("system", ORDERS)
def test_rolling_initiative_again_ends_no_turn(table, system):
    table.given(f"new --system {system}", "add Ana Bo", "tag Ana Bo blessed 1", ORDERS[system], ORDERS[system])
    assert table.sheet("Ana", "tags") == table.sheet("Bo", "tags") == {"blessed": 1}


def test_tagging_again_sets_the_count_and_untag_passes_over_those_without(table):
    table.given("new --system dice", "add Ana Bo", "tag Ana Aturdído 2", "tag Ana aturdido 5")
    assert table.sheet("Ana", "tags") == {"Aturdído": 5}
    assert table.when("untag Ana Bo atu", "text") == "Ana is no longer Aturdído"


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("tag Ana", "needs a name and then a word"),
        ("tag Ana Bo", "Bo is a name"),
        ("tag Ana on fire", '"on fire"'),
        ("tag Ana slow 0", "at least 1 turn"),
        ("tag gm slow", "no sheet"),
        ("untag Ana slow", "Ana has no tag slow"),
    ],
)
def test_a_bad_tag_line_says_what_to_type(table, line, saying):
    table.given("new --system dice", "add Ana Bo")
    table.refuses(line, saying)


def test_tags_show_in_history_the_bar_and_tab_and_carry_over(table):
    table.given("new one --system dice", "add Ana", 'tag Ana "on fire"', "tag Ana slow 3")
    assert "tag on fire none -> yes" in table.text("history Ana")
    game, state = table.ledger.game, table.ledger.table
    assert overviews(game, state) == ["Ana on fire slow(3)"]
    assert "slow" in completions(game, state, game.usage("untag"), "untag ana")
    table.given("end --yes", "new two --after one")
    assert table.sheet("Ana", "tags") == {"on fire": None, "slow": 3}


@pytest.mark.parametrize("line", ["tag Ana slow", "initiative Ana=3", "deck d poker", "rule initiative=d20"])
def test_a_released_session_takes_no_tags_turns_or_decks(tmp_path, line):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system dice", "add Ana")
        table.refuses(line, "new --after")

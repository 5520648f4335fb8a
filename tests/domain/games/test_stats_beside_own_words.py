"""A stat whose name is close to one of a game's own words."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("system", "stats"),
    [
        ("zuria", ["wounds", "scratches", "serious", "dying", "incapacitated"]),
        ("simbran", ["lucky", "blessed"]),
        ("athkri", ["jokers"]),
    ],
)
def test_the_english_for_a_games_word_is_a_plain_stat_only_when_that_is_asked_for(table, system, stats):
    table.given(f"new --system {system}")
    for stat in stats:
        table.refuses(f"add Ana {stat}=2", "For a plain stat of that name, add --new")
    table.given("add Ana --new " + " ".join(f"{stat}=2" for stat in stats))
    assert {table.sheet("Ana", f"stats.{stat}") for stat in stats} == {2}


def test_the_start_of_a_basque_word_is_not_that_word(table):
    Path("party.csv").write_text("name,arm,urratuak\nBo,1,4\n", "utf-8")
    table.given("new --system zuria", "add Ana arm=2", "add --file party.csv")
    assert table.sheet("Ana", "stats.arm") == 2
    assert table.sheet("Bo", "stats.arm", "track") == (1, [4, 3, 1, 1, 1])


def test_a_letter_or_two_that_begin_a_stat_of_the_game_are_refused_or_else_new(table):
    table.given("new --system athkri")
    table.refuses("add Ana su=2", "su only begins luck")
    table.refuses("add Bo luck=1 suerte=2", "given twice")
    table.given("add Ana Bo suerte=3 s=5 --new", "set Ana s=6")
    assert table.sheet("Ana", "stats") == {"luck": 3, "s": 6}
    assert table.when("check Bo s = 2 4 9", "total") == 9

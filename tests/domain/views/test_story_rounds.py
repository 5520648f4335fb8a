"""The order of a story, its fights, and its length."""

import pytest


def story(table, options=""):
    return table.exported("--story", options).partition("\n## The evening")[2]


def test_the_failure_comes_before_what_bought_it_off_and_the_ruling_last(table):
    table.given("new --system athkri", "add Iker", "check Iker = joker 2 3", "check Iker vs 9 = 2 3 4 # the leap")
    table.given("joker Iker succeed", "ruling 4 stands")
    places = [story(table).index(words) for words in ("**failure**", "spends a Joker", "lets it stand")]
    assert places == sorted(places)


@pytest.fixture
def fight(table):
    table.given("new --system d20", "add Ana Bo hp=900", "add Orc hp=80 --npc", "initiative Ana=3 Orc=2 Bo=1")
    for _ in range(40):
        table.given("damage Orc 1 by Ana", "damage Orc 1 by Bo", "next", "damage Ana 3 by Orc", "next", "next")
        if table.sheet("Orc", "stats.hp") == 40:
            table.run("note The bridge gives way.")
    return table


def test_a_fight_is_told_by_rounds_and_ends_with_who_is_hurt(fight):
    fight.run("scene Nothing happens")
    told = fight.exported("--story")
    assert "- Round 2: Orc takes 2 from Ana and Bo; Ana takes 3 from Orc\n" in told
    closing = told.partition("## As it stands")[2]
    assert ("Nothing happens" in told, "780/900" in closing, "Bo" in closing) == (False, True, False)


@pytest.mark.parametrize("most", [600, 2000])
def test_a_short_story_keeps_what_matters_most(fight, most):
    told = fight.exported("--story --max", str(most))
    assert len(told) <= most < len(fight.exported("--story"))
    assert ("The bridge gives way" in told, "Orc goes down" in told) == (True, True)

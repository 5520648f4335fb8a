import pytest


@pytest.fixture
def party(table):
    table.given("new d20 --system d20", "add Ana Bo hp=20 con=2 slots=0/3 hitdice=1/5 hd=8", "damage party 15")
    return table


def test_a_short_rest_spends_a_hit_die(party):
    party.run("act Ana shortrest = 4")
    assert party.sheet("Ana", "stats.hp", "stats.hitdice", "stats.slots") == (11, 0, 0)
    party.refuses("act Ana shortrest = 4", "hitdice")


def test_a_long_rest_gives_back_all_but_half_the_hit_dice_and_nothing_to_the_dying(party):
    party.given("set Ana temp=4", "damage Bo 5")
    assert party.when("act party longrest", "warnings") == ["Bo is down, and gains nothing from that."]
    assert party.sheet("Ana", "stats.hp", "stats.hitdice", "stats.slots", "stats.temp") == (20, 3, 3, 0)
    assert party.sheet("Bo", "stats.hp", "stats.slots") == (0, 0)


def test_death_saves_carry_over_to_the_next_evening(party):
    party.given("initiative Ana=2 Bo=1", "damage Bo 5", "next", "answer = 4", "end", "new two --after d20")
    assert party.sheet("Bo", "death_saves") == [0, 1]

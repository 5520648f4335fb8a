import pytest


@pytest.fixture
def fight(table):
    table.given("new --system dice --seed x --rule initiative=d20+@dex", "add Pip dex=1", "add Goblin1-2 --npc")
    return table


@pytest.mark.parametrize("faces", ["9 / 15 / 10", "9 15 10"])
def test_highest_goes_first_and_ties_keep_the_order_named(fight, faces):
    assert fight.when(f"initiative = {faces}", "order") == ["Goblin1", "Pip", "Goblin2"]
    fight.run("initiative --end")
    assert fight.when("initiative Goblin2=5 Pip=5", "order") == ["Goblin2", "Pip"]
    assert fight.when("state", "order", "turn", "round") == (["Goblin2", "Pip"], "Goblin2", 1)


def test_given_and_rolled_totals_mix(fight):
    assert fight.when("initiative Pip=7 Goblin1-2 with 2d6 = 1 2 / 6 6", "order") == ["Goblin2", "Pip", "Goblin1"]


def test_a_latecomer_rolls_as_the_others_did_and_the_turn_stays(fight):
    fight.given("initiative Goblin1-2 with d6 = 5 / 3", "next")
    assert fight.when("initiative --join = 5", "order") == ["Goblin1", "Pip", "Goblin2"]
    assert fight.when("state", "turn", "round") == ("Goblin2", 1)
    fight.refuses("initiative --join Pip", "twice")


@pytest.mark.parametrize("line", ["initiative --end", "scene Later", "end --yes"])
def test_the_order_ends(fight, line):
    fight.given("initiative", line)
    assert fight.when("state", "order", "turn", "round") == ([], None, None)
    assert fight.when("verify", "ok")


def test_a_correction_that_moves_a_later_turn_asks_first(fight):
    fight.given("initiative = 10 / 12 / 3", "next")
    fight.refuses("amend 2 add Pip dex=5", "turn Pip -> Goblin1")
    fight.given("amend 2 add Pip dex=5 --rejudge")
    assert fight.when("state", "order", "turn") == (["Pip", "Goblin1", "Goblin2"], "Goblin1")
    assert fight.when("verify", "ok")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("next", "No order of turns"),
        ("initiative --join Pip", "No order of turns"),
        ("initiative Pip 3", "Ana=17"),
        ("initiative d20", "initiative with d20"),
        ("initiative with cards", "no deck"),
        ("rule initiative=fast", "cards or an expression"),
    ],
)
def test_a_bad_line_says_what_to_type(fight, line, saying):
    fight.refuses(line, saying)


def test_without_a_rule_it_asks_what_to_roll(table):
    table.given("new --system athkri", "add Ana")
    table.refuses("initiative", "initiative with d20")


def test_cards_go_by_rank_then_suit_and_a_joker_brings_a_shuffle(fight):
    fight.given("deck action poker54", "rule initiative=cards", "draw Pip = 5d")
    assert fight.when("initiative = Kh / joker / Ks", "order") == ["Goblin1", "Goblin2", "Pip"]
    assert fight.when("initiative = Kh 2c As", "order") == ["Goblin2", "Pip", "Goblin1"]
    assert fight.sheet("Pip", "hand") == ["5d", "Kh"]
    fight.refuses("initiative = Kh / 3c / 4c", "among the discards")
    fight.given("initiative --end")
    assert fight.when("state", "decks.action") == {"left": 50, "discarded": 3}


def test_a_latecomer_to_cards_is_dealt_one(fight):
    fight.given("deck action poker", "initiative Goblin1-2 with cards = Ks 2c")
    fight.refuses("initiative --join Pip=4", "dealt from action")
    assert fight.when("initiative --join Pip = 9h", "order") == ["Goblin1", "Pip", "Goblin2"]


def test_a_new_deal_ends_the_last_turn_of_the_round(fight):
    fight.given("deck action poker", "tag Pip shaken 1", "initiative Goblin1 Pip with cards = Ks 2c", "next")
    assert "Pip is no longer shaken" in fight.when("initiative with cards", "text")


def test_other_cards_go_in_the_order_listed(fight):
    fight.given("deck places 1,2,3,10")
    assert fight.when("initiative with cards = 10 / 1 / 2", "order") == ["Goblin1", "Goblin2", "Pip"]


def test_a_saved_roll_counts_in_initiative(table):
    table.given("new --system dice", "add Ana dex=3 init=d20+@dex", "add Bo init=2d6")
    reply = table.run("initiative with @init = 5 / 6 4")
    assert ([side["total"] for side in reply["sides"]], reply["order"]) == ([8, 10], ["Bo", "Ana"])
    assert not reply.get("warnings")

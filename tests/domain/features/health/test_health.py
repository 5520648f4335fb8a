import pytest

HEALTH = ("stats.hp", "damage", "down")


@pytest.fixture
def fight(table):
    table.given("new one --system dice --rule health=hp", "add Ana hp=28 str=3", "add Goblin hp=7 --npc --open")
    return table


def test_a_blow_is_rolled_and_marked_on_one_line(fight):
    assert fight.text("damage Goblin 2d8+@str by Ana = 4 5").endswith("= 12; Goblin takes 12, hp 0/7, down")
    assert fight.sheet("Goblin", *HEALTH) == (0, 7, True)
    assert fight.text("heal Goblin d4 = 3").endswith("Goblin heals 3, hp 3/7, up again")
    assert fight.sheet("Goblin", *HEALTH) == (3, 4, False)
    assert fight.when("verify --players", "ok")


def test_rolled_damage_is_never_below_0(fight):
    assert fight.when("damage Goblin d4-3 = 1", "damage") == 0
    assert fight.when("odds damage Goblin d4-@str by Ana", "totals") == {"0": 0.75, "1": 0.25}


def test_undoing_the_blow_gets_the_goblin_up(fight):
    fight.given("damage Goblin 7")
    assert fight.sheet("Goblin", "down")
    fight.given("undo")
    assert not fight.sheet("Goblin", "down")


def test_an_amended_blow_leaves_the_goblin_standing(fight):
    fight.given("damage Goblin d8+@str by Ana = 5")
    assert "down Goblin -> none" in fight.text("whatif 4 damage Goblin d8")
    fight.given("amend 4 damage Goblin d8")
    assert fight.sheet("Goblin", *HEALTH) == (2, 5, False)


def test_the_first_damage_suggests_the_rule_which_then_counts_it_once(table):
    table.given("new --system dice", "add Ana hp=28")
    assert "rule health=hp" in table.when("damage Ana 4", "warnings.0")
    assert not table.when("damage Ana 5").get("warnings")
    table.given("rule health=hp", "rule health=off", "rule health=hp")
    assert table.sheet("Ana", *HEALTH) == (19, 9, False)


def test_damage_to_someone_without_health_is_a_total(fight):
    fight.given("add Wolf")
    assert "running total" in fight.when("damage Wolf 3", "warnings.0")
    assert fight.sheet("Wolf", "damage", "down") == (3, False)


def test_health_carries_over(fight):
    fight.given("damage Ana Goblin 9", "damage Ana 1", "heal Goblin 2", "end", "new --after one")
    assert (fight.sheet("Ana", *HEALTH), fight.sheet("Goblin", *HEALTH)) == ((18, 10, False), (2, 5, False))


def test_the_gms_fallen_stay_behind_and_a_players_do_not(fight):
    fight.given("damage Ana Goblin 99", "end")
    assert fight.when("new --after one", "warnings") == ["Down, and so left behind: Goblin."]
    assert (fight.sheet("Ana", "down"), "Goblin" in fight.when("state", "characters")) == (True, False)
    assert fight.when("verify --campaign", "ok")


def test_the_next_evening_can_turn_the_rule_on(table):
    table.given("new one --system dice", "add Ana hp=28", "damage Ana 9", "end", "new --after one --rule health=hp")
    assert table.sheet("Ana", *HEALTH) == (19, 9, False)
    assert table.when("verify --campaign", "ok")


def test_by_is_a_name_only_in_quotes(fight):
    fight.given("add By")
    assert fight.when('damage Goblin "By" 3', "damages") == {"Goblin": 3, "By": 3}
    assert fight.when("damage Goblin d4+@str by Ana = 1", "damages") == {"Goblin": 4}


def test_athkri_draws_cards_with_the_sheet_of_by(table):
    table.given("new --system athkri --rule health=hp", "add Ana str=2 axe=2d6+@str", "add Ogre hp=7 --npc --open")
    assert table.when("damage Ogre axe by Ana = 4 5", "damage") == 7
    assert table.sheet("Ogre", "down")
    assert table.when("odds damage Ogre d6+@str by Ana", "totals") == table.when("odds damage Ogre d6+2", "totals")
    assert table.when("verify", "ok")


@pytest.mark.parametrize(
    ("system", "line", "saying"),
    [
        ("dice", "damage Ana d6+@str", "by WHO"),
        ("dice", "damage Ana d6 by", "by needs a name"),
        ("dice", "rule health=on", "rule health=hp"),
        ("dice", "rule health=3", "rule health=hp"),
        ("athkri", "damage Ana d6+@str", "by WHO"),
        ("athkri", "rule health=suerte", "rule health=luck"),
        ("simbran", "rule health=opens", "its own use"),
        ("zuria", "damage Ana 2d6", "Type roll 2d6"),
        ("zuria", "heal Ana d6", "Type roll d6"),
        ("zuria", "rule health=hp", "not a house rule"),
    ],
)
def test_a_bad_line_says_what_to_type(table, system, line, saying):
    table.given(f"new --system {system}", "add Ana")
    table.refuses(line, saying)

import pytest

from support.table import under_rules_version

SYSTEMS = ("dice", "athkri", "zuria", "simbran")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_counter_stays_within_its_bounds_and_carries_over(table, system):
    table.given(f"new one --system {system}", "add Ana slots=3/4")
    steps = {"set Ana slots+=9": 4, "spend Ana slots": 3, "set Ana slots-=3": 0, "rest Ana slots": 4, "undo": 0}
    for line, left in (steps | {"redo": 4, "set Ana slots=2": 2}).items():
        table.given(line)
        assert table.sheet("Ana", "stats.slots", "maxima.slots") == (left, 4)
    table.given("end", "new --after one")
    assert table.sheet("Ana", "stats.slots", "maxima.slots") == (2, 4)
    assert table.when("verify --campaign", "ok")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("spend Ana slots 0", "1 or more"),
        ("spend Ana 2 slots", "before the number"),
        ("spend Ana gold 999", "not enough"),
        ("spend Ana sluts", "Did you mean slots?"),
        ("rest Ana", "Choose from slots"),
        ("rest Ana Bo ki", "None of them"),
        ("set Ana slots=3/", "slots=3/4"),
        ("spend Ana slots --secret", "Leave out --secret"),
    ],
)
def test_a_bad_line_says_what_to_type(table, line, saying):
    table.given("new --system dice", "add Ana Bo slots=3/4 gold=5")
    table.refuses(line, saying)


def test_a_counter_beats_the_start_of_a_name_and_whoever_lacks_it_is_passed_over(table):
    table.given("new --system dice", "add Ana Kira ki=0/2", "add Bo", "rest Ana Bo ki")
    assert (table.sheet("Ana", "stats.ki"), table.sheet("Kira", "stats.ki")) == (2, 0)


def test_chips_follow_a_luck_counter(table):
    table.given("new --system athkri", "add Ana luck=3/3", "spend Ana luck 2")
    assert table.sheet("Ana", "chips") == 1


def test_improving_a_counter_raises_its_maximum(table):
    table.given("new --system simbran", "add Ana mana=4/10", "improve Ana mana d6 = 3")
    assert table.sheet("Ana", "stats.mana", "maxima.mana") == (7, 13)


def test_a_party_file_holds_counters_and_saved_rolls(table, tmp_path):
    (tmp_path / "party.csv").write_text("name,slots,axe,born,chat\nAna,3/4,1d8+2,25/12,@ana\n", encoding="utf-8")
    table.given("new --system dice", "add --file party.csv")
    assert table.sheet("Ana", "stats", "maxima", "rolls") == ({"slots": 3}, {"slots": 4}, {"axe": "1d8+2"})


def test_a_released_session_takes_none_of_this(tmp_path):
    (tmp_path / "party.csv").write_text("name,hp,slots\nAna,7,3/4\n", encoding="utf-8")
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system simbran", "add --file party.csv")
        assert table.sheet("Ana", "stats") == {"hp": 7}
        lines = ("set Ana ki=3/4", "set Ana axe=d6", "spend Ana hp", "rule health=hp", "damage Ana d6", "clock a 6")
        for line in (*lines, "title The cave"):
            table.refuses(line, "new --after")
        assert not table.when("damage Ana 1").get("warnings")

import pytest

from rollbook.infrastructure.application import recording
from support.table import Table, under_rules_version

RELEASED_D20 = (
    'title = "Twenty-sided"\n[rules]\nhealth = "hp"\ninitiative = "d20+@dex"\nnatural = "20/1"\n'
    '[check]\nroll = "d20+@stat+@mod"'
)


def test_the_six_abilities_win_over_a_prefix(table):
    table.given("new --system d20", "add Cy intimidation=5 Dexterity=2 init=4 coins=3")
    assert table.when("check Cy int = 10", "total") == 10
    assert table.when("roll Cy d20+@int+@dex = 10", "total") == 12
    assert table.when("check Cy intim = 10", "total") == 15


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("add Ogre str=19", "str=4"),
        ("add Ogre strength=11 --npc", "str=0"),
        ("set Cy wis=14", "wis=2"),
        ("set Cy str+=8", "looks like a score"),
        ("amend 2 add Cy fuerza=18", "str=4"),
    ],
)
def test_a_score_is_refused_with_its_modifier(table, line, offered):
    table.given("new --system d20", "add Cy str=10")
    table.refuses(line, offered)


def test_a_file_names_its_own_abilities(table, tmp_path):
    file, text = tmp_path / "mine.toml", 'title = "Mine"\n[check]\nroll = "d20+@stat"\nabilities = ["might"]\n'
    file.write_text(text + "[stats]\nmight = []")
    table.given(f'new --game "{file.as_posix()}"', "add Ana str=19")
    table.refuses("add Ogre might=19", "might=4")
    file.write_text(text)
    table.refuses(f'new --game "{file.as_posix()}"', "check.abilities: might is not under [stats]")


@pytest.mark.parametrize("line", ["add Al fighting=d8", "set Bo fighting=D8"])
def test_a_wild_stat_may_be_written_as_its_die(table, line):
    table.given("new --system wild", "add Bo", line)
    name = line.split()[1]
    assert table.sheet(name, "stats.fighting") == 8
    assert table.when(f"check {name} fighting = 3 5", "total", "outcome") == (5, "success")


@pytest.mark.parametrize(("saved", "total"), [("1d8", 10), ("d8!", 10), ("d8+1", 11)])
def test_a_saved_die_is_checked_with_the_wild_die_and_aces(table, saved, total):
    table.given("new --system wild", f"add Bo fighting={saved}")
    assert table.when("check Bo fighting = 8 2 5", "total") == total
    assert table.when("roll Bo fighting = 3", "total") == total - 7


def released_evening(path, monkeypatch, text, *lines):
    shipped = recording.shipped_game
    with monkeypatch.context() as released, under_rules_version(2, path) as old:
        released.setattr(recording, "shipped_game", lambda *given: shipped(*given)._replace(text=text))
        old.given("new one --system d20", *lines, "end")


def test_a_d20_campaign_goes_on_with_the_newer_game(tmp_path, monkeypatch):
    cast = ["add Cy intimidation=5 Dexterity=2 Wis=1 str=19", "add Ogre strength=4 --npc --secret"]
    released_evening(tmp_path / "old.db", monkeypatch, RELEASED_D20, *cast)
    with Table(tmp_path / "old.db") as book:
        assert "rules.division=down is new" in book.when("new two --after one", "text")
        lines = ["check Cy int = 10", "check Cy dex = 10", "check Ogre str = 10", "roll d6/2+d6/2 = 1 3"]
        assert [book.when(line, "total") for line in lines] == [10, 12, 14, 1]
        for line in ("check Cy str", "roll Cy d20+@str", "damage Ogre d8+@str by Cy", "initiative with d20+@str"):
            book.refuses(line, "str=4")
        assert book.when("roll Cy d20+(@str-10)/2 = 10", "total") == 14
        book.given("set Cy str=4 wis=2 dexterity=3")
        assert book.when("verify --campaign", "ok")
        assert book.when("verify --campaign --players", "ok")


def test_a_d20_game_that_the_gm_edited_stays_theirs(tmp_path, monkeypatch):
    released_evening(tmp_path / "old.db", monkeypatch, RELEASED_D20.replace('+@stat+@mod"', '"\nunder = "@stat"'))
    with Table(tmp_path / "old.db") as book:
        book.given("new two --after one", "add Cy str=16")
        assert book.when("check Cy str = 15", "outcome") == "success"


def test_a_wild_campaign_goes_on_with_its_saved_dice_as_stats(tmp_path):
    with under_rules_version(2, tmp_path / "old.db") as old:
        old.given("new one --system wild", "add Bo fighting=1d8")
        assert old.when("check Bo fighting = 3", "total") == 3
        old.given("end")
    with Table(tmp_path / "old.db") as book:
        book.given("new two --after one")
        assert book.when("check Bo fighting = 3 5", "total") == 5
        assert book.when("verify --campaign", "ok")


def test_a_trait_that_was_typed_as_a_die_is_that_die_in_damage(table):
    table.given("new one --system wild", "add Bo strength=d8 bonus=2 axe=@strength+d6+@bonus", "add Ogre --npc")
    assert table.when("damage Ogre axe by Bo = 7 5", "damage") == 14
    table.given("set Bo strength+=2", "end", "new --after one")
    assert table.when("damage Ogre axe by Bo = 10 5", "damage") == 17
    assert table.when("roll Bo d(@strength) = 9", "total") == 9
    assert table.when("check Bo strength = 9 2", "total") == 9

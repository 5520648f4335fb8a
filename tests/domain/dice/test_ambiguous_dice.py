import pytest

from rollbook.domain.dice.doubts import check_plain, plainly
from rollbook.domain.features.result_tables.rules import TABLES
from support.seats import Seat
from support.table import under_rules_version

AMBIGUOUS = [
    ("1d20cs>19+5", "1d20+5", "(1d20cs>=20)+5"),
    ("2d20kh1cs20+5", "2d20kh1+5", "(2d20kh1cs20)+5"),
    ("3d6x3", "3d6*3", "3d6!3"),
    ("1d10x10", "1d10*10", "1d10!10"),
    ("3d10 X 10+1", "3d10*10+1", "3d10!10+1"),
    ("2d6ro<2", "2d6ro<=2", "2d6ro<=1"),
    ("d10!>9", "d10!>=9", "d10!>=10"),
    ("d10!!>8", "d10!!>=8", "d10!!>=9"),
    ("5d10cs>7", "5d10cs>=7", "5d10cs>=8"),
    ("4dFr<0", "4dFr<=0", "4dFr<=-1"),
    ("max(d6r<3,d8r<2)[a<3]", "max(d6r<=3,d8r<=2)[a<3]", "max(d6r<=2,d8r<=1)[a<3]"),
    ("1-6", "type d6.", "-5"),
    ("5-10+1", "d6+4+1", "-5+1"),
]


@pytest.fixture
def ana(table):
    table.given("new --system d20", "add Ana hp=30 axe=d8")
    return table


@pytest.mark.parametrize(("typed", "theirs", "ours"), AMBIGUOUS)
def test_a_spelling_with_two_meanings_is_refused_with_a_plain_one_for_each(ana, typed, theirs, ours):
    ana.refuses(f"roll {typed}", theirs)
    ana.refuses(f"roll {typed}", ours)
    assert "total" in ana.when(f"roll {ours}")


@pytest.mark.parametrize(
    "line",
    [
        "roll Ana axe+3d6x3",
        "damage Ana 3d6x3",
        "heal Ana 3d6x3",
        "set Ana club=3d6x3",
        "add Bo club=3d6x3",
        "initiative with 3d6x3",
        "rule initiative=3d6x3",
        "new --system dice --rule initiative=3d6x3",
        "ask roll Ana 3d6x3",
        "odds roll 3d6x3",
    ],
)
def test_it_is_refused_wherever_dice_are_typed(ana, line):
    ana.refuses(line, "3d6*3")


@pytest.mark.parametrize(
    "text",
    [
        '[check]\nroll = "3d6x3+@stat"',
        '[check]\nroll = "(@stat)d6"\nno-dice = "3d6x3"',
        '[rules]\ninitiative = "3d6x3"',
        '[sheet]\nclub = "3d6x3"',
        '[tables.loot]\ndice = "3d6x3"\n3-18 = "coins"',
    ],
)
def test_it_is_refused_in_a_game_file(ana, tmp_path, text):
    (file := tmp_path / "mine.toml").write_text(f'title = "Mine"\n{text}')
    ana.refuses(f'new --game "{file.as_posix()}"', "3d6*3")


@pytest.mark.parametrize("typed", ["5d10cs>=7+1", "1d6cs>=5+1d8cs>=5", "1d20cs>=19", "2d6r1", "4dF!", "d6x", "d6[x3]"])
def test_a_plain_spelling_passes_without_a_word(ana, typed):
    assert not ana.when(f"roll {typed}").get("warnings")


def test_it_is_refused_from_a_seat(ana):
    Seat(ana, "Ana").refused("roll 2d6ro<2", "2d6ro<=2")


def test_a_bare_number_could_be_a_die_unless_it_is_looked_up(ana):
    ana.refuses("roll 20", "type d20")
    ana.given("table loot 1-3:coins 4-6:gem")
    assert ana.when("roll 5 on loot", "result") == "gem"
    ana.refuses("damage Ana 1-6", "type d6")
    assert ana.when("damage Ana 10-3", "total") == 7


@pytest.mark.parametrize("typed", [typed for typed, _, _ in AMBIGUOUS if "d" in typed])
def test_a_respelt_roll_is_plain_and_stays_as_it_is(typed):
    check_plain(plain := plainly(typed))
    assert plainly(plain) == plain != typed


def test_stored_rolls_keep_their_meaning_and_carry_over_respelt(table, tmp_path, monkeypatch):
    (file := tmp_path / "mine.toml").write_text(
        'title = "Mine"\n[check]\nroll = "2d6ro<2+@stat"\n[sheet]\nclub = "d6x3"\n'
        '[tables.loot]\ndice = "d6r<3"\n1-6 = "coins"'
    )
    with monkeypatch.context() as released, under_rules_version(2, tmp_path / "old.db") as old:
        for module in ("language.settings", "language.house_rules", "games.files.check_keys", "games.files.contents"):
            released.setattr(f"rollbook.domain.{module}.check_plain", lambda text: None)
        old.given(f'new one --game "{file.as_posix()}" --rule initiative=d10!>9', "add Ana hit=1d20cs>19+5")
        old.given("add Ogre bite=2d6ro<2 --npc --secret")
    with type(table)(tmp_path / "old.db") as book:
        book.given("use one")
        totals = ["roll Ana hit = 19", "roll Ana club = 3 2", "check Ana = 2 3", "roll Ogre bite = 2 3"]
        assert [book.when(line, "total") for line in totals] == [5, 5, 5, 5]
        book.given("end")
        assert "changed" not in book.when("new two --after one", "text")
        assert [book.when(line, "total") for line in totals] == [5, 5, 5, 5]
        now, (defined,) = book.ledger.table, book.ledger.game.definition
        saved = [roll.expression for each in now.cast.values() for roll in each.rolls.values()]
        assert saved == ["d6!3", "(1d20cs>=20)+5", "d6!3", "2d6ro<=1"]
        assert (now.rules["initiative"], TABLES.of(now)["loot"].dice) == ("d10!>=10", "d6r<=2")
        assert (defined.game.check.roll, defined.game.sheet[0].value) == ("2d6ro<=1+@stat", "d6!3")
        assert book.when("verify --campaign", "ok")
        assert book.when("verify --campaign --players", "ok")


def test_dice_added_to_a_pool_or_under_a_target_are_refused_with_both_lines(table):
    table.given("new --system pool", "add Ana hunt=2")
    table.refuses("check Ana hunt +1d6", "For the pool, type +1. For the total, type: roll Ana (@hunt)d6kh+1d6 vs 4/6")
    assert table.when("roll Ana (@hunt)d6kh+1d6 vs 4/6 = 1 2 3", "total") == 5
    table.given("new --system d100", "add Ana spot=40")
    table.refuses("check Ana spot +5 +1d10", "roll Ana d100+1d10 under @spot+5")
    table.given("new --system d20", "add Ana")
    assert table.when("check Ana +1d4 = 10 3", "total") == 13

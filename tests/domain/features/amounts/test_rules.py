import pytest

from rollbook.domain.table.commands import Change, Set, Setting
from rollbook.domain.table.events import RuleSet, StatSet
from support.rules import ANA, given


@pytest.mark.parametrize(
    ("setting", "faces", "expected"),
    [
        (Setting("gold", "2d6", "+"), "3 4", (17, None)),
        (Setting("gold", "d6", "-"), "3", (7, None)),
        (Setting("gold", "d6-4", "+"), "1", (10, None)),
        (Setting("temp", "d4+4"), "2", (6, None)),
        (Setting("hp", "2d6"), "3 4", (7, 7)),
        (Setting("hp", "d4-3"), "1", (1, 1)),
    ],
)
def test_an_amount_is_rolled_and_written(setting, faces, expected):
    table = given(RuleSet("health", "hp"), StatSet(ANA, "gold", 10))
    table.when(Set((Change(ANA, (setting,)),)), faces)
    stat = table.table.cast[ANA].stats[setting.name]
    assert (stat.value, stat.maximum) == expected


def test_a_rolled_amount_stays_rolled_through_a_correction(table):
    table.given("new --system d20", "add Ana gold=1", "set Ana gold+=2d6 = 3 4", "amend 2 add Ana gold=5 --rejudge")
    assert table.when("explain 3", "text") == "Ana now has gold=12 (2d6: 3 4)"


def test_players_see_no_hidden_sheets_rolled_health(table):
    table.given("new --system d20", "add Rat1-2 hp=2d977 --npc = 971 972 / 1 2")
    assert [table.sheet(name, "maxima.hp") for name in ("Rat1", "Rat2")] == [1943, 3]
    assert [word for word in ('2d977"', "[977", "971,", ":1943") if word in table.exported()] == []

"""What `history`, a correction and a warning say of the mechanisms."""

import pytest

from support.fight import FIGHT


@pytest.fixture
def table(table):
    table.given(*FIGHT)
    return table


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ("alarm", "clock alarm 0/6 -> 2/6"),
        ("gm ala", "clock alarm 0/6 -> 2/6"),
        ('gm "clocks alarm"', "clock alarm 0/6 -> 2/6"),
        ("gm omens", "deck omens left 2"),
        ("Ana blessed", "tag blessed none -> 3"),
        ("Ana sword", "saved roll sword none -> d20+@str"),
        ("Byron slots", "slots 3 -> 2"),
    ],
)
def test_history_knows_a_thing_by_its_own_name(table, asked, told):
    assert told in table.text(f"history {asked}").splitlines()[-1]


def test_a_correction_names_all_who_go_down(table):
    entry = table.when("damage Goblin2-3 1", "entry")
    assert "down none -> Goblin2 Goblin3" in table.text(f"whatif {entry} damage Goblin2-3 9")


def test_by_and_party_never_stand_for_a_name_that_they_begin(table):
    table.refuses("damage Goblin2 by 3", "by needs a name")
    table.refuses("damage by 3", "by comes after")
    assert not table.when("damage Goblin2 d4 by Byron").get("warnings")
    table.given("add Partygoer hp=9 --npc", "damage party 1")
    assert [table.sheet(name, "damage") for name in ("Ana", "Byron", "Partygoer")] == [1, 1, 0]

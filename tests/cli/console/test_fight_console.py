"""Tab and the bar, in a fight."""

import pytest

from rollbook.cli.console.bar import bar
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.completion import complete
from support.fight import FIGHT

ABILITIES = ["str", "dex", "con", "int", "wis", "cha"]
CAST = ["Ana", "Byron", "Goblin1", "Goblin2", "Goblin3", "Klarg"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("roll Ana s", ["sword"]),
        ("roll Goblin1-3 s", ["stab"]),
        ("roll Klarg ax", ["axe"]),
        ("roll Ana sword ad", ["adv"]),
        ("roll Ana sword vs Goblin2 ", ["hp", "ac", *ABILITIES]),
        ("roll Ana d20+@st", ["@str"]),
        ("check Ana st", ["str"]),
        ("check Ana str vs Goblin2 ", ["hp", "ac", *ABILITIES]),
        ("roll on ", ["loot"]),
        ("damage Goblin2 d8 b", ["by", "Byron"]),
        ("damage Goblin2 d8 by ", CAST),
        ("spend Byron ", ["hp", "slots"]),
        ("rest party sl", ["slots"]),
        ("tag Ana pr", ["prone"]),
        ("untag Ana pr", []),
        ("discard Ana ", ["Ks", "from", "all"]),
        ("give Ana Ks to ", CAST),
        ("draw Ana from ", ["action", "omens"]),
        ("clock a", ["alarm"]),
        ("reveal ", ["Klarg", "fallen", "all"]),
        ("history gm al", ["alarm"]),
        ("amend 11 und", []),
    ],
)
def test_tab_offers_what_fits_there(table, typed, offered):
    table.given(*FIGHT)
    assert [word for word in complete(table._workspace, typed)[1] if word[:2] != "--"] == offered


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("next --", ["--after"]), ("odds roll d6 --a", []), ("undo --a", []), ("amend 2 roll d20 adv --d", ["--draw"])],
)
def test_tab_offers_the_options_of_a_correction(table, typed, offered):
    table.given("new --system dice")
    assert complete(table._workspace, typed)[1] == offered


def test_the_bar_holds_five_players_and_six_goblins_in_80_columns(table, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    table.given(*FIGHT, "add Cordelia Dmitri Eneko hp=34", "add Goblin4-6 hp=7 --npc", "damage Goblin4 1")
    table.given("damage Goblin5-6 2")
    rows = "".join(text for _, text in bar(looking.overview(table.app, table._workspace.access()))).splitlines()
    assert len(rows) <= 6 and max(map(len, rows)) < 80
    assert [words.strip() for row in rows for words in row.split("|")][1:] == [
        *("Ana's turn, round 1", "alarm 2/6", "Ana 28/28 blessed(3) Ks", "Byron 12/12 slots 2/4 3 cards"),
        *("Cordelia 34/34", "Dmitri 34/34", "Eneko 34/34", "Goblin1 down", "Goblin2-3 prone", "Klarg 8725/8731"),
        *("Goblin4 6/7", "Goblin5-6 5/7", "action 50 left, omens 0 left"),
    ]

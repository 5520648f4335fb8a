import pytest

from rollbook.domain.language.offers import offers
from rollbook.domain.table.state import THE_GM

SETTINGS = {
    "athkri": [
        "add 'Ana María' Bo stealth=7 luck=2",
        "check Bo = joker 2 3",
        "check Ana = 2 3 4",
        "chip Ana",
        "check Ana = joker 2 3",
        "check Bo = 2 3 4",
    ],
    "zuria": ["add 'Ana María' Bo riding=2", "equip Ana weapon 'long sword' 3", "add Fallen", "damage Fallen 30"],
    "simbran": ["add 'Ana María' Bo climb=38:DE swim=talent opens=90"],
    **{system: ["add 'Ana María' Bo wits=6"] for system in ("dice", "d20", "2d6", "d100", "fate", "pool", "wild")},
}


@pytest.mark.parametrize("system", SETTINGS)
def test_every_line_that_is_offered_can_be_played(table, system):
    table.given(f"new --system {system}", *SETTINGS[system], "set Ana slots=1/2 axe=1d8+1")
    table.given("deck tarot tarot", "draw Ana from tarot")
    ledger = table.ledger
    lines = []
    for character in (*ledger.table.cast.values(), THE_GM):
        found = offers(ledger.game, ledger.table, character)
        check = next((each.words for each in found if each.kind == "check"), "")
        other = "Ana" if character.name == "Bo" else "Bo"
        shapes = {
            "versus": f"{{0.words}} {{0.joiner}} {other}",
            **dict.fromkeys(("points", "edge", "target"), f"{check} {{0.words}}"),
        }
        lines += [shapes.get(each.kind, "{0.words}").format(each) for each in found if check or each.kind not in shapes]
    assert len(lines) > 5
    for line in lines:
        table.given(line, "undo")


@pytest.mark.parametrize(("target", "offered"), [(2, "joker Bo fail --on 5"), (9, "joker Ana succeed --on 5")])
def test_a_joker_is_offered_only_where_it_would_change_the_outcome(table, target, offered):
    table.given("new --system athkri", "add Ana Bo", "check Ana = joker 2 3", "check Bo = joker 2 3")
    table.given(f"check Ana vs {target} = 2 3 4")
    ledger = table.ledger
    found = [
        each.words for character in ledger.table.cast.values() for each in offers(ledger.game, ledger.table, character)
    ]
    assert [words for words in found if words.startswith("joker") and "--on" in words] == [offered]

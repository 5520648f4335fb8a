"""Reading Foundry VTT's messages."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

from support.other_logs import as_lines, as_list, die, message, notes_in, roll, rolls_in


@pytest.mark.parametrize("saved", [as_lines, as_list])
def test_rolls_keep_their_formula_faces_and_total_in_the_order_of_time(table, saved):
    best = roll("2d20kh +  - 1", 16, die(20, 3, 17, dropped=[0]))
    old = {"rolls": None, "roll": json.dumps(roll("1d6/2", 2.5, die(6, 5)))}
    reply = table.run(
        "import " + saved(message(2, "Bo", "2.5", **old), message(1, "Ana", "16", best, flavor="<b>Hide</b>"))
    )
    assert (reply["tool"], reply["messages"], reply["rolls"]) == ("Foundry VTT", 2, 2)
    assert rolls_in(table) == [("Ana", "2d20kh + - 1", [3, 17], 16), ("Bo", "1d6/2", [5], 2.5)]
    assert table.when("explain 4", "text", "source", "outcome") == (
        "Ana Hide (2d20kh + - 1): (3) 17 → 16",
        "imported",
        None,
    )
    assert table.when("explain 5", "text") == "Bo 1d6/2: 5 → 2.5"


def test_dice_are_found_in_brackets_pools_and_inline_rolls(table):
    bracket = roll("(1d4)*2", 6, {"class": "NumericTerm", "number": 6}, dice=[die(4, 3)])
    pool = {"class": "PoolTerm", "terms": ["1d6", "1d8"], "results": [{"result": 2}, {"result": 7}]}
    pool["rolls"] = [roll("1d6", 2, die(6, 2)), roll("1d8", 7, die(8, 7))]
    fate = roll("2df + 1dc", 0, die(3, -1, 0, kind="FateDie"), die(2, 1, kind="Coin"))
    link = f'<a class="inline-roll inline-result" data-roll="{quote(json.dumps(roll("1d10", 9, die(10, 9))))}">9</a>'
    later = '<a class="inline-roll roll" data-formula="1d6">1d6</a>'
    said = message(1, "Ana", f"I take {link} or {later}", bracket, roll("{1d6,1d8}kh", 7, pool), fate)
    table.run("import " + as_lines(said))
    assert [faces for _, _, faces, _ in rolls_in(table)] == [[3], [2, 7], [-1, 0, 1], [9]]
    assert table.when("explain 4", "caption") == "I take 9 or 1d6"
    assert {each["die"] for each in table.when("stats", "groups")} == {"d4", "d6", "d8", "dF", "d10"}


def test_a_later_line_replaces_or_deletes_a_message(table):
    lines = [message(1, "Ana", "one"), message(2, "Ana", "two"), {"$$deleted": True, "_id": "id2"}]
    table.run("import " + as_lines(*lines, {"$$indexCreated": {}}, message(1, "Ana", "uno"), message(3, "", "rain")))
    assert notes_in(table) == ["note: Ana: uno", "note: rain"]


@pytest.mark.parametrize("place", ["content", "flavor"])
@pytest.mark.parametrize("mark", ['class="secret"', 'data-visibility="gm"', 'style="display: none"'])
def test_a_part_for_the_gm_is_sealed_and_the_rest_is_open(table, place, mark):
    said = message(1, "Ana", "", roll("1d20", 9)) | {place: f"Hide <span {mark}>DC <b {mark}>17</b></span>"}
    table.run("import " + as_lines(said))
    assert (notes_in(table), notes_in(table, "--players")) == (["note: Ana: DC 17"], [])
    assert table.when("explain 4 --players", "text") == "Ana Hide (1d20): 9"


@pytest.mark.parametrize("private", [{"whisper": ["gm"]}, {"blind": True}], ids=str)
def test_what_was_private_is_in_nothing_for_the_players(table, private):
    secret = message(2, "Mole", "walrus", roll("1d977", 613, die(977, 613))) | private
    assert table.when("import " + as_lines(message(1, "Ana", "hello"), secret), "sealed") == 1
    assert rolls_in(table) == [("Mole", "1d977", [613], 613)]
    copies = [table.exported("--format", each) for each in ("jsonl", "html", "markdown", "csv")]
    for copy in (*copies, table.exported("--story"), table.text("stats --players")):
        assert [word for word in ("walrus", "Mole", "d977") if word in copy] == []
    table.run("export -o night.html")
    assert table.when("verify night.html", "ok", "rolls.imported") == (True, 1)


EXPORT = """[1/2/2024, 11:59:00\u202fPM] Ana
Who goes
there?
---------------------------
[1/3/2024, 12:01:00 AM] GM
11
4d6 + 4 = 7 + 4 = 11
---------------------------
[1/3/2024, 12:01:00 PM] Ana
3d6cs>=5 = 1 = 1
"""


@pytest.mark.parametrize("saving", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")], ids=str)
def test_the_text_export_gives_totals_without_faces(table, saving):
    Path("log.txt").write_text(EXPORT, saving[0], newline=saving[1])
    reply = table.run("import log.txt")
    assert [each["session"] for each in reply["sessions"]] == ["2024-01-02", "2024-01-03"]
    assert "does not mark whispers" in reply["warnings"][0]
    assert rolls_in(table) == [("gm", "4d6 + 4", [], 11), ("Ana", "3d6cs>=5", [], 1)]
    assert notes_in(table) == ["note: Ana: Who goes there?"]
    assert table.when("import log.txt", "added") == 0


def test_a_text_export_can_be_sealed_whole(table):
    Path("log.txt").write_text(EXPORT, "utf-8")
    assert table.when("import log.txt --secret", "sealed", "warnings") == (3, [])
    assert "Who goes" not in table.exported("--campaign")

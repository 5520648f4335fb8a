"""Reading a saved Roll20 chat archive."""

import base64
import json
from pathlib import Path

from support.other_logs import as_page, inline, notes_in, roll20_id, rolls_in, shown, typed


def test_typed_and_inline_rolls_and_whose_they_are(table):
    sheet = inline("1d20+2[d4 bless]+2d6", 21, [12], [3, 4]) + inline("3[CON]", 3, attribute="original-title")
    page = as_page(
        shown(1, "Ana (GM)", typed("rolling 2d20kh1", 9, ("d20 dropped", 4), ("d20", 9)), "rollresult"),
        shown(2, "", typed("rolling 2dF", -1, ("dF", "-"), ("dF", "0")), "rollresult"),
        shown(3, "Bo", f'<div class="sheet-rolltemplate-atk"><div>{sheet}</div><div>Axe</div></div>'),
        shown(4, "", "<em>ouch</em> &lt;b&gt;"),
        shown(5, "", "The door opens.", "desc"),
    )
    assert table.when(f"import {page}", "tool", "messages", "rolls") == ("Roll20", 5, 4)
    assert rolls_in(table) == [
        ("Ana", "2d20kh1", [4, 9], 9),
        ("Ana", "2dF", [-1, 0], -1),
        ("Bo", "1d20+2[d4 bless]+2d6", [12, 3, 4], 21),
        ("Bo", "3[CON]", [], 3),
    ]
    assert notes_in(table) == ["note: Bo: ouch <b>", "note: The door opens."]
    assert table.when("explain 6", "caption", "time")[0] == "Axe"
    assert {each["die"]: each["count"] for each in table.when("stats Bo", "groups")} == {"d20": 1, "d6": 2}


def test_a_sum_of_explosions_is_shown_but_is_no_luck(table):
    table.run("import " + as_page(shown(1, "Ana", inline("1d6!!", 14, [14]))))
    assert (rolls_in(table), table.when("stats", "groups")) == ([("Ana", "1d6!!", [14], 14)], [])


def test_whispers_are_sealed(table):
    page = as_page(
        shown(1, "Bo", "hello"),
        shown(2, "(From Bo)", "walrus", "private whisper"),
        shown(3, "Bo", typed("(To GM) rolling d6", 4, ("d6", 4)), "rollresult private"),
    )
    assert table.when(f"import {page}", "sealed") == 2
    assert (notes_in(table)[1], rolls_in(table)) == ("note: Bo: walrus", [("Bo", "d6", [4], 4)])
    assert (notes_in(table, "--players"), rolls_in(table, "--players")) == (["note: Bo: hello"], [])


def test_an_archive_that_holds_its_messages_as_data(table):
    result = {
        "total": 8,
        "rolls": [{"type": "R", "sides": 6, "results": [{"v": 5}, {"v": 1, "d": True}]}, {"type": "M"}],
    }
    inside = [{"expression": "2d6k1+3", "results": result}]
    messages = {
        roll20_id(1): {"type": "gmrollresult", "who": "Ana", "origRoll": "2d6k1+3", "content": json.dumps(result)},
        roll20_id(2): {"type": "general", "who": "Ana", "content": "for $[[0]]", "inlinerolls": inside},
    }
    data = base64.b64encode(json.dumps([messages]).encode()).decode()
    assert table.when("import " + as_page(f'<script>var msgdata = "{data}";</script>'), "rolls", "sealed") == (2, 1)
    assert rolls_in(table) == [("Ana", "2d6k1+3", [5, 1], 8)] * 2
    assert table.when("explain 5", "caption") == "for 8"
    table.refuses("import " + as_page(f'<script>var msgdata = "{data[:-9]}";</script>'), "damaged")


def test_a_message_that_is_cut_short_comes_with_the_whole_page(table):
    whole = shown(1, "Ana", "hello") + shown(2, "Ana", inline("1d6", 4, [4]) + inline("1d8", 7, [7]))
    Path("cut.html").write_text(whole[: whole.rindex("<span")])
    assert table.when("import cut.html", "messages", "unread") == (1, ["message 2"])
    assert table.when(f"import {as_page(whole)}", "rolls") == 2

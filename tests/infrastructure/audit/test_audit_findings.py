"""What an audit points out, though it breaks no rule: rolls made again, and evenings left behind."""

import pytest

import rollbook
from support.forging import event, parsed, relink, saved

FAILED = "check Cy stealth vs 15 = 3"


@pytest.mark.parametrize(
    ("lines", "pairs"),
    [
        ([FAILED, "undo", "roll Cy d6", "check Cy stealth vs 15 = 19"], {3: 6}),
        ([FAILED, "undo", "check Bo stealth", "check Cy climb", "check Cy stealth +2 adv vs 12"], {3: 7}),
        ([FAILED, "undo", "scene The yard", "check Cy stealth vs 15"], {3: None}),
        ([FAILED, "undo", "scene The yard", "undo", "check Cy stealth vs 15"], {3: 7}),
        ([FAILED, "check Cy stealth vs 15 = 19", "undo 3"], {3: 4}),
        (["check Cy stealth", FAILED, "undo"], {4: None}),
        ([FAILED, "undo", FAILED, "undo", "check Cy stealth"], {3: 5, 5: 7}),
        ([FAILED, "undo", *["note and so on"] * 60, "check Cy stealth"], {3: 65}),
        (["roll Cy 1d20+3", "undo", "roll Cy d20+2d4", "roll Cy D20 + 15"], {3: 6}),
        (["damage Bo d6 by Cy", "undo", "roll Cy d6", "damage Bo d6 by Cy"], {3: 6}),
        (["roll Cy d6 --secret", "undo", "roll Bo d8 --secret"], {3: None}),
    ],
)
def test_an_undone_roll_is_paired_with_the_same_check_in_its_scene(table, lines, pairs):
    table.given("new --system d20", "add Cy Bo stealth=2 climb=1", *lines)
    undone = table.when("verify --players", "undone")
    assert {each["entry"]: (each["replaced_by"] or {}).get("entry") for each in undone} == pairs


def left_behind(report):
    return [(each["session"], each["after"], each["instead"]) for each in report["left_behind"]]


def test_a_campaigns_audit_names_the_evenings_that_were_left_behind(table):
    table.given("new e1 --system dice", "end", "new e2 --after e1", "roll d20", "end")
    assert left_behind(table.when("verify --campaign")) == []
    table.given("new e2b --after e1", "export --campaign -o all.jsonl")
    assert left_behind(rollbook.verify("all.jsonl")) == [("e2", "e1", "e2b")]
    assert "e2 was left behind: after e1, the campaign went on with e2b" in table.text("verify --campaign")
    table.given("new e3 --after e2")
    assert left_behind(table.when("verify --campaign")) == [("e2b", "e1", "e2")]
    table.given("end", "new e2c --after e1")
    assert [each[0] for each in left_behind(table.when("verify --campaign"))] == ["e2", "e2b", "e3"]


def test_which_evening_began_last_does_not_depend_on_whose_clock_it_was(table):
    table.given("new e1 --system dice", "end", "new west --after e1", "new east --after e1")
    lines = parsed(table.exported("--session e1"))
    for name, at in (("west", "2999-12-25T20:00:00-05:00"), ("east", "2999-12-25T23:00:00+01:00")):
        evening = parsed(table.exported(f"--session {name}"))
        event(evening, 1, "opened")["at"] = at
        relink(evening)
        lines += evening
    assert left_behind(rollbook.verify(saved(lines))) == [("east", "e1", "west")]

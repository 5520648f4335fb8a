"""Evenings made of another tool's log."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rollbook
from rollbook.infrastructure.chats import foundry, logs
from support import verifier
from support.forging import event, parsed, relink, saved
from support.other_logs import as_lines, as_list, die, message, notes_in, roll, rolls_in
from support.table import Table

D20 = roll("1d20", 7, die(20, 7))
TWO_EVENINGS = [message(0, "Ana", "7", D20), message(359, "Bo", "the <i>Pit</i> Trap"), message(719, "Ana", "7", D20)]


def names(table):
    return [each["name"] for each in table.when("sessions", "sessions")]


def test_six_hours_part_the_evenings_of_one_ended_campaign(location):
    with Table(location) as table:
        reply = table.run("import " + as_lines(*TWO_EVENINGS))
        assert [each["entries"] for each in reply["sessions"]] == [6, 4]
        assert all(name.startswith("2023-11-1") for name in names(table))
        assert table.when("state", "ended") is True
        assert table.when('log --campaign --find "pit trap"', "entries.#") == 1
        assert table.when("stats --campaign", "luck.0.who", "luck.0.count") == ("Ana", 2)
        table.run("export --campaign -o all.jsonl")
        assert table.when("verify all.jsonl", "ok", "rolls.imported") == (True, 2)
        assert "word of a file from Foundry VTT" in table.text("verify")
    verifier.verify("all.jsonl")


@pytest.mark.parametrize("game", ["", "--system d20", "--system athkri", "--system zuria", "--game own.toml"])
def test_play_goes_on_in_any_game(table, game):
    Path("own.toml").write_text('title = "Own"\n[check]\nroll = "d6+@stat"\n')
    last = table.when("import " + as_lines(*TWO_EVENINGS, message(720, "Mole", "hi", whisper=["gm"])), "session")
    table.given(f"new next --after {last} {game}", "roll Ana d6", "end", "export --campaign -o all.html")
    assert (table.when("verify --campaign", "ok"), table.when("verify all.html", "ok")) == (True, True)
    table.refuses("new later --after next --system simbran", "keeps its game")


def test_a_longer_copy_adds_only_what_is_new(table):
    table.run("import " + as_lines(*TWO_EVENINGS, message(720, "Mole", "hi", whisper=["gm"])))
    assert table.when("import messages.db", "added", "messages") == (0, 0)
    assert table.when("import " + as_list(TWO_EVENINGS[2], message(721, "Mole", "7", D20)), "messages") == 1
    assert (len(names(table)), len(rolls_in(table)), rolls_in(table, "--players")[-1][0]) == (3, 3, "Mole")
    table.run("export --campaign -o all.jsonl")
    assert table.when("verify all.jsonl", "ok") is True


def test_new_messages_never_branch_a_campaign_that_has_gone_on(table):
    table.run("new next --after " + table.when("import " + as_lines(*TWO_EVENINGS), "session"))
    reply = table.run("import " + as_lines(*TWO_EVENINGS, message(9000, "Ana", "later")))
    assert "a campaign apart" in reply["warnings"][0]
    assert notes_in(table) == ["note: Ana: later"]


def test_speakers_are_joined_and_any_name_will_do(table):
    file = as_lines(*(message(at, who, "hi") for at, who in enumerate(["Old name", "ANA", "Master", "12", "vs"])))
    table.run("new other --system dice")
    table.refuses(f'import {file} --as "Old nane=Ana"', "Old name")
    table.refuses(f"import {file} --as Ana", "takes a speaker and a name")
    table.run(f'import {file} --as "Old name=Ana" --as Master=gm')
    assert [name.lower() for name in table.when("state", "characters")] == ["ana", "(12)", "(vs)"]


def test_years_of_monsters_are_not_carried_along(table):
    nights = [
        [message(night * 999 + at, f"Orc {night}x{at}" if at else "Ana", "hi") for at in range(15)]
        for night in range(6)
    ]
    table.run("import " + as_lines(*(each for night in nights for each in night)))
    present = [name for name, sheet in table.when("state", "characters").items() if not sheet["removed"]]
    assert ("Ana" in present, len(present), table.when("verify --campaign", "ok")) == (True, 20, True)


def test_imported_text_stays_text(table):
    words = "&lt;script&gt;alert(1)&lt;/script&gt; **@everyone**\x1b[2J" + "<script>gone()</script>"
    table.run("import " + as_lines(message(1, "=1+1", words), message(2, "<img>", "", roll("=cmd()<i>", 1))))
    page, recap, rows = (table.exported("--format", each) for each in ("html", "markdown", "csv"))
    assert [mark for mark in ("<script>alert", "<img>", "cmd()<i>", "gone()", "\x1b") if mark in page] == []
    assert ("**@everyone" in recap, ",=" in rows) == (False, False)


def test_a_long_text_is_kept_whole(table):
    table.run("import " + as_lines(message(1, "", "ab" * 12_000, D20)))
    assert "".join(note.removeprefix("note: ") for note in notes_in(table)) == "ab" * 12_000


def test_a_few_unreadable_messages_are_named(table):
    bad = [message(800, "Bo", "", roll("1d6", None)), message(801, "Bo", "hi", timestamp="soon")]
    with Path(as_lines(*TWO_EVENINGS, *bad)).open("a") as file:
        file.write('{"_id": "cut sho')
    reply = table.run("import messages.db")
    assert (reply["messages"], reply["unread"]) == (3, ["line 4", "line 5", "line 6"])
    assert reply["warnings"] == ["3 messages could not be read: line 4, line 5 and line 6."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(TWO_EVENINGS)[:-20], "not whole JSON"),
        ('{"_id": "a", "name": "Goblin"}\n', "no chat log of Foundry VTT"),
        ('[{"_id": 1}, ' + "[" * 5000 + "]" * 5001, "nests"),
        (json.dumps([message(1, "Ana")]), "empty"),
        ("<html><p>A recipe</p></html>", "log.txt"),
    ],
    ids=range(5),
)
def test_a_damaged_or_foreign_file_writes_nothing(table, text, cause):
    table.run("new own --system dice")
    Path("log.txt").write_text(text)
    table.refuses("import log.txt", cause)
    assert names(table) == ["own"]


def test_a_folder_and_a_file_past_the_limit_are_refused(table, monkeypatch):
    table.run("new own --system dice")
    table.refuses("import .", "saveDataToFile")
    monkeypatch.setattr(logs, "LARGEST_LOG", 100)
    table.refuses("import " + as_lines(*TWO_EVENINGS), "more than Rollbook reads")


def test_an_imported_roll_is_not_judged_again(table):
    last = table.when("import " + as_lines(message(0, "Ana", "7", D20)), "session")
    table.run(f"new next --after {last}")
    table.refuses(f"amend {last}:4 roll Ana d20 vs 5", "not judged again")


def test_a_played_evening_cannot_pass_a_roll_off_as_imported(table):
    table.run("import " + as_lines(message(0, "Ana", "7", D20)))
    lines = parsed(table.exported())
    event(lines, 2, "entry.opened/1")["said"] = {"command": {"do": "note", "text": "x"}}
    lines[1]["events"][1] = ["note.taken/1", {"text": "x"}]
    assert rollbook.verify(saved(relink(lines)))["first_bad_entry"] == 4


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["alias", "faces", "results", "result", "terms", "total", "formula"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.sampled_from(["_id", "timestamp", "speaker", "content", "flavor", "rolls", "roll"]), ANY_JSON)
def test_a_message_of_any_shape_is_read_or_counted(key, value):
    log = foundry.from_lines(json.dumps(message(1, "Ana", "hi") | {key: value}))
    assert len(log.messages) + len(log.unread) == 1

"""What stays the GM's for good: each pupil's marks, and what the seats' keys follow from."""

import json

import pytest

from rollbook.domain.chance.generated import commitment
from rollbook.domain.chance.joint import key_in_series
from support import verifier
from support.forging import audit, event, parsed, relink
from support.seats import Seat
from support.table import Table, under_rules_version

MARKS = ("register", "intent", "stance", "asmoa")


@pytest.fixture
def lesson(table):
    table.given("new one --system zuria", "add Nerea charisma=1", "add Wolf intelligence=1 --npc")
    return table


def test_only_the_count_is_public_whatever_is_revealed(lesson):
    nerea = Seat(lesson, "Nerea")
    lesson.given("language Nerea register=yes intent=no", "check Nerea language=stance:no vs Wolf intelligence")
    lesson.given("check Nerea language=intent:no --secret", "ask check Nerea language=register:no")
    nerea.play("answer hinder=1")
    lesson.given("amend 5 language Nerea register=no asmoa=bai", "end", "reveal Wolf", "reveal all")
    lesson.given("export -o all.jsonl", "export --gm -o gm.jsonl")
    public = lesson.exported() + lesson.text("history Nerea language --from all.jsonl")
    assert not [mark for mark in MARKS if mark in public]
    assert "answers 1 of 2" in public
    questions = lesson.when("stats --language --from gm.jsonl", "language.Nerea.questions")
    assert [questions[code]["right"] for code in ("register", "intent")] == [0, 1]
    for copy in ("all.jsonl", "gm.jsonl"):
        assert lesson.when(f"verify {copy}", "ok", "unchecked_entries") == (True, [])
        assert verifier.verify(copy) > 0


def test_marks_in_the_open_fail_the_audit(lesson):
    lesson.run("language Nerea 1/1")
    lines = parsed(lesson.exported())
    event(lines, 4, "entry.opened")["said"]["command"]["answers"]["questions"] = [{"question": "intent", "right": True}]
    assert "not sealed" in audit(relink(lines))["findings"][0]["problem"]


def keys_in(lines):
    return [data for line in lines for name, data in line["events"] if name == "keys.begun/1"]


@pytest.mark.parametrize("version", [2, 3])
def test_no_key_or_face_after_a_restore_follows_from_what_the_end_disclosed(version):
    with under_rules_version(version, "book.db") as table:
        table.given("new one --system dice", "add Ana")
        ana = Seat(table, "Ana")
        table.run("backup backup.db")
        lost = table.when("roll Ana 20d100", "faces")
        table.run("end")
        seed = bytes.fromhex(event(parsed(table.exported()), 5, "seed.revealed")["value"])

        table.given("restore backup.db", "use one")
        assert table.when("explain 4 --players", "kind") == "restore"
        assert table.when("roll Ana 20d100", "faces") != lost
        ana.play("roll d20")
        lines = parsed(table.exported())
        newest = keys_in(lines)[-1]
        assert newest["salt"] == "" and newest["commitment"] != commitment(key_in_series(seed, "", 1, 0))
        word = table.ledger.entry(4).said.command.word
        assert word not in table.exported()
        table.refuses("reveal 4", "opens at the end")
        assert table.when("verify --players", "findings") == []

        table.given("end", "export -o all.jsonl")
        assert word in table.exported()
        assert table.when("verify --players", "ok", "dice", "unchecked_entries") == (True, "ok", [])
        assert verifier.verify("all.jsonl") == 21


def test_each_restore_gives_other_faces_and_leaves_ended_evenings_alone(table):
    table.given("new one --system dice --seed x", "end", "new two --after one", "backup backup.db")
    rolled = []
    for _ in range(2):
        table.given("restore backup.db", "use two")
        rolled.append(table.when("roll 20d100", "faces"))
    assert rolled[0] != rolled[1]
    assert table.when("state --session one", "entry") == 2


def test_no_salt_is_ever_disclosed_and_a_gms_export_still_serves_the_seats(table):
    table.given("new one --system dice", "add Ana")
    ana = Seat(table, "Ana")
    table.given("end", "reveal all", "new two --after one")
    ana.play("roll d20")
    table.given("export --gm --campaign -o gm.jsonl", "end", "reveal all")
    seals = [seal for line in parsed(table.exported("--gm --campaign")) for seal in line.get("secrets", [])]
    salts = [json.loads(seal["contents"])[0][1]["said"]["command"]["salt"] for seal in seals]
    assert [len(salt) for salt in salts] == [32, 32]
    assert not [salt for salt in salts if salt in table.exported("--campaign")]
    with Table("other.db") as ana.table:
        ana.table.run("import gm.jsonl")
        assert ana.play("roll d20")["source"] == "joint"
        assert ana.table.when("verify --players --campaign", "ok")

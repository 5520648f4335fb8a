"""The one file that a phone saves: the players' export, and then what the phone witnessed."""

import json
from pathlib import Path

import pytest

import rollbook


@pytest.fixture
def kept(table):
    table.given("new one --system dice", "add Iñaki", "end")
    first = table.when("receipt", "receipt")
    table.given("new two --after one", "roll Iñaki d20")
    return [first, table.when("receipt", "receipt")]


def save(record, encoding="utf-8", **witness):
    Path("phone.jsonl").write_text(record + json.dumps({"witness": witness}, ensure_ascii=False) + "\n", encoding)
    return "phone.jsonl"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_its_receipts_are_checked_with_no_other_argument(table, kept, encoding):
    report = rollbook.verify(save(table.exported("--campaign"), encoding, receipts=kept, warnings=["Iñaki"]))
    assert (report["ok"], report["receipts"]) == (True, "ok")
    assert [(each["evening"], each["matches"]) for each in report["receipts_given"]] == [("one", 3), ("two", 2)]


def test_a_record_shorter_than_what_was_seen_fails(table, kept, shell):
    shortened = table.exported().splitlines(keepends=True)[0]
    status, output, _ = shell("verify", save(shortened, receipts=kept[1:]))
    assert (status, "past the end" in output) == (1, True)


def test_unrecorded_requests_and_warnings_are_shown_and_fail_nothing(table, kept, shell):
    request = {"line": "roll d20", "sent": "2026-12-25T21:07:33Z", "after": kept[1]}
    file = save(table.exported(), receipts=kept[1:], unrecorded=[request], warnings=["Odd\x1b[2J\nPASSED"])
    assert rollbook.verify(file)["witness"] == {"unrecorded": [request], "warnings": ["Odd\x1b[2J\nPASSED"]}
    status, output, _ = shell("verify", file)
    assert (status, "not proof of one" in output, "  Odd [2J PASSED\n" in output) == (0, True, True)
    assert f"roll d20  (sent 2026-12-25T21:07:33Z, after {kept[1]})" in output


@pytest.mark.parametrize("receipts", [["hello"], "hello", [7]])
def test_a_witness_that_makes_no_sense_does_not_pass(table, kept, receipts):
    assert not rollbook.verify(save(table.exported(), receipts=receipts))["ok"]


def test_other_commands_read_it_as_the_export_that_it_is(table, kept, shell):
    file = save(table.exported("--campaign"), receipts=kept)
    assert shell("--from", file, "log") == shell("--players", "--session", "two", "log")
    assert shell("--from", file, "verify")[0] == 0


def test_a_book_names_the_evening_that_a_receipt_is_from(table, kept):
    report = table.verify(receipts=kept)
    assert [(each["verdict"], each["evening"]) for each in report["receipts_given"]] == [
        ("other_evening", "one"),
        ("matches", "two"),
    ]
    assert (report["ok"], "entry 3 of one" in report["findings"][0]["problem"]) == (False, True)

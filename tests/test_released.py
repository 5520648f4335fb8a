"""What a released Rollbook stored, which every later one must open whole. Never regenerate tests/released."""

import json
import shutil
from pathlib import Path

import pytest

import rollbook
from rollbook.domain.games.shipped import shipped_games
from rollbook.infrastructure.logformat.codec import Codec
from support import verifier
from support.forging import parsed
from support.schema import stored_schema
from support.table import ROOT, Table

FIRST = ROOT / "tests" / "released"
RELEASES = (FIRST, FIRST / "rules-2")
# Evenings that lean on each default of rules version 2 that version 3 changed.
BOOKS = (*RELEASES, FIRST / "rules-2-defaults")


def read(folder, name):
    return json.loads((folder / name).read_text("utf-8"))


def topics(schema):
    return {name for name in schema if "/" in name}


each_release = pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
each_session = pytest.mark.parametrize(
    ("folder", "name", "state"),
    [pytest.param(folder, *each, id=each[0]) for folder in BOOKS for each in read(folder, "states.json").items()],
)


def holds(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    return found == expected


@each_session
def test_the_released_book_opens_verifies_and_takes_more_entries(folder, name, state):
    with rollbook.open_book(shutil.copy(folder / "book.db", "old.db"), session=name) as book:
        assert holds(book.state(), state)
        assert book.verify(receipts=[state["receipt"]])["findings"] == []
        book.export("again.jsonl", gm=True)
        assert Path("again.jsonl").read_bytes() == (folder / f"{name}.gm.jsonl").read_bytes()
        assert book.run("note and on")["entry"] == state["entry"] + 1


@each_session
def test_the_released_exports_verify_and_import(folder, name, state):
    receipts = [state["receipt"]]
    for path in folder.glob(f"{name}.*"):
        assert rollbook.verify(path, receipts=receipts, record=True)["findings"] == []
    assert verifier.verify(folder / f"{name}.gm.jsonl", receipts) > 0
    with Table("new.db") as table:
        table.given(f'import "{folder / name}.gm.jsonl"')
        assert holds(table.state(), state)


@each_release
def test_each_released_type_still_reads_and_writes_what_it_did(folder):
    """A type may gain a field that is left out at its default, or another value for a field. Nothing else."""
    now = stored_schema()
    for name, released in read(folder, "schema.json").items():
        assert [field for field in now[name] if field not in released and " = " not in now[name][field]] == [], name
        for field, was in released.items():
            (kinds, _, default), (kinds_now, _, default_now) = was.partition(" = "), now[name][field].partition(" = ")
            assert set(kinds.split(" | ")) <= set(kinds_now.split(" | ")) and default == default_now, (name, field)


def test_each_event_that_the_release_lacks_is_kept_out_of_its_sessions():
    kinds = Codec(shipped_games()).stored_types()
    # A released type that has gained fields says of each event whether it uses them.
    varying = {topic for topic, kind in kinds.items() if isinstance(kind.since, property)}
    for version, folder in enumerate(RELEASES, 1):
        fixed = {topic for topic, kind in kinds.items() if topic not in varying and kind.since <= version}
        assert fixed == topics(read(folder, "schema.json")) - varying
    assert varying <= topics(read(RELEASES[-1], "schema.json"))


def test_the_released_files_hold_every_kind_of_event():
    held = set()
    for folder in RELEASES:
        for path in folder.glob("*.gm.jsonl"):
            events = [event for line in parsed(path.read_text("utf-8")) for event in line["events"]]
            held |= {name for name, _ in events} | {data["name"] for name, data in events if name == "rule.set/1"}
        assert topics(held) == topics(read(folder, "schema.json"))

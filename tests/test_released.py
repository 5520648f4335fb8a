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

RELEASED = ROOT / "tests" / "released"
STATES = json.loads((RELEASED / "states.json").read_text("utf-8"))
SCHEMA = json.loads((RELEASED / "schema.json").read_text("utf-8"))


def holds(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    return found == expected


@pytest.mark.parametrize("name", STATES)
def test_the_released_book_opens_verifies_and_takes_more_entries(name):
    with rollbook.open_book(shutil.copy(RELEASED / "book.db", "old.db"), session=name) as book:
        assert holds(book.state(), STATES[name])
        assert book.verify(receipts=[STATES[name]["receipt"]])["findings"] == []
        book.export("again.jsonl", gm=True)
        assert Path("again.jsonl").read_bytes() == (RELEASED / f"{name}.gm.jsonl").read_bytes()
        assert book.run("note and on")["entry"] == STATES[name]["entry"] + 1


@pytest.mark.parametrize("name", STATES)
def test_the_released_exports_verify_and_import(name):
    receipts = [STATES[name]["receipt"]]
    for path in RELEASED.glob(f"{name}.*"):
        assert rollbook.verify(path, receipts=receipts)["findings"] == []
    assert verifier.verify(RELEASED / f"{name}.gm.jsonl", receipts) > 0
    with Table("new.db") as table:
        table.given(f'import "{RELEASED / name}.gm.jsonl"')
        assert holds(table.state(), STATES[name])


def test_each_released_type_still_reads_and_writes_what_it_did():
    """A type may gain a field that is left out at its default, or another value for a field. Nothing else."""
    now = stored_schema()
    for name, released in SCHEMA.items():
        assert [field for field in now[name] if field not in released and " = " not in now[name][field]] == [], name
        for field, was in released.items():
            (kinds, _, default), (kinds_now, _, default_now) = was.partition(" = "), now[name][field].partition(" = ")
            assert set(kinds.split(" | ")) <= set(kinds_now.split(" | ")) and default == default_now, (name, field)


def test_each_event_that_the_release_lacks_is_kept_out_of_its_sessions():
    kinds = Codec(shipped_games()).stored_types()
    # A released type that has gained fields says of each event whether it uses them.
    released = {topic for topic, kind in kinds.items() if kind.since == 1 or isinstance(kind.since, property)}
    assert released == {name for name in SCHEMA if "/" in name}


def test_the_released_files_hold_every_kind_of_event():
    lines = [line for path in RELEASED.glob("*.gm.jsonl") for line in parsed(path.read_text("utf-8"))]
    assert {name for line in lines for name, _ in line["events"]} == {name for name in SCHEMA if "/" in name}

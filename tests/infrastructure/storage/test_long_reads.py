"""A stream that is read many rows at a time."""

import gc
from contextlib import closing

import pytest

import rollbook
from rollbook.infrastructure.application.sessions import collector_paused
from rollbook.infrastructure.logformat import packed
from rollbook.infrastructure.logformat.entries import StoredEntry


def test_a_damaged_page_in_the_middle_of_a_read_is_a_refusal(tmp_path):
    path = tmp_path / "book.db"
    with rollbook.open_book(path) as book:
        book.run("new --system dice")
        for number in range(40):
            book.run(f"note mark{number} {'rain ' * 100}")
    data = bytearray(path.read_bytes())
    size = int.from_bytes(data[16:18])
    start = data.rindex(b"mark20 ") // size * size
    data[start : start + size] = bytes(size)
    path.write_bytes(data)

    with closing(rollbook.open_book(path)) as book, pytest.raises(rollbook.Refusal, match="Put a backup in its place"):
        book.state()


def test_a_long_load_leaves_the_collector_as_the_program_had_it():
    gc.freeze()
    frozen = gc.get_freeze_count()
    with collector_paused():
        made = [[] for _ in range(20_000)]
    assert gc.isenabled()
    assert frozen - len(made) < gc.get_freeze_count() <= frozen


def test_packed_records_are_unpacked_a_page_at_a_time(monkeypatch):
    unpacked, unpack = [], packed._unpack
    monkeypatch.setattr(packed, "_PLAIN_PAGES", 0)
    monkeypatch.setattr(packed, "_unpack", lambda page: unpacked.append(page) or unpack(page))
    rest = packed.PackedEntries(StoredEntry(number, (), b"") for number in range(1, 1101)).after(300)
    assert (next(rest).number, len(unpacked)) == (301, 1)
    assert [each.number for each in rest] == list(range(302, 1101))

"""A file is replaced unasked only by a later export of the same session, for the same readers."""

import os
import shutil
from pathlib import Path

import pytest

import rollbook
from support.table import ROOT, Table

WRITERS = [
    *(f"export -o out.{ending}" for ending in ("jsonl", "html", "md", "csv")),
    *(f"export --story -o out.{ending}" for ending in ("md", "html")),
    *(f"stats --language -o out.{ending}" for ending in ("csv", "html")),
]
each_writer = pytest.mark.parametrize("line", WRITERS)
each_export = pytest.mark.parametrize("line", WRITERS[:6])
posix = pytest.mark.skipif(os.name != "posix", reason="making a link needs POSIX")


@pytest.fixture
def table(table):
    table.given("new night --system zuria", "add Ane Jon", "language Ane register=yes", "roll d20 --secret # a trap")
    return table


def file_of(line):
    return Path(line.split()[-1])


def is_kept(table, line, why):
    path = file_of(line)
    before = path.read_bytes()
    table.refuses(line, why)
    assert path.read_bytes() == before
    table.given(f"{line} --force", line)
    assert path.read_bytes() != before


@each_writer
@pytest.mark.parametrize("own", [b"# My notes\nThe butler did it\n", b"\xff\xfe\0", b"<!doctype html>", b"{}"])
def test_the_gms_own_file_is_kept(table, line, own):
    file_of(line).write_bytes(own)
    is_kept(table, line, "not stamped as an export of this session")


@each_writer
def test_an_export_is_brought_up_to_date_whatever_its_line_ends_or_language(table, line):
    path = file_of(line)
    path.touch()
    table.given(f"{line} --lang eu", "language Jon register=no", "note later")
    path.write_bytes(before := path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    table.given(line)
    assert path.read_bytes().replace(b"\r", b"") != before.replace(b"\r", b"")


@each_writer
def test_another_sessions_export_is_kept_though_it_has_the_same_name(table, line):
    with Table("other.db") as other:
        other.given("new night --system zuria", "add Ane", "roll d6", line)
    is_kept(table, line, "holds another session")


@each_export
@pytest.mark.parametrize(("first", "then"), [("--gm", ""), ("", "--gm")])
def test_an_export_for_other_readers_is_kept(table, line, first, then):
    table.given(line.replace("-o", f"{first} -o"))
    is_kept(table, line.replace("-o", f"{then} -o"), "other readers")


def test_one_pupils_report_replaces_neither_anothers_nor_the_classs(table):
    table.given("stats --language -o out.html")
    is_kept(table, "stats Ane --language -o out.html", "other readers")
    is_kept(table, "stats Jon --language -o out.html", "other readers")


@pytest.mark.parametrize("line", [line for line in WRITERS if line != "export -o out.html"])
def test_an_export_that_the_gm_has_written_in_is_kept(table, line):
    table.given(line)
    with file_of(line).open("a", encoding="utf-8") as file:
        file.write("And Jon owes the ferryman.\n")
    is_kept(table, line, "changed after Rollbook wrote it")


@each_writer
def test_a_campaigns_file_grows_and_is_not_cut_down_to_one_evening(table, line):
    whole = line.replace("-o", "--campaign -o")
    table.given(whole, "end", "new two --after night", whole, "end", "new three --after two", whole)
    is_kept(table, line, "entries that this export lacks")


@each_writer
def test_entries_that_a_backup_lacks_are_kept(table, line):
    table.given("backup old.db", "roll d6", line)
    with Table("old.db") as restored:
        restored.given("roll d8", "roll d10")
        is_kept(restored, line, "entries that this export lacks")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("export --gm -o out.jsonl", "export --gm --format markdown -o out.jsonl"),
        ("export -o out.html", "export --story -o out.html"),
        ("export -o out.md", "export --story -o out.md"),
        ("export --gm -o out.csv", "stats --language -o out.csv"),
        ("stats --language -o out.html", "export --gm -o out.html"),
    ],
)
def test_an_export_is_not_replaced_by_one_that_tells_less(table, first, then):
    table.given(first)
    is_kept(table, then, "another kind of export")


def test_a_full_history_replaces_the_story_of_it(table):
    table.given("export --story -o out.html", "export -o out.html")
    assert rollbook.verify("out.html")["page"] == "ok"


def test_a_table_with_no_rows_yet_is_replaced(table):
    table.given("new empty --system dice", "export -o out.csv", "roll d6", "export -o out.csv")
    assert len(Path("out.csv").read_bytes().splitlines()) == 2


def test_what_a_phone_witnessed_is_kept(table):
    Path("out.jsonl").write_text(table.exported() + '{"witness":{"warnings":["undone"]}}\n', "utf-8")
    is_kept(table, "export -o out.jsonl", "witnessed")


def test_an_earlier_releases_page_is_known_by_its_record():
    folder = ROOT / "tests" / "released" / "rules-2"
    shutil.copy(folder / "gela.html", "out.html")
    with rollbook.open_book(shutil.copy(folder / "book.db", "old.db"), session="gela") as book:
        book.export("out.html")
    assert rollbook.verify("out.html")["page"] == "ok"


@pytest.mark.parametrize("spelt", ["~/gm.jsonl", "./gm.jsonl", pytest.param("link.jsonl", marks=posix)])
def test_the_export_being_read_is_never_replaced(table, spelt, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    table.given("export --gm -o gm.jsonl")
    if spelt == "link.jsonl":
        os.link("gm.jsonl", spelt)
    table.refuses(f"export --from ~/gm.jsonl -o {spelt} --force", "being read")


def test_a_program_needs_force_where_the_command_does(table):
    table.export("own.jsonl", gm=True)
    with pytest.raises(rollbook.Refusal, match="other readers"):
        table.export("own.jsonl")
    assert table.export("own.jsonl", force=True)["gm"] is False


def test_the_demo_replaces_nothing_in_its_folder(shell):
    Path("doctored.jsonl").write_text("mine")
    assert Path(shell.json("demo", "--folder", ".")["files"][0]).name == "crypt-2.jsonl"
    assert Path("doctored.jsonl").read_text() == "mine"

import csv
import io
import json
import os
import tracemalloc
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import rollbook
from support.forging import parsed, saved
from support.table import Table

HOSTILE = "</script><script>alert(1)</script> *a* _b_ `c` [d](e) ![f](g) ~~h~~ <b>&amp; | # http://x.example \\"


@pytest.fixture
def table(table):
    table.given(
        "new night --system zuria",
        'add Iñaki "=SUM(A1)" "@me" "-x"',
        "scene +1 for the view",
        'check "=SUM(A1)" -1 vs "@me" = +-0+ / -000 --why "=1+1"',
        'damage "-x" 2',
        "undo",
        "check Iñaki --secret",
        f"note {HOSTILE}",
    )
    return table


def test_json_lines_has_one_entry_a_line(table):
    assert [line["entry"] for line in parsed(table.exported())] == list(range(1, 9))


def test_markdown_shows_users_text_as_text(table):
    table.given(f"scene {HOSTILE}", f"roll d6 # {HOSTILE}", "scene Last")
    tokens = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(table.exported("--format markdown"))
    inline = [child for token in tokens for child in token.children or []]
    assert "".join(child.content for child in inline if child.type == "text").count(HOSTILE) == 3
    assert not {child.type for child in inline} & {"html_inline", "link_open", "image"}
    assert sum(child.type == "s_open" for child in inline) == 1


def test_csv_has_a_row_for_each_side_and_mark_with_no_formulas_and_numbers_as_numbers(table):
    table.export("night.csv")
    data = Path("night.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert data.startswith(b"\xef\xbb\xbfentry,time,scene,who,what,faces,source,modifiers,total,target,outcome,")
    assert [(row["who"], row["faces"], row["total"], row["outcome"], row["in_force"]) for row in rows] == [
        ("'=SUM(A1)", "[+-0+]", "0", "success", "true"),
        ("'@me", "[-000]", "-1", "failure", "true"),
        ("'-x", "", "2", "", "false"),
        ("", "", "", "", "true"),
    ]
    assert (rows[0]["scene"], rows[0]["reason"], rows[0]["modifiers"]) == ("'+1 for the view", "'=1+1", "-1")


@pytest.mark.parametrize("target", ["book.db", "book.db-wal", "link.jsonl", "other.db"])
def test_an_export_is_never_written_over_a_database(table, target):
    if target == "link.jsonl":
        if os.name != "posix":
            pytest.skip("needs POSIX: a symlink")
        Path("link.jsonl").symlink_to("book.db")
    table.given("backup other.db")
    table.refuses(f"export --format jsonl -o {target}", "never written over")
    assert table.verify()["ok"]


def test_an_export_is_written_whole_or_not_at_all(table, monkeypatch):
    def half(evenings, format, separator):
        yield b"half"
        raise OSError(28, "No space left on device")

    Path("night.md").write_text("the old recap")
    monkeypatch.setattr("rollbook.infrastructure.application.formats.render", half)
    table.refuses("export -o night.md", "No space left")
    assert (Path("night.md").read_text(), list(Path().glob(".rollbook*"))) == ("the old recap", [])


@pytest.mark.parametrize("name", ["night.jsonl", "night.html"])
def test_a_gms_export_imports_and_exports_again_byte_for_byte_and_play_goes_on(table, name):
    table.export(name, gm=True)
    with Table("other.db") as other:
        assert "still open" in other.when(f"import {name}", "warnings.0")
        other.export(f"again-{name}", gm=True)
        assert Path(f"again-{name}").read_bytes() == Path(name).read_bytes()
        assert other.when("roll 9d100", "faces") == table.when("roll 9d100", "faces")


def test_import_matches_by_session_id(table):
    table.export("short.jsonl", gm=True)
    table.given("note more")
    table.export("long.jsonl", gm=True)
    with Table("other.db") as other:
        other.given("new night --system dice")
        added = [other.when(f"import {name}.jsonl", "session", "added") for name in ("short", "short", "long", "short")]
        assert added == [("night-2", 8), ("night-2", 0), ("night-2", 1), ("night-2", 0)]
        other.given("note here")
        table.given("note there", "note and on", "export --gm -o diverged.jsonl")
        other.refuses("import diverged.jsonl", "diverge at entry 10")


def test_import_stores_all_of_a_campaign_or_none(table):
    table.given("end", "new two --after night", "note x")
    lines = parsed(table.exported("--gm --campaign"))
    lines[-1]["link"] = "00" * 32
    with Table("other.db") as other:
        other.given("new own --system dice")
        other.refuses(f"import {saved(lines)}", "line 11")
        assert other.when("sessions", "sessions.#") == 1


def test_a_players_export_cannot_be_imported(table):
    table.export("players.jsonl")
    table.refuses("import players.jsonl", "export --gm")


def test_a_long_session_goes_through_every_page_boundary(table, monkeypatch):
    monkeypatch.setattr("rollbook.infrastructure.storage.mapper.PAGE", 7)
    monkeypatch.setattr("rollbook.infrastructure.logformat.packed._PAGE", 3)
    monkeypatch.setattr("rollbook.infrastructure.logformat.packed._PLAIN_PAGES", 2)
    monkeypatch.setattr("rollbook.infrastructure.application.importing._BATCH", 2)
    table.given("reveal 7", "roll d6", "end", "note after", "export --gm -o night.jsonl")
    with Table("other.db") as other:
        other.given("import night.jsonl")
        assert other.run("log --players") == other.run("log") == table.run("log")
        assert other.when("verify --players", "ok", "dice") == (True, "ok")


RESAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "respelt": lambda text: "\n".join(json.dumps(line) for line in parsed(text)).encode(),
}


@pytest.mark.parametrize("resave", RESAVINGS.values(), ids=RESAVINGS)
def test_an_export_still_verifies_after_its_journey(table, resave):
    Path("night.jsonl").write_bytes(resave(table.exported()))
    assert rollbook.verify("night.jsonl", receipts=[table.when("receipt", "receipt")])["ok"]


def test_a_cut_off_export_names_the_line_and_how_far_it_was_good(table):
    Path("cut.jsonl").write_bytes(table.exported("--gm")[:-30].encode())
    report = rollbook.verify("cut.jsonl")
    assert (report["first_bad_entry"], report["findings"][0]["problem"]) == (8, "entry 8 (line 8): the line is cut off")
    table.refuses("import cut.jsonl", "good up to entry 7")
    assert table.when("state --from cut.jsonl", "entry", "warnings.#") == (7, 1)


def test_a_page_cut_off_between_two_lines_is_noticed(table):
    page = table.exported("--format html")
    Path("cut.html").write_text(page[: page.index('{"entry":5,')], "utf-8")
    assert rollbook.verify("cut.html")["first_bad_entry"] == 5


def test_a_key_given_twice_is_refused(table):
    Path("twice.jsonl").write_text(table.exported().replace('{"entry":3,', '{"entry":9,"entry":3,'), "utf-8")
    assert "key twice" in rollbook.verify("twice.jsonl")["findings"][0]["problem"]


def test_a_newer_format_and_a_file_that_is_no_export_are_refused(table):
    lines = parsed(table.exported())
    lines[0] |= {"format": 2, "novelty": True}
    table.refuses(f"verify {saved(lines)}", "Upgrade Rollbook")
    Path("junk.jsonl").write_bytes(bytes(range(256)))
    table.refuses("verify junk.jsonl", "not a Rollbook export")


@pytest.mark.parametrize(("tail", "problem"), [(None, "limit of 8 MB"), (b"[" * 1_000_000, "limit of 32")])
def test_an_export_past_its_limits_is_refused_in_little_memory(table, tail, problem):
    Path("big.jsonl").write_bytes(table.exported().encode() + b'{"entry":9,"events":' + (tail or b""))
    if tail is None:
        os.truncate("big.jsonl", 500_000_000)
    tracemalloc.start()
    report = rollbook.verify("big.jsonl")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (problem in report["findings"][0]["problem"], peak < 40_000_000) == (True, True)


def test_a_backup_is_a_whole_book_even_during_play(table):
    table.given("backup safe.db")
    table.refuses("backup safe.db", "--force")
    table.refuses("backup book.db --force", "in use")
    with Table("safe.db") as copy:
        assert copy.exported("--gm") == table.exported("--gm")

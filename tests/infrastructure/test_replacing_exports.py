"""A GM's export is not lost to one that holds less."""

import os
from pathlib import Path

import pytest
from rollbook.infrastructure.exports.recognising import kept_from_players

import rollbook

NAMES = ["gm.jsonl", "gm.html", "gm.md", "gm.csv"]
posix = pytest.mark.skipif(os.name != "posix", reason="making a link needs POSIX")


@pytest.fixture
def table(table):
    table.given("new night --system dice", "roll d20 --secret # a trap")
    return table


@pytest.mark.parametrize("name", NAMES)
def test_the_players_export_replaces_a_gms_only_by_force(table, name):
    table.given(f"export --gm -o {name}", f"export --gm -o {name}")
    before = Path(name).read_bytes()
    table.refuses(f"export -o {name}", "--force")
    table.refuses(f"export --format csv -o ./{name}", "--force")
    assert Path(name).read_bytes() == before
    table.given(f"export -o {name} --force", f"export -o {name}")
    assert b"a trap" not in Path(name).read_bytes()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_gms_export_is_known_after_it_was_saved_again_under_another_name(table, name, encoding):
    table.given(f"export --gm -o {name}")
    Path("copy.html").write_text(Path(name).read_text("utf-8-sig"), encoding, newline="\r\n")
    table.refuses("export -o copy.html", "GM's export")


def test_a_gms_recap_does_not_replace_the_export_with_the_seeds(table):
    table.given("export --gm -o gm.jsonl")
    table.refuses("export --gm --format markdown -o gm.jsonl", "seeds")


@pytest.mark.parametrize("spelt", ["~/gm.jsonl", "./gm.jsonl", pytest.param("link.jsonl", marks=posix)])
def test_the_export_being_read_is_never_replaced(table, spelt, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    table.given("export --gm -o gm.jsonl")
    if spelt == "link.jsonl":
        os.link("gm.jsonl", spelt)
    table.refuses(f"export --from ~/gm.jsonl -o {spelt} --force", "being read")


def test_a_program_may_replace_what_it_wrote_but_needs_force_for_any_other_gms_export(table):
    table.export("own.jsonl", gm=True)
    assert table.export("own.jsonl")["gm"] is False
    table.given("export --gm -o gm.jsonl")
    with pytest.raises(rollbook.Refusal, match="GM's export"):
        table.export("gm.jsonl")
    assert table.export("gm.jsonl", force=True)["gm"] is False


EVENINGS = [
    ["dice", "note --secret there is a secret", "amend 3 note --secret a secret door", "undo", "redo"],
    ["dice", "roll d6 --secret", "undo # the butler", "redo # the maid", "amend 3 roll d6+1 --secret"],
    ["dice", "note a secret", "roll d6 # hidden", "roll d6 --secret", "reveal 5"],
    [
        "dice",
        "roll d6 vs 3 --secret",
        "dispute 3 # why",
        "ruling 4 failure # so",
        "dispute 3 --by Ana",
        "ruling 6 stands",
        "undo",
    ],
    ["athkri", "roll Ana 2d6 vs 9 --secret", "undo 3", "end"],
    ["simbran", "check Ana climb hidden=-20 = 50", "amend 3 check Ana climb hidden=5 = 50", "undo 3"],
    ["simbran", "check Ana climb hidden=-20 vs 50 = 50", "dispute 3 # why", "ruling 4 failure # so"],
    ["simbran", "check Ana climb hidden=-20 = 2", "check Ana climb hidden=-20 = 99 7"],
    ["zuria", "add Bo climb=3", "check Ana climb vs Bo climb --secret"],
]


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda lines: lines[1])
@pytest.mark.parametrize("ending", ["md", "csv"])
def test_a_recap_or_a_table_is_a_gms_exactly_when_it_tells_more_than_the_players(table, evening, ending):
    gm, players = Path(f"gm.{ending}"), Path(f"players.{ending}")
    table.given(f"new two --system {evening[0]}", "add Ana climb=2")
    for line in evening[1:]:
        table.given(line, f"export --gm -o {gm}", f"export -o {players}")
        assert kept_from_players(players) is None, players.read_text("utf-8")
        assert bool(kept_from_players(gm)) == (gm.read_bytes() != players.read_bytes()), gm.read_text("utf-8")

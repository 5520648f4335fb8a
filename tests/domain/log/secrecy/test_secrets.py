import json

import pytest

MARK = "zanzibar"


@pytest.fixture
def table(table):
    table.given(f"new night --system simbran --seed {MARK}", "add Bruno climb=35:DE", "add Spy sneak=50 --npc --open")
    return table


def everything_for_players(table):
    exports = [table.exported("--format", name) for name in ("jsonl", "markdown", "csv", "html")]
    lines = ["log", "state", "verify", "replay", "stats", "history Bruno", "sessions", "whatif --rule improve-at=1"]
    lines += [f"explain {number}" for number in range(1, table.ledger.last + 1)]
    return "".join([*exports, *(json.dumps(table.run(f"{line} --players")) for line in lines)])


def play_secrets(table):
    table.given(
        f"check Spy sneak +987654321:{MARK} --secret --why {MARK}",
        f"check Bruno climb hidden=-987654321:{MARK} vs 50 = 60 # {MARK}",
        f"note --secret {MARK}",
        f"amend 4 check Spy sneak +987654322:{MARK} --secret",
        f"amend 5 check Bruno climb hidden=-987654322 vs 50 --why {MARK}",
        f"dispute 5 --why {MARK}",
        f"ruling 4 failure --why {MARK}",
        "amend 2 add Bruno climb=36:DE --rejudge",
        "undo 6",
    )


def test_nothing_bound_for_players_holds_a_secret_or_a_seed(table):
    play_secrets(table)
    seeds = json.loads(table.exported("--gm").splitlines()[0])["seeds"]
    public = everything_for_players(table)
    assert MARK in table.exported("--gm")
    assert not [each for each in (MARK, "9876543", "9876542", *seeds.values()) if each in public]


def test_the_players_copy_has_the_same_receipts_and_passes(table, shell):
    play_secrets(table)
    table.export("players.jsonl")
    receipts = [f"--receipt={each['receipt']}" for each in table.when("log", "entries")]
    report = shell.json("verify", "players.jsonl", *receipts)
    assert (report["ok"], report["receipts"], report["dice"]) == (True, "ok", "unrevealed")
    rolls = {"generated": 1, "entered": 1, "joint": 0, "imported": 0, "voided": 0, "sealed": 2}
    assert report["rolls"] == table.when("verify", "rolls") == rolls
    assert (report["sealed_entries"], report["unchecked_entries"]) == ([4, 5, 6], list(range(4, 13)))


def test_a_correction_rejudges_a_secret_without_saying_whether_it_did(table):
    table.given("check Spy sneak = 40 --secret")
    table.given("amend 3 add Spy sneak=60 --npc --open --rejudge", "amend 2 add Bruno climb=1")
    assert table.when("explain 4", "total") == 100
    touching, not_touching = (json.loads(line)["events"][-2:] for line in table.exported().splitlines()[4:])
    assert [name for name, _ in touching] == [name for name, _ in not_touching] == ["entry.restated/1", "part.sealed/1"]


def test_revealing_one_secret_opens_its_corrections_and_no_other_secret(table):
    table.given("check Spy sneak = 40 --secret", f"check Spy sneak +1:{MARK} --secret")
    table.given("amend 3 add Spy sneak=60 --npc --open --rejudge", "reveal 4")
    assert table.when("explain 4 --players", "total") == 100
    assert MARK not in everything_for_players(table)
    assert table.when("verify --players", "ok", "unchecked_entries") == (True, [5, 6])


def test_reveal_all_waits_for_the_end_and_then_proves_every_die(table):
    play_secrets(table)
    table.refuses("reveal all", "waits for the end")
    table.given("end", "reveal all")
    assert table.when("verify --players", "ok", "dice", "unchecked_entries") == (True, "ok", [])
    assert table.run("log --players") == table.run("log")
    table.refuses("reveal all", "already")


@pytest.mark.parametrize(
    ("first", "second"),
    [("", "--secret"), ("--secret", ""), ("hidden=1", ""), ("", "hidden=1"), ("hidden=1", "hidden=1 --secret")],
)
def test_an_amendment_cannot_change_secrecy(table, first, second):
    table.given(f"check Bruno climb {first}")
    table.refuses(f"amend 4 check Bruno climb {second}", "cannot change what is secret")


@pytest.mark.parametrize("words", ["help=2", "hinder=1", "language=3/3"])
def test_a_secret_line_that_would_move_a_help_point_is_refused(table, words):
    table.given("new --system zuria", "add Malen")
    table.refuses(f"check Malen {words} --secret", "public")


def test_a_ruling_is_public_on_a_hidden_roll_and_sealed_on_a_secret_one(table):
    table.given(
        "check Bruno climb hidden=-5 vs 200 = 50", "check Spy sneak --secret", "ruling 4 success", "ruling 5 success"
    )
    assert table.when("explain 4 --players", "outcome") == "success"
    assert "success" not in table.exported().splitlines()[-1]


def test_reveal_all_goes_in_steps_when_there_is_too_much(table, monkeypatch):
    monkeypatch.setattr("rollbook.domain.log.secrecy.reveal.REVEALED_AT_ONCE", 1)
    table.given("note --secret a", "note --secret b", "end")
    assert "again" in table.when("reveal all", "warnings.0")
    assert table.when("verify --players", "ok", "unchecked_entries") == (True, [5])
    assert table.when("reveal all", "warnings") == table.when("verify --players", "unchecked_entries") == []


def test_the_players_view_cannot_write(table):
    table.refuses("roll d6 --players", "only for looking")
    table.refuses("export --gm --players", "opposite")

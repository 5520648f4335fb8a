"""Undoing, redoing and amending what is, or was, secret."""

import pytest

from support.forging import audit, event, parsed, relink
from support.table import under_rules_version

START = ("new --system simbran --seed x", "add Ana climb=30")
SECRETS = ("note --secret the duke", "check Ana climb hidden=-5 vs 50 = 40")


@pytest.fixture
def table(table):
    table.given(*START)
    yield table
    assert table.when("verify", "findings") == table.when("verify --players", "findings") == []


@pytest.fixture
def older(tmp_path):
    with under_rules_version(1, tmp_path / "older.db") as older:
        older.given(*START)
        yield older
        assert older.when("verify", "findings") == older.when("verify --players", "findings") == []


def restated(table):
    return [part.entry for part in table.ledger.entries[-1].restated]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("undo", ["undo", "undo 3", "undo --to 2"])
def test_the_reasons_for_undoing_and_redoing_a_secret_open_with_it(table, secret, undo):
    table.given(secret, f"{undo} # butler", "redo --why gardener")
    assert all(word in table.text("log") and word not in table.exported() for word in ("butler", "gardener"))
    table.given("reveal 3")
    assert table.run("log --players") == table.run("log")


def test_an_undo_of_several_secrets_opens_with_the_last(table):
    table.given(*SECRETS, "undo --to 2 # butler", "dispute 5 # cook", "reveal 4")
    assert "butler" not in table.exported()
    table.refuses("ruling 5 success", "not a roll")
    table.given("reveal 3")
    assert all(word in table.text("log --players") for word in ("butler", "cook"))


def test_an_undo_can_be_revealed_without_its_secret(table):
    table.given(SECRETS[0], "undo # butler", "reveal 4")
    assert "butler" in table.exported()
    assert "duke" not in table.exported()
    assert "entry 3" in table.text("reveal 3")


def test_an_undo_of_an_open_entry_stays_open(table):
    table.given("note rain", SECRETS[0], "undo 3 # it was dry")
    assert "it was dry" in table.text("log --players")


def test_older_rules_refuse_the_reason_that_they_cannot_seal(older):
    older.given(SECRETS[0])
    older.refuses("undo # butler", "note --secret")
    older.given("undo")
    older.refuses("redo # gardener", "note --secret")
    older.given("redo", "reveal 3", "undo # known by now")


@pytest.mark.parametrize("book", ["table", "older"])
@pytest.mark.parametrize("line", ["note rain", "check Ana climb vs 50"])
def test_an_amendment_of_a_revealed_secret_is_public_and_cannot_claim_otherwise(request, book, line):
    table = request.getfixturevalue(book)
    table.given(f"{line} --secret", "reveal 3")
    table.refuses(f"amend 3 {line} --secret # butler", "players would see")
    table.given(f"amend 3 {line} # cook")
    assert "cook" in table.text("log --players")


def test_a_revealed_hidden_modifier_is_amended_as_an_open_one(table, older):
    for each in (table, older):
        each.given(SECRETS[1], "reveal 3")
        each.refuses("amend 3 check Ana climb hidden=-9 vs 50", "was revealed")
    assert table.when("amend 3 check Ana climb -9 vs 50", "total") == 61


def test_a_secret_is_restated_only_if_the_table_before_it_changes(table, older):
    for each in (table, older):
        each.given("note rain", *SECRETS, "amend 3 note snow")
    assert (restated(table), restated(older)) == ([3], [3, 4, 5])
    table.given("amend 2 add Ana climb=31 --rejudge")
    assert restated(table) == [2, 4, 5]


def test_a_secret_after_the_table_has_come_back_is_left_alone(table):
    table.given("scene Cave", SECRETS[0], "scene Hall", SECRETS[0], "amend 3 scene Pit")
    assert restated(table) == [3, 4]


def test_the_players_audit_misses_a_secret_that_should_have_been_restated(table):
    table.given("check Ana climb --secret", "amend 2 add Ana climb=31 --rejudge")
    lines = parsed(table.exported())
    assert event(lines, 4, "part.sealed")
    del lines[3]["events"][-2:]
    assert audit(relink(lines))["first_bad_entry"] == 4


def test_the_audit_counts_secrets_and_not_the_corrections_that_reach_them(table):
    table.given(SECRETS[0], "amend 2 add Ana climb=31")
    assert table.when("verify --players", "sealed_entries", "unchecked_entries") == ([3], [3, 4])
    assert "What is sealed (1 entry)" in table.text("verify --players")
    assert "no other roll or note: entry 4." in table.text("verify --players")
    assert "unchecked: 1." in table.text("replay --players")

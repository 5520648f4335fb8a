import csv

import pytest

import rollbook
from support.forging import audit, event, parsed, relink, saved


@pytest.fixture
def table(table):
    table.given(
        "new one --system zuria --rule penalties=sum",
        "add Malen Peru traits=stubborn track=4/3/1/1/1",
        "add Rat1-2 --npc",
        "equip Malen weapon axe 3 -1",
        "equip Malen armour torso",
        "damage Malen 6",
        "roll Malen d6",
        "remove Peru Rat1",
        "end",
        "note written after the end",
        "new aside --system dice",
        "new two --after one --rule help=2",
        "roll Malen d6",
    )
    return table


def test_sheets_equipment_and_house_rules_carry_over(table):
    before, after = table.run("state --session one"), table.state()
    assert after["characters"]["Malen"] == before["characters"]["Malen"] | {"help": 2}
    assert (after["rules"]["penalties"], list(after["characters"])) == ("sum", ["Malen", "Peru", "Rat2"])
    table.given("return Peru")


def test_running_damage_and_tables_carry_over(table):
    table.given("new s --system simbran", "add Bruno climb=35:DE", "damage Bruno 4", "table general 1:done:yes", "end")
    assert "damage" not in table.run("new --after s")
    assert (table.sheet("Bruno", "damage"), table.when("check Bruno climb = 50", "result")) == (4, "done")


def test_a_campaign_keeps_its_game_and_session_names_are_unique(table):
    table.refuses("new --after one --system athkri", "keeps its game")
    table.refuses("new ONE --system dice", "already")
    first, second = (table.when("new --system dice", "session") for _ in range(2))
    assert second == f"{first}-2"


def test_sessions_shows_each_campaigns_evenings_in_order(table):
    rows = [
        (each["name"], each["evening"], each["ended"], each["current"]) for each in table.when("sessions", "sessions")
    ]
    assert rows == [("one", 1, True, False), ("two", 2, False, True), ("aside", 1, False, False)]


def test_campaign_commands_cover_every_evening(table):
    assert table.when("verify --campaign", "ok", "sessions.#", "rolls.generated") == (True, 2, 2)
    assert table.when("stats Malen --campaign", "groups.0.count") == 2
    rows = csv.DictReader(table.exported("--campaign --format csv").splitlines())
    assert {row["session"] for row in rows} == {"one", "two"}
    table.run("export --campaign -o all.html")
    assert rollbook.verify("all.html", receipts=[table.when("receipt 3 --session one", "receipt")])["receipts"] == "ok"


@pytest.mark.parametrize("order", [1, -1])
def test_a_forged_carry_over_is_caught_with_the_parent_and_unchecked_without(table, order):
    parent, child = parsed(table.exported("--session one")), parsed(table.exported())
    event(child, 1, "marks.set")["marks"] = [0, 0, 0, 0, 0]
    alone = audit(relink(child))
    assert alone["ok"] and any("not at hand" in line for line in alone["unchecked"])
    together = rollbook.verify(saved([line for lines in (parent, child)[::order] for line in lines]))
    assert (together["rules"], together["first_bad_session"], together["first_bad_entry"]) == ("failed", "two", 1)


def test_a_rewritten_parent_no_longer_links(table):
    parent, child = parsed(table.exported("--session one")), parsed(table.exported())
    event(parent, 2, "opened")["said"]["why"] = "added later"
    assert rollbook.verify(saved(relink(parent) + child))["chain"] == "failed"


def test_stats_follow_a_renamed_player_and_keep_two_branches_apart(table):
    table.given("rename Malen Maialen", "add Bo", "roll Bo d8", "new branch --after one", "add Cy", "roll Cy d8")
    groups = [(each["who"], each["count"]) for each in table.when("stats --campaign", "groups")]
    assert groups == [("Bo", 1), ("Cy", 1), ("Maialen", 2)]

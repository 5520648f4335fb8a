"""While the screen's Secret switch is on, nothing is recorded in the open."""

import pytest
from playwright.sync_api import expect

from support.screen import screen_on
from support.screen_page import gm_at


@pytest.fixture(autouse=True)
def night(table):
    table.given("new night --system d20", "add Ana Bo dex=2 hp=9 bow=d8", "table loot 1-3:coins 4-6:gem")


@pytest.mark.parametrize(
    "line", ["roll on loot", "d20", "check Ana dex # a why", "check party dex", "note a trap", "roll d6 --secret"]
)
def test_what_can_be_secret_is(table, line):
    with screen_on("book.db") as screen:
        assert screen.run(line, secret=True)["kind"] == "done"
    assert {entry.said.secret for entry in table.ledger.entries[3:]} == {True}


@pytest.mark.parametrize(
    "line", ["damage Ana d8", "tag Ana cursed", "scene The crypt", "ask check Ana dex", "initiative", "undo", "end"]
)
def test_what_cannot_be_secret_is_refused(table, line):
    with screen_on("book.db") as screen:
        assert f"Secret is on, and {line.split()[0]} cannot be secret" in screen.run(line, secret=True)["text"]
    assert table.state()["entry"] == 3


def test_looking_is_as_usual():
    with screen_on("book.db") as screen:
        kinds = [screen.run(line, secret=True)["kind"] for line in ("state", "odds check Ana dex vs 9", "amend 2")]
    assert kinds == ["shown", "shown", "restate"]


def test_every_button_obeys_it_until_the_gm_turns_it_off(table, browser):
    with gm_at(browser, "book.db") as gm:
        gm.open().at("#secrecy").click()
        gm.does("Roll on loot", "roll on loot --secret")
        gm.examine(4)
        gm.page.keyboard.press("F2")
        expect(gm.at("#curtain")).to_be_visible()
        gm.page.keyboard.press("F2")
        expect(gm.at("#secrecy")).to_be_checked()
        gm.page.reload()
        gm.choose("Ana")
        gm.way("Real dice")
        with gm.running("check Ana dex = 7 --secret"):
            gm.click("dex", ".stats")
            gm.keys(7)
        gm.way("Rollbook rolls")
        gm.field("Or a saved roll").select_option(index=1)
        gm.click("Roll damage")
        expect(gm.at("#reply")).to_contain_text("Secret is on, and damage cannot be secret")
        assert [entry.said.secret for entry in table.ledger.entries[3:]] == [True, True]
        gm.at("#secrecy").click()
        gm.does("dex", "check Ana dex", ".stats")

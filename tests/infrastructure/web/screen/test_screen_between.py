"""The library, the search, late disputes, other tools' logs and the chat, on the GM's screen."""

import json

import pytest
from playwright.sync_api import expect

from support.discord import TOKEN, stand_in, until
from support.other_logs import die, message, roll
from support.screen_page import gm_at


@pytest.fixture
def gm(browser, table, tmp_path):
    table.given("new wk1 --system d20", "add Ana hp=30", "damage Ana 12 # the Pit Trap", "end", "new wk2 --after wk1")
    with gm_at(browser, tmp_path / "book.db") as gm:
        yield gm


def test_a_monster_is_uploaded_found_and_added(gm, table):
    gm.open("panel=library").upload("A spreadsheet", "kennel.csv", "name,hp,ac\nHound,11,12\nRat,2,10\n")
    gm.click("Add to the library")
    expect(gm.at(".shelved")).to_have_count(2)
    gm.open("panel=add").field("Search the library").fill("hou")
    expect(gm.at(".shelved")).to_have_count(1)
    gm.field("Names", ".shelved").fill("Dog1-2")
    gm.does("Add", "add Dog1-2 like Hound", ".shelved")
    assert table.sheet("Dog2", "stats.hp", "hidden") == (11, True)


def test_last_week_is_found_and_mended(gm, table):
    gm.open().at("#find input").fill("pit trap")
    gm.at("#find input").press("Enter")
    expect(gm.at("#desk .entry")).to_have_count(1)
    gm.at("#desk .entry summary").click(position={"x": 4, "y": 4})
    expect(gm.at("#desk-title")).to_contain_text("3")
    gm.field("In place of 12").fill("6")
    expect(gm.at("#whatif")).to_contain_text("24")
    gm.does("Amend the entry", "amend wk1:3 damage Ana 6 # the Pit Trap")
    assert table.sheet("Ana", "stats.hp") == 24


def test_a_log_is_uploaded_and_play_goes_on_in_a_chosen_game(gm, table):
    gm.open("panel=evenings").unfold("Foundry VTT")
    said = message(1, "Bo", "&lt;b&gt;loud", roll("1d6/2", 2.5, die(6, 5)))
    gm.upload("Foundry's messages", "messages.db", json.dumps(said))
    gm.click("Upload the record")
    expect(gm.at("#e4")).to_contain_text("<b>loud (1d6/2)")
    gm.open("panel=end").field("The game").select_option("athkri")
    gm.click("Start the next evening")
    until(lambda: table.when("sessions", "sessions.-1.system") == "athkri")


def test_a_webhook_is_set_and_never_shown(gm):
    with stand_in() as chat:
        gm.open("panel=players").unfold("Post to Discord")
        gm.field("webhook address").fill(chat.address)
        gm.click("Start posting")
        until(lambda: chat.messages)
        gm.click("Post the story")
        until(lambda: chat.messages[1:])
        assert TOKEN not in gm.page.content() + gm.field("webhook address").input_value()
        gm.click("Stop posting")
        expect(gm.at("body")).to_contain_text("posts to no chat")

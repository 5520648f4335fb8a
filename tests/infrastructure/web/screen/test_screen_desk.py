"""The screen's desk: forgotten lines, odds, the keypad, and what stays as the GM goes round the table."""

import re

import pytest
from playwright.sync_api import expect

from support.screen import screen_on
from support.screen_page import gm_at


@pytest.fixture
def screen(table, tmp_path):
    table.given("new night --system d20", "add Ana Bo hp=9 dex=2 ac=12", "damage Ana 1", "check Bo dex vs Ana ac = 20")
    with screen_on(tmp_path / "book.db") as screen:
        yield screen


@pytest.fixture
def gm(browser, table, tmp_path):
    table.given("new night --system d20", "add Ana Bo Cy hp=9 dex=2", "damage Ana 1")
    with gm_at(browser, tmp_path / "book.db") as gm:
        yield gm


def test_a_forgotten_line_is_placed_whatever_its_shape(screen):
    for line, way, kind, run in (
        ('check Ana dex --why "a b"', "ask", "done", 'check Ana dex --after 2 --why "a b"'),
        ("check Ana dex", "real", "faces", "check Ana dex --after 2 ="),
        ("note it rains --secret", "roll", "done", "note --after 2 it rains --secret"),
        ("history Ana", "roll", "shown", "history Ana"),
    ):
        answer = screen.run(line, way=way, after=2)
        assert (answer["kind"], answer["line"]) == (kind, run)


def test_a_forgotten_line_that_changes_later_results_asks_first(screen):
    asked = screen.run("set Bo dex=5", after=2)
    assert (asked["kind"], "total 22 → 25" in asked["text"]) == ("question", True)
    assert screen.run(asked["line"], agreed=asked["last"])["kind"] == "done"


def test_odds_and_a_tried_house_rule_write_nothing(screen, table):
    assert "success 55.0%" in screen.run("check Ana dex vs 12", way="odds", after=2)["text"]
    lead = re.search(r'data-lead="([^"]*)"', screen.board())[1]
    rules = [{"kind": "word", "before": f"{lead}{name}=", "texts": ["off"]} for name in ("natural", "initiative")]
    tried = screen.run("whatif", blanks=rules)
    assert (tried["kind"], "entry 4" in tried["text"], table.when("state", "entry")) == ("shown", True, 4)


def test_the_stats_come_first_and_the_turn_leads_to_its_character(screen):
    screen.run("initiative = 3 / 18")
    board = screen.board("panel=who&who=1")
    assert board.index('class="stats"') < board.index('id="settings"') < board.index('id="hurting"')
    assert re.search(r'data-go="panel=who&amp;who=2">Bo, round 1<', board)


def test_no_saved_roll_is_damage_until_it_is_chosen_and_foes_come_first(screen):
    screen.run("set Bo sword=d20+5")
    screen.run("add Orc axe=d12 --npc")
    blows = re.search(r'(?s)id="blow".*?<select required.*?</select>', screen.board("panel=who&who=1"))[0]
    assert re.findall(r'<option value="([^"]*)"', blows) == ["", "axe by Orc", "sword by Bo"]


def test_a_game_s_other_rolls_give_their_odds(screen):
    screen.run("new cliff --system simbran")
    screen.run("add Bruno climb=35")
    assert re.search(r'unowned" data-takes="own [a-z ]*" data-dice="odds"', screen.board("panel=who&who=1"))


def test_a_key_with_a_word_on_it_is_wider(screen):
    screen.run("new crypt --system athkri")
    screen.run("add Ana")
    assert re.findall(r'data-face="(\w+)" class="long"', screen.run("check Ana", way="real")["html"]) == ["joker"]


def test_a_forgotten_chip_is_offered_on_the_check_of_that_time(screen):
    for line in ("new crypt --system athkri", "add Ana Bo luck=2", "check Ana vs 8 = 2 5 9", "check Bo = 3 4 6"):
        screen.run(line)
    assert re.findall(r'data-line="(chip [^"]*)"', screen.board("panel=who&who=1&after=3")) == ["chip Ana --on 3"]
    assert screen.run("chip Ana --on 3", after=3)["kind"] == "done"


def test_going_round_the_table_keeps_the_target_and_fills_in_what_was_forgotten(gm):
    gm.open("panel=entry&entry=2").click("Add something forgotten")
    gm.choose("Ana")
    gm.field("Target").fill("12")
    gm.field("What for").fill("the ledge")
    gm.at("#secrecy").click()
    gm.field("Amount").fill("3")
    gm.choose("Bo")
    expect(gm.field("Amount")).to_have_value("")
    gm.does("dex", 'check Bo dex vs 12 --after 2 --secret --why "the ledge"', ".stats")
    gm.at("#secrecy").click()
    expect(gm.at("#forgotten")).to_have_count(0)
    gm.field("Target").fill("12")
    gm.field("Odds only").check()
    gm.click("dex", ".stats")
    expect(gm.at(".stats #reply")).to_contain_text("success 55.0%")

    gm.field("Or against").select_option("vs Cy")
    expect(gm.field("Target")).to_have_value("")
    gm.field("Target").fill("9")
    expect(gm.field("Or against")).to_have_value("")

    gm.screen.seat("Ana")
    gm.screen.run("ask check party dex")
    gm.does("Roll for those without a phone", "answer all")
    expect(gm.at(".call")).to_have_text([re.compile("Ana dex")])

    gm.examine(4)
    gm.field("In place of 12").fill("")
    expect(gm.at("#whatif")).to_contain_text("→ none")
    gm.click("Add something forgotten")
    gm.click("Add characters")
    gm.field("Names").fill("Di")
    gm.field("Value").fill("2")
    gm.click("Add them")
    expect(gm.field("New stat")).to_be_focused()
    gm.field("New stat").fill("wis")
    gm.does("Add them", "add Di wis=2 --after 4")


def test_a_double_click_gives_the_keypad_no_face_of_its_own(gm):
    gm.open("panel=who&who=1,2&way=real").click("dex", ".stats")
    gm.at("[data-face='9']").dispatch_event("click", {"detail": 2})
    gm.at("#face").fill("17")
    gm.at("#faces").evaluate("form => { form.requestSubmit(); form.requestSubmit(); }")
    with gm.running("check Ana Bo dex = 17 / 4"):
        gm.at("[data-face='4']").click()


def test_a_printed_reply_is_marked_secret_if_players_would_read_another(screen):
    screen.run("add Wraith hp=30 ac=15 --npc --secret")
    secret = ["state", "state Wraith", "history Wraith", "odds check Ana dex vs Wraith ac", "log"]
    public = ["state Ana", "history Ana", "odds check Ana dex vs 12", "state --players", "log --last 1 --who Bo"]
    assert [line for line in (*secret, *public) if "secret-mark" in screen.run(line)["html"]] == secret

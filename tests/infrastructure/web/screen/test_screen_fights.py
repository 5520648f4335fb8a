"""Actions on the GM's screen and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from support.screen_page import gm_at
from support.serving import hosting


@pytest.fixture
def gm(browser, table, tmp_path):
    table.given(
        "new night --system d20 --seed x",
        'add Ana Bo hp=20 ac=12 slots=1/2 burst="spend slots; save dex vs 15; damage 2d6[fire] half"',
        'add Orc1-2 hp=30 ac=13 axe="attack d20+5; damage d12" roar="save wis vs 30; damage 5 half" --npc',
    )
    with gm_at(browser, tmp_path / "book.db") as gm:
        yield gm


def test_an_action_and_a_rest_are_buttons(gm, table):
    gm.open().choose("Ana")
    for name in ("Orc1", "Orc2"):
        gm.at("#acting .aims").get_by_label(name).first.check()
    gm.does("Use burst", "act Ana burst on Orc1 Orc2")
    expect(gm.at("#e4 .heading")).to_have_text(["Orc1 dex", "Orc2 dex", "Ana 2d6[fire]"])
    gm.does("longrest", "act Ana longrest")
    assert table.sheet("Ana", "stats.slots") == 2


def test_a_ruling_picks_its_roll_and_offers_the_dice_that_it_needs(gm, table):
    table.given("act Orc1 axe on Ana Bo = 2 / 3")
    gm.open().examine(4)
    gm.field("Which roll").select_option(index=1)
    with gm.running("ruling 4 success Bo attack --draw"):
        gm.click("success", "#judging")
        gm.click("Rollbook rolls", "#asking")
    assert (table.sheet("Ana", "stats.hp"), table.sheet("Bo", "stats.hp") < 20) == (20, True)


def test_a_phone_rolls_its_own_save_against_a_hidden_sheet(gm, table, phone):
    ana = phone().open(gm.screen.players_url).take("Ana")
    table.given("ask act Orc1 roar on Ana")
    ana.tap("Save against Orc1")
    ana.result()
    ana.is_calm()
    assert table.sheet("Ana", "stats.hp") == 15


def test_the_next_turn_opens_whoever_is_up_and_a_foe_is_one_click(gm, table):
    table.given("initiative Ana=3 Orc1-2=2 together Bo=1")
    gm.open().does("Next turn", "next")
    for orc, foe in (("Orc1", "Ana"), ("Orc2", "Bo")):
        expect(gm.at("#desk-title")).to_have_text(orc)
        gm.does(foe, f"act {orc} axe on {foe}", "#acting")
    expect(gm.at(".stat", has_text="ac")).to_have_count(0)


def test_forms_give_an_action_and_a_condition(gm, table):
    gm.open().choose("Bo")
    gm.unfold("Give an action")
    filled = {
        "Action's name": "ice ray",
        "Attack roll": "d20+4",
        "Type of damage": "cold",
        "Condition": "slow",
        "For turns": "2",
    }
    for label, text in filled.items():
        gm.field(label, "#arming").fill(text)
    gm.at("#arming").get_by_label("Damage", exact=True).fill("d8")
    gm.does("Give the action", 'set Bo "ice ray=attack d20+4; damage d8[cold]; tag ""slow"" 2"')
    gm.field("ice ray", "#acting").check()
    gm.does("Orc1", 'act Bo "ice ray" on Orc1', "#acting")
    gm.unfold("A condition with effects")
    filled = {
        "Condition": "hexed",
        "To attacks": "-d4",
        "To ac": "2",
        "Damage each turn": "d6",
        "Ends on": "wis",
        "Number to": "13",
    }
    for label, text in filled.items():
        gm.field(label, "#afflicting").fill(text)
    gm.does(
        "Add the condition", 'tag Bo hexed attack-=d4 ac+=2 each-turn="damage d6" ends="save wis vs 13"', "#afflicting"
    )


def test_a_face_is_mended_in_place_with_the_sheet_before_and_after(gm, table):
    table.given("act Orc1 axe on Ana = 15 / 2", "damage Ana 8")
    gm.open().examine(4)
    gm.field("In place of the face 2").fill("12")
    expect(gm.at("#whatif")).to_contain_text("hp 10 → 0")
    with gm.running("amend 4 act Orc1 axe on Ana = 15 / 12 --rejudge"):
        gm.click("Amend the entry")
        gm.click("Yes", "#asking")
    assert table.sheet("Ana", "stats.hp") == 0


def test_rolled_initiative_totals_are_mended_in_place(gm, table):
    table.given("initiative Ana Bo Orc1-2 together")
    gm.open().examine(4)
    for name, total in (("Ana", "1"), ("Bo", "30"), ("Orc1", "9")):
        gm.field(name, "#totals").fill(total)
    gm.does("Change the totals", "amend 4 initiative Orc1=9 Orc2 together Ana=1 Bo=30")
    assert table.when("state", "order") == ["Bo", "Orc1", "Orc2", "Ana"]


def test_a_target_serves_one_roll_and_back_goes_back_a_panel(gm, table):
    table.given('set Ana "long bow=d8+@dex" dex=1')
    gm.open().choose("Ana")
    expect(gm.at(".stat.saved")).not_to_contain_text("@")
    gm.field("Target", "#settings").fill("12")
    gm.does("dex", "check Ana dex vs 12", ".stats")
    gm.does("long bow", 'roll Ana "long bow"', ".stats")
    gm.choose("Bo")
    gm.page.go_back()
    expect(gm.at("#desk-title")).to_have_text("Ana")


def test_a_button_is_refused_in_plain_words_and_advice_is_a_button(gm, table):
    table.given("ask check Ana dex", "answer")
    assert "set" in gm.screen.run("check Ana zeal")["text"]
    assert "STAT" not in gm.screen.run("check Ana zeal", pressed=True)["text"]
    table.given("ask roll Ana d4")
    gm.open().choose("Ana")
    gm.unfold("Any dice")
    gm.does("d4", "roll Ana d4")
    gm.agrees("Undo entry 6", "undo 6", "#reply")
    assert table.when("state", "calls") == []


def test_a_phone_attacks_proposes_and_ends_its_turn(gm, table, phone):
    table.given('set Ana gold=3 sword="attack d20+30; damage 4"', "rule natural=off", "initiative Ana=2 Orc1=1")
    ana = phone().open(gm.screen.players_url).take("Ana")
    ana.tap("sword")
    ana.at("#go").click()
    expect(ana.at("#problem")).to_have_text("Tap a target first.")
    ana.tap("Orc1", "#aims")
    ana.at("#go").click()
    expect(ana.at("#gist")).to_have_text("success · Orc1 takes 4")
    ana.tap("End my turn", "#sequels")
    expect(ana.at("#roller")).to_be_hidden()
    ana.tap("Gain or spend")
    ana.at("#extras input:visible").fill("7")
    ana.tap("Ask the GM")
    number = ana.result(ticked=False)
    gm.open().does("Accept", f"accept {number}")
    assert (table.sheet("Ana", "stats.gold"), table.when("state", "turn")) == (10, "Orc1")
    ana.is_calm()


def test_tapping_a_stat_answers_its_call_and_notices_follow_redo(gm, table, phone):
    table.given("set Ana dex=1")
    ana = phone().open(gm.screen.players_url).take("Ana")
    table.given("ask check Ana dex vs 10")
    ana.catch_up(table)
    ana.tap("dex", "#me")
    ana.at("#go").click()
    number = ana.result()
    assert table.when("state", "calls") == []
    table.given(f"undo {number} --yes", "redo")
    expect(ana.at("#notices")).to_have_text(f"The GM restored your entry {number}.×")


def test_a_qr_code_gives_a_seat_back(gm, table, phone):
    lost = phone().open(gm.screen.players_url).take("Ana")
    gm.open("panel=players").click("Give the seat back")
    code = gm.at("#pass code").text_content()
    ana = phone().open(f"{gm.screen.players_url}#pass={code}&who=1")
    ana.tap("Yes, that's me")
    expect(ana.at("#me h2")).to_contain_text("Ana")
    assert code not in ana.page.url
    expect(lost.at("#choose .taken")).to_contain_text("Ana")
    ana.roll("roll d6")
    ana.is_calm()


def test_the_record_is_saved_after_the_laptop_has_closed(table, phone, shell):
    table.given("new night --system d20", "add Ana hp=9", *["roll d6"] * 40)
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        ana.roll("roll d20")
        table.given("end")
        expect(ana.at("#farewell")).to_be_visible()
    ana.save()
    assert shell.json("verify", "saved.jsonl")["entries"] == table.ledger.last


def test_a_browser_that_is_too_old_is_told_so(gm, phone):
    old = phone()
    old.page.add_init_script("delete HTMLDialogElement.prototype.showModal")
    expect(old.open(gm.screen.players_url).at("#too-old")).to_be_visible()
    expect(phone().open(gm.screen.players_url).at("#too-old")).to_have_count(0)


CUT_OFF = """[...document.querySelectorAll("#top *, #play *, #roller *")].filter((each) => each.checkVisibility()
  && !each.closest(".brief, .order, .masthead h1") && (each.getBoundingClientRect().right > 320.5
    || (each.matches("button, p") && each.scrollWidth > each.clientWidth + 1)))
  .map((each) => each.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize("language", ["en", "eu", "es", "it"])
def test_nothing_is_cut_off_on_a_narrow_phone(gm, table, phone, language):
    ana = phone(viewport={"width": 320, "height": 568}).open(f"{gm.screen.players_url}?lang={language}").take("Ana")
    table.given("set Ana gold=1 dex=1", "initiative Ana=2 Orc1=1", "ask check Ana dex")
    ana.catch_up(table)
    assert ana.page.evaluate(CUT_OFF) == []
    for button in (".deeds button", "#me [data-kind=check]", "#me [data-kind=form]"):
        ana.at(button).first.dispatch_event("click")
        assert ana.page.evaluate(CUT_OFF) == []


def test_jaun_zuria_offers_the_dying_last_and_mends_a_language_tick_in_place(gm, table):
    table.given("new z --system zuria", "add Malen", "add Wolf1-2 --npc", "damage Wolf1 30")
    table.given("check Malen language=register:no vs 0 = 0000")
    gm.open("panel=evenings").click("Open z")
    gm.choose("Malen")
    expect(gm.at("#acting .foe")).to_have_text(["Wolf2", "Wolf1"])
    gm.examine(5)
    gm.field("register: right", "#tweaking").check()
    expect(gm.at("#whatif")).to_contain_text("success")
    with gm.running(re.compile("amend 5 check Malen.*register:yes")):
        gm.click("Amend the entry")
    assert table.when("explain 5", "outcome") == "success"


def test_an_opposed_check_of_jaun_zuria_takes_the_settings(gm, table):
    table.given("new z --system zuria", "add Malen Unai")
    gm.open("panel=evenings").click("Open z")
    gm.choose("Malen")
    gm.field("intent: right").check()
    gm.unfold("Opposed check")
    for label, choice in (("Attribute", "agility"), ("Opponent", "vs Unai"), ("Opponent's attribute", "skill")):
        gm.at("main").get_by_label(re.compile(f"^{label}(?!')")).first.select_option(choice)
    with gm.running("check Malen agility language=intent:yes vs Unai skill"):
        gm.at("main details[open] button:visible").last.click()

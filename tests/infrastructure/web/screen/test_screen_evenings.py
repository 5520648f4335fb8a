"""Whole evenings from an empty book, with a phone seated. No command is typed: only names and numbers are."""

import pytest
from playwright.sync_api import expect

import rollbook
from support.screen_page import gm_at


@pytest.fixture
def gm(browser, tmp_path):
    with gm_at(browser, tmp_path / "book.db") as gm:
        yield gm.open()


def start(gm, game, system, sheet):
    gm.field(game).check()
    gm.field("The evening's name").fill("night")
    gm.does("Start the evening", f"new night --system {system} --lang en")
    gm.upload("A CSV or Excel file", "party.csv", sheet)
    gm.does("Upload the sheet", "add --file=party.csv")


def seat(gm, phone, name):
    gm.click("Players")
    phone.goto(gm.at(".invitation a").get_attribute("href"))
    phone.locator(f"[data-kind=seat][data-line={name}]").click()
    phone.click("#go")
    expect(gm.at("#seats .seat")).to_contain_text(name)


def answer(gm, phone, told):
    expect(gm.at(".call")).to_contain_text(told)
    phone.locator("button.answer").click()
    expect(phone.locator("#result .tick.own")).to_be_visible()
    expect(gm.at(".call", has_text=told)).to_have_count(0)


def finish(gm):
    gm.click("End and audit")
    gm.agrees("End the evening", "end")
    gm.click("Audit this evening")
    expect(gm.at("#reply .passed")).to_contain_text("PASSED")
    gm.click("Go to the downloads")
    report = rollbook.verify(str(history := gm.download("History")))
    assert (history.name, report["ok"], report["rolls"]["joint"]) == ("night.html", True, 1)


@pytest.mark.slow
def test_an_evening_of_jaun_zuria(gm, page):
    start(gm, "Jaun Zuria", "zuria", "name,perception\nMalen,2\nUnai,0\n")
    gm.field("Names").fill("Grey Wolf")
    gm.field("strength").fill("1")
    gm.page.get_by_role("radio", name="The GM's, with a secret sheet").first.check()
    gm.does("Add them", 'add "Grey Wolf" strength=1 --npc')
    seat(gm, page, "Unai")
    gm.choose("Malen")
    gm.way("Real dice")
    for tick in ("register: wrong", "register: right", "intent: right", "good"):
        gm.field(tick).check()
    with gm.running("check Malen perception language=register:yes,intent:yes vs 2 = + 0 - -"):
        gm.click("perception", ".stats")
        gm.keys("+", "0", "-", "-")
    gm.field("stance: wrong").check()
    gm.does("Record without a roll", "language Malen stance:no")
    gm.way("Rollbook rolls")
    gm.unfold("Take up a weapon")
    gm.field("Weapon").select_option("branch")
    gm.does("Record it", "equip Malen weapon branch")
    gm.does("Roll initiative", "initiative")
    gm.does("Next turn", "next")
    gm.choose("Malen")
    gm.at("#acting").get_by_role("radio", name="branch").check()
    gm.unfold("Range and defences")
    gm.field("Unaware").fill("1")
    gm.does("Grey Wolf", 'attack Malen weapon=branch vs "Grey Wolf" unaware=1', "#acting")
    gm.click("Whole party")
    gm.way("Ask a phone")
    gm.field("good").check()
    gm.does("agility", "ask check party agility vs 2", ".stats")
    gm.does("Roll it", "answer 11")
    answer(gm, page, "Unai agility")
    gm.click("Class report")
    expect(gm.at(".marks tr", has_text="Malen")).to_contain_text("2/3")
    assert '"Malen","all","","","",2,3' in gm.download("Download a spreadsheet").read_text("utf-8-sig")
    finish(gm)
    gm.click("End and audit")
    gm.does("Start the next evening", "new --after night")
    gm.sees("carrying on with Malen, Unai and Grey Wolf")
    expect(gm.at("#top .count")).to_have_text("1")


@pytest.mark.slow
def test_an_evening_of_athkri_with_a_dispute(gm, page):
    start(gm, "Athkri", "athkri", "name,luck,lore\nIker,1,5\nAna,2,1\n")
    seat(gm, page, "Ana")
    gm.choose("Iker")
    gm.way("Real dice")
    gm.field("Modifier").fill("-1")
    gm.field("Target").fill("12")
    with gm.running("check Iker lore -1 vs 12 = 2 7 9"):
        gm.click("lore", ".stats")
        gm.keys("2", "4")
        expect(gm.at(".so-far")).to_have_text("2 4")
        gm.click("Take one back")
        gm.at("[data-face='7']").click()
        gm.at("[data-face='9']").click()
    gm.sees("failure")
    gm.examine(4)
    gm.field("Who objects").select_option("Iker")
    gm.field("On what grounds").fill("the lamp was lit")
    gm.agrees("Open a dispute", 'dispute 4 --by Iker --why "the lamp was lit"')
    expect(gm.at("#waiting")).to_contain_text("Iker disputes entry 4")
    expect(gm.at("#working")).to_contain_text("+5 lore, from entry 2")
    gm.field("Keep -1").uncheck()
    expect(gm.at("#whatif")).to_contain_text("outcome failure → success")
    gm.does("Amend the entry", "amend 4 check Iker lore vs 12 = 2 7 9")
    gm.does("It stands", "ruling 4 stands")
    expect(gm.at("#waiting")).to_have_count(0)
    gm.choose("Ana")
    gm.way("Rollbook rolls")
    gm.does("Chip: Iker keeps the low card", "chip Ana --on 4")
    gm.does("Undo", "undo", "#story-bar")
    gm.does("Redo", "redo")
    gm.way("Ask a phone")
    gm.does("lore", "ask check Ana lore", ".stats")
    answer(gm, page, "Ana lore")
    finish(gm)


@pytest.mark.slow
def test_an_evening_of_simbran(gm, page):
    start(gm, "Simbran", "simbran", "name,climb\nBruno,35\n")
    seat(gm, page, "Bruno")
    gm.click("The table")
    gm.field("New scene").fill("The cliff")
    gm.does("Start the scene", "scene The cliff")
    gm.unfold("Add a result table")
    gm.field("The table is for").select_option("general")
    gm.upload("Or a spreadsheet", "t.csv", "from,result,success\n1,nothing,no\n76,half,no\n111,done,yes\n")
    gm.does("Upload the table", "table general t.csv")
    gm.choose("Bruno")
    gm.way("Real dice")
    gm.field("Hidden modifier").fill("-20")
    with gm.running("check Bruno climb hidden=-20 = 97 41"):
        gm.click("climb", ".stats")
        for digits, so_far in (("97", ""), ("41", "97")):
            expect(gm.at(".so-far")).to_have_text(so_far)
            for key in (*digits, "Enter"):
                gm.click(key, "#asking")
    expect(gm.at("#entries .secret")).to_contain_text("done")
    gm.examine(6)
    gm.agrees("Reveal it", "reveal 6")
    expect(gm.at("#entries .secret")).to_have_count(0)
    gm.choose("Bruno")
    gm.way("Rollbook rolls")
    gm.unfold("Improve an ability")
    gm.does("Roll", "improve Bruno climb 1d4", "details[open]")
    gm.way("Ask a phone")
    gm.does("climb", "ask check Bruno climb", ".stats")
    answer(gm, page, "Bruno climb")
    finish(gm)


def test_an_evening_of_d20_with_a_hidden_monster(gm, page):
    start(gm, "A d20 and a stat", "d20", "name,hp,dex,sword,slots\nMira,14,3,d20+5,2/2\n")
    gm.field("Names").fill("Troll")
    gm.field("hp").fill("37")
    gm.field("New stat").fill("ac")
    gm.field("Value").fill("13")
    gm.field("with a secret sheet").check()
    gm.does("Add them", "add Troll hp=37 ac=13 --npc")
    seat(gm, page, "Mira")
    gm.choose("Mira")
    gm.does("Spend slots", "spend Mira slots")
    gm.unfold("Edit the sheet")
    gm.click("Save the sheet")
    expect(gm.at("#editing")).not_to_have_attribute("open", "")
    gm.unfold("Edit the sheet")
    gm.field("dex", "#editing").fill("4")
    gm.does("Save the sheet", "set Mira dex=4")
    gm.way("Ask a phone")
    gm.field("Or against").select_option("vs Troll")
    gm.does("sword", "ask roll Mira sword vs Troll ac", ".stats")
    answer(gm, page, "Mira sword")
    gm.choose("Troll")
    gm.does("Mark 6 damage", "damage Troll 6")
    gm.field("Amount").fill("2")
    gm.does("Heal", "heal Troll 2")
    gm.field("Condition").fill("on fire")
    gm.does("Add the condition", 'tag Troll "on fire"')
    expect(gm.at(".tile.secret")).to_contain_text("33/37")
    gm.click("The table")
    gm.unfold("Clocks")
    gm.field("Clock's name").fill("dawn")
    gm.does("Start the clock", "clock dawn 6")
    gm.does("Advance the clock dawn", "clock dawn +1")
    gm.unfold("Add a deck")
    gm.field("Deck's name").fill("omens")
    gm.does("Add the deck", "deck omens poker")
    gm.does("Draw from omens", "draw from omens")
    gm.click("Players")
    gm.agrees("Unseat Mira", "unseat Mira")
    finish(gm)
    assert "33/37" not in gm.download("Recap").read_text("utf-8")
    kept = gm.download("GM's recap")
    assert (kept.name, "33/37" in kept.read_text("utf-8")) == ("GM-ONLY-night.md", True)

"""Evenings played from phones, by tapping, in each kind of game."""

import pytest
from playwright.sync_api import expect

import rollbook
from support.accessibility import violations
from support.made_up import stand_in_for, text_of, untranslated
from support.other_browsers import NAMES, other_browser
from support.serving import Client, ask, hosting
from support.sweeps import sampled

GAMES = {
    "athkri": ("add Ana Bruno sneak=7 luck=3", "sneak", "vs 12", ["3", "5", "9"]),
    "zuria": ("add Ana Bruno agility=2", "agility", "vs good", ["+", "0", "-", "+"]),
    "simbran": ("add Ana Bruno climb=35", "climb", "vs 50", ["42"]),
    "d20": ("add Ana Bruno dex=3 hp=9/9", "dex", "vs 14", ["17"]),
}
ODD_ROLLS = {
    "athkri": ["damage Bruno 2d6 by Ana", *["check Ana sneak keep=high vs 12"] * 3],
    "zuria": ["attack Ana vs Bruno", "check Ana agility vs Bruno agility", "initiative Ana Bruno"],
    "simbran": [*["check Ana climb vs 50"] * 2],
    "d20": [
        *(f"roll Ana {dice}" for dice in ("4d6kh3", "6d2!", "6d2!!", "d66", "d%", "4dF", "5d6r<=2", "{d4,d8}kh1")),
        *(
            "roll Ana 30d6",
            "check Ana dex adv",
            "damage Bruno d4 by Ana",
            "draw Ana 3",
        ),
    ],
}


def type_faces(phone, faces):
    for at, face in enumerate(faces):
        expect(phone.at("#typed b")).to_have_count(at)
        expect(phone.at("#keypad")).to_be_visible()
        if phone.at("#face").is_visible():
            phone.at("#face").fill(face)
            phone.at("#enter").click()
        else:
            phone.at(f"#keys [value='{face}']").click()
    phone.tap("Record them")
    return phone.result(ticked=False)


def entry(table, number, *fields):
    return table.when(f"explain {number}", *fields)


@pytest.mark.parametrize("game", sampled(GAMES, "athkri", "d20"))
def test_an_evening_from_two_phones(table, phone, game):
    cast, stat, target, faces = GAMES[game]
    table.given(f"new night --system {game}", cast, "deck poker")
    with hosting() as url:
        ana, bruno = phone().open(url).take("Ana"), phone(color_scheme="dark").open(url).take("Bruno")
        table.given(f"ask check party {stat} {target}")
        for each in (ana, bruno):
            each.at(".answer").click()
            answer = each.result()
        expect(ana.at(f"#e{answer} .tick:not(.own)")).to_have_count(1)
        ana.tap(stat, "#me")
        ana.tap("One more")
        ana.at("#go").click()
        assert entry(table, ana.result(), "line", "source") == (f"check Ana {stat} +1", "joint")
        bruno.tap(stat, "#me")
        bruno.at("#real").click()
        assert entry(table, type_faces(bruno, faces), "actor", "source") == ("Bruno", "entered")

        # However a roll is pictured, an honest one gets its tick.
        for line in ODD_ROLLS[game]:
            table.given(f"ask --by Ana {line}")
            ana.at(".answer").dispatch_event("click")
            expect(ana.at("#result .tick.own")).to_be_visible()
            ana.at("#done").dispatch_event("click")
        table.given("end")
        for each in (ana, bruno):
            expect(each.at("#status")).to_have_text("this evening has ended")
            each.is_calm()
        ana.save()
    assert rollbook.verify("saved.jsonl")["ok"]


def test_plain_dice_cards_cuts_and_disputes_have_buttons(table, phone):
    table.given(
        "new night --system dice", 'add "Ana B" Bruno slots=2/2 bow=d8+1', "deck poker", 'draw "Ana B" 2 = As 7h'
    )
    with hosting() as url:
        ana = phone().open(url).take("Ana B")

        def played(label, *, ticked=False):
            ana.tap(label, "#roller")
            return entry(table, ana.result(ticked=ticked), "line")

        ana.tap("d6", "#me")
        ana.tap("One more", "[data-for=count]")
        ana.at("#target").fill("7")
        assert played("Roll", ticked=True) == 'roll "Ana B" 2d6 vs 7'
        ana.tap("bow", "#me")
        assert played("Roll", ticked=True) == 'roll "Ana B" bow'
        ana.tap("Spend slots")
        assert played("Do it") == 'spend "Ana B" slots'
        ana.tap("Give a card")
        ana.at("#extras label:visible", has_text="Card").locator("select").select_option(label="7♥")
        assert played("Do it") == 'give "Ana B" 7h from poker to Bruno'
        ana.tap("Discard a card")
        assert played("Do it") == 'discard "Ana B" As from poker'
        ana.tap("Cut")
        ana.at("#words").fill('a "walrus"')
        assert played("Send") == 'cut "Ana B" "a ""walrus"""'
        ana.at("#e6 summary").click()
        ana.tap("Dispute this")
        ana.at("#words").fill("it was cocked")
        assert played("Send") == "dispute 6 # it was cocked"
        ana.send("damage Bruno 3")
        expect(ana.at("#problem")).to_contain_text("A seat cannot use damage")
        expect(ana.at("#words")).to_have_value("damage Bruno 3")
        ana.at("#close").click()
        table.given("rule phones=calls", "rule faces=entered", 'ask roll "Ana B" d4')
        expect(ana.at("[data-kind=dice]")).to_have_count(0)
        ana.at(".answer").click()
        assert entry(table, type_faces(ana, ["3"]), "total") == 3


def test_a_help_point_can_be_added_to_a_call(table, phone):
    table.given("new night --system zuria", "add Ana")
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        table.given("ask check Ana agility vs good")
        ana.tap("more options")
        for label in ("help +3", "help +2", "Roll"):
            ana.tap(label, "#roller")
        assert entry(table, ana.result(), "line") == "check Ana agility help=2 vs good"


def is_critical_if_high(ranks):
    return len(ranks) == 3 and ranks.count("10") == 1 and not {"A", "joker"} & set(ranks)


def test_a_chip_is_offered_with_the_result_and_its_critical_card_is_checked(table, phone):
    table.given("new night --system athkri --seed x", "add Ana luck=3")
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        ana.send("check vs 30 = 2 8 9")
        ana.tap("Chip: keep the high card", "#sequels")
        ana.at("#go").click()
        assert entry(table, ana.result(ticked=False), "kind", "total") == ("chip", 9)
        assert any(is_critical_if_high(table.when("check Ana vs 30", "faces")) for _ in range(100))
        ana.catch_up(table)
        ana.tap("Chip: keep the high card", "#me")
        ana.at("#go").click()
        assert entry(table, ana.result(), "kind", "critical") == ("chip", True)
        ana.is_calm()


def test_the_page_is_accessible_and_hostile_names_stay_text(table, phone):
    name = "<img src=x onerror=alert(1)>'&"
    table.given("new night --system d20", f'add "{name}" Bruno hp=9/9 dex=1', "title </title><img src=x>")
    table.given('deck omens "<img src=y>,b"', f'draw "{name}" 2', f'tag "{name}" "<img>"', "initiative party")
    with hosting() as url:
        ana = phone().open(url)
        assert violations(ana.page) == {}
        ana.take(name)
        table.given(f'ask check "{name}" dex vs 10 # <img src=z>')
        expect(ana.at(".answer")).to_contain_text(name)
        assert violations(ana.page) == {}
        ana.page.emulate_media(color_scheme="dark")
        assert violations(ana.page) == {}
        ana.tap("dex", "#me")
        assert violations(ana.page) == {}
        ana.at("#go").click()
        expect(ana.at("#result .tick")).to_be_visible()
        expect(ana.at("#result .heading")).to_be_hidden()
        assert violations(ana.page) == {}
        assert ana.at("img").count() == 0
        assert ana.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("game", GAMES)
def test_no_word_escapes_translation(table, monkeypatch, game):
    stand_in_for("eu", monkeypatch)
    table.given(f"new ж --system {game} --lang eu", "add Ж Щ ю=3 я=2/2", "deck ф poker", "draw Ж 2", "tag Ж э")
    with hosting() as url:
        Client(url, "Ж").play("roll 2d6")
        table.given("ask check Ж ю", "initiative Ж=2 Щ=1" if game != "zuria" else "initiative Ж Щ")
        shown = text_of(ask(url, "").text + "".join(ask(url, "view", who=1)["parts"].values()))
    typed = ["rollbook verify rollbook.jsonl", "roll 4d6kh3", "heal 2d4+2", "longrest"]
    assert untranslated(shown, typed, allowed={"Rollbook", "dex", "hp"}) == set()


def test_the_language_is_the_sessions_until_a_phone_chooses_another(table, phone):
    table.given("new night --system dice --lang es", "add Ana")
    with hosting() as url:
        ana = phone().open(url)
        expect(ana.at("html")).to_have_attribute("lang", "es")
        ana.page.get_by_role("link", name="English").click()
        expect(ana.at("html")).to_have_attribute("lang", "en")
        ana.page.goto(url, wait_until="commit")
        expect(ana.at("#choose h2")).to_have_text("Who are you playing?")


def test_the_page_can_be_read_with_scripts_off(table, phone):
    table.given("new night --system dice", "add Ana hp=7/9", *["roll Ana d6 --times 20"] * 2)
    with hosting() as url:
        reader = phone(java_script_enabled=False)
        reader.page.goto(url)
        expect(reader.at("#who1 summary")).to_contain_text("7/9")
        expect(reader.at("#status")).to_have_text("as it stood when loaded")
        expect(reader.at("button:visible")).to_have_count(0)
        reader.at("#older").click()
        expect(reader.at("#e1")).to_contain_text("session night begins")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_seat_is_taken_and_a_call_answered_in_other_browsers(table, name):
    table.given("new night --system athkri", "add Iñaki sneak=3", "ask check Iñaki sneak vs 8")
    with hosting() as url, other_browser(name) as browser:
        browser.open(url)
        for button in ("#choose button", "#go"):
            browser.click(button)
        browser.wait_for("document.querySelector('.answer') && !document.querySelector('dialog[open]')")
        browser.click(".answer")
        assert browser.wait_for("document.querySelector('#result .tick.own')?.textContent")
        assert browser.run("document.getElementById('alarm').hidden")
    assert table.when("verify", "ok", "rolls.joint") == (True, 1)

"""How the screen's page behaves: keys, secrets, refusals, and entries from elsewhere."""

import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.screen_page import gm_at

MARK = "zanzibar"
VISIBLE = """() => [document.title, location.href, document.body.innerText,
  ...[...document.querySelectorAll("input, select, textarea, [title]")]
    .filter((each) => each.checkVisibility({visibilityProperty: true}))
    .map((each) => `${each.value} ${each.title}`)].join()"""


@pytest.fixture
def gm(browser, table, tmp_path):
    table.given("new night --system d20", "add Ana Bo hp=9 dex=2")
    with gm_at(browser, tmp_path / "book.db") as gm:
        yield gm


def tab_to(gm, text):
    for _ in range(80):
        gm.page.keyboard.press("Tab")
        if text in gm.page.evaluate("document.activeElement.matches('button') ? document.activeElement.innerText : ''"):
            return
    pytest.fail(f"Tab never reaches {text}")


def test_it_works_by_keyboard_alone(gm, table):
    keys = gm.open().page.keyboard
    tab_to(gm, "Ana")
    keys.press("Enter")
    expect(gm.at("#desk-title")).to_be_focused()
    tab_to(gm, "Real dice")
    keys.press("Space")
    tab_to(gm, "dex")
    with gm.running("check Ana dex = 17"):
        keys.press("Enter")
        expect(gm.at("#face")).to_be_focused()
        keys.type("21\n")
        expect(gm.at("#asking .refusal")).to_be_visible()
        keys.press("ControlOrMeta+a")
        keys.type("17\n")
    expect(gm.button("dex", ".stats")).to_be_focused()
    keys.type("/chec")
    keys.press("Tab")
    expect(gm.at("#line")).to_have_value("check ")
    keys.press("Tab")
    expect(gm.at("#choices")).to_contain_text("Bo")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("dex\nd6\nnote and so on\n")
    gm.sees("and so on")
    assert [each["line"] for each in table.when("log --last 3", "entries")] == [
        "check Bo dex",
        "roll d6",
        "note and so on",
    ]
    keys.press("ArrowUp")
    keys.press("ArrowUp")
    expect(gm.at("#line")).to_have_value("d6")
    keys.press("ControlOrMeta+a")
    keys.type("amend 3\n")
    expect(gm.at("#line")).to_have_value("amend 3 check Ana dex = 17")
    keys.press("ControlOrMeta+a")
    with gm.running("end"):
        keys.type("end\n")
        expect(gm.button("Yes, end it")).to_be_focused()
        keys.press("Enter")


def test_one_key_hides_every_secret(gm, table):
    table.given(f"add Troll hp=4173 {MARK}=1 --npc --secret", f"note {MARK} --secret", f"roll d6 --secret # {MARK}")
    gm.open("panel=who&who=3")
    gm.field("What for").fill(f"{MARK} half typed")
    gm.at("#line").fill("log")
    gm.page.keyboard.press("Enter")
    expect(gm.at("#reply")).to_contain_text(MARK)
    gm.at("#line").fill(f"check Troll {MARK} =")
    gm.page.keyboard.press("Enter")
    expect(gm.at("#asking")).to_contain_text(MARK)

    def is_hidden():
        shown = gm.page.evaluate(VISIBLE)
        return MARK not in shown and "4173" not in shown.replace(gm.screen.url, "")

    held = []
    gm.page.route("**/board?*", lambda route: held.append(route))
    gm.page.keyboard.press("F2")
    assert is_hidden()
    gm.page.unroute("**/board?*")
    expect(gm.at("#curtain")).to_be_visible()
    table.given(f"note {MARK} again --secret")
    expect(gm.at("#e6")).to_contain_text("a secret")
    assert is_hidden()
    gm.page.keyboard.press("F2")
    expect(gm.field("What for")).to_have_value(f"{MARK} half typed")
    expect(gm.at("#entries .secret")).to_have_count(4)
    gm.click("Hide secrets")
    gm.page.reload()
    assert is_hidden() and MARK not in gm.page.content()


def test_a_refusal_stands_beside_its_cause_and_nothing_typed_is_lost(gm, table):
    gm.open("panel=who&who=1")
    gm.field("Amount").fill("lots")
    gm.page.keyboard.press("Enter")
    expect(gm.at("#hurting .refusal")).to_be_visible()
    gm.field("Amount").focus()
    table.given("add Cy", "damage Ana 2", "dispute 4")
    gm.sees("disputed")
    expect(gm.field("Amount")).to_have_value("lots")
    expect(gm.field("Amount")).to_be_focused()
    expect(gm.at("#hurting .refusal")).to_be_visible()
    gm.at("#line").fill("check Nobody")
    gm.page.keyboard.press("Enter")
    expect(gm.at("#foot .refusal")).to_contain_text("Nobody")
    expect(gm.at("#line")).to_have_value("check Nobody")


def test_a_double_click_or_a_lost_reply_records_once(gm, table):
    gm.open("panel=who&who=1")
    with gm.running("damage Ana 1"):
        gm.button("Mark 1 damage").dblclick(delay=120)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    gm.page.route("**/run?*", lose_the_reply, times=1)
    gm.does("Mark 2 damage", "damage Ana 2")
    assert (table.when("state", "entry"), table.sheet("Ana", "damage")) == (4, 3)


def test_hostile_names_stay_text(gm, table):
    name = "<img src=x onerror=alert(1)>'{{7*7}}&amp;"
    gm.open("panel=add")
    gm.field("Names").fill(hostile := name.removesuffix(";"))
    gm.click("Add them")
    gm.choose(hostile)
    gm.field("Condition").fill(name)
    gm.click("Add the condition")
    gm.sees(f"is {name}")
    gm.field("What for").fill(f'"{name}')
    gm.click("plain check")
    gm.sees(f'"{name}')
    table.given(f"title </title>{name}", f"scene {name}", f'dispute 5 --by "{hostile}" --why "{name}"')
    gm.click("Settle it")
    expect(gm.at("#desk .dispute")).to_contain_text(name)
    expect(gm.page).to_have_title(f"night: </title>{name} · Rollbook")
    gm.at("#line").fill("log")
    gm.page.keyboard.press("Enter")
    expect(gm.at("#reply")).to_contain_text(name)
    gm.at("#line").fill(f'check "{hostile}" =')
    gm.page.keyboard.press("Enter")
    expect(gm.at("#asked")).to_contain_text(hostile)
    assert gm.at("img").count() == 0


def test_thirty_characters_their_order_a_call_and_a_dispute_fit_a_laptop(gm, table):
    table.given(
        "add Pupil1-22 hp=9 dex=1", "add Goblin1-6 hp=7 --npc", "initiative", "dispute 5", "ask check party dex"
    )
    gm.open()
    for last in (".tile >> nth=29", "#turns .badge >> nth=29", ".dispute", ".call >> nth=1", "#line"):
        expect(gm.at(last)).to_be_in_viewport(ratio=1)
    gm.does("Roll them all", "answer all")
    gm.click("Whole party")
    gm.way("Ask a phone")
    gm.does("dex", "ask check party dex", ".stats")
    gm.does("Undo", "undo --to 54", "#story-bar")
    table.given("ask check Pupil1-3 dex")
    expect(gm.at("#every-call")).to_contain_text("3 calls")
    gm.click("Withdraw all")
    expect(gm.at(".call")).to_have_count(0)
    gm.choose("Goblin1")
    gm.field("Choose Goblin2 too").click()
    expect(gm.at("#desk-title")).to_have_text("Goblin1, Goblin2")
    gm.does("Mark 3 damage", "damage Goblin1 Goblin2 3")
    gm.page.set_viewport_size({"width": 640, "height": 700})
    assert gm.page.evaluate("document.documentElement.scrollWidth") <= 640


def test_the_screen_speaks_the_sessions_language_until_it_is_switched(gm):
    gm.open("panel=evenings")
    gm.field("Athkri").check()
    gm.field("Language at the table").select_option("eu")
    gm.click("Start the evening")
    expect(gm.at("html")).to_have_attribute("lang", "eu")
    gm.at("#language").select_option("it")
    expect(gm.at("html")).to_have_attribute("lang", "it")


@pytest.mark.slow
def test_every_view_is_accessible(browser, table, tmp_path):
    with gm_at(browser, tmp_path / "book.db") as gm:
        assert violations(gm.open().page) == {}
        table.given("new --system zuria", "add Ana Bo", "add Wolf --npc --secret", "initiative", "clock dusk 4")
        table.given("check Ana agility +1 language=stance:no vs 2 --secret", "dispute 6", "ask check Bo")
        gm.at("#e8").wait_for()
        panels = ("players", "table", "add", "report", "downloads", "end")
        for opener in (*(f"[data-go='panel={panel}']" for panel in panels), ".dispute button", ".tile .who"):
            title = gm.at("#desk-title").text_content()
            gm.at(opener).first.click()
            expect(gm.at("#desk-title")).not_to_have_text(title)
            gm.page.evaluate("for (const each of document.querySelectorAll('.panel > details')) each.open = true")
            assert violations(gm.page) == {}, opener
        gm.page.emulate_media(color_scheme="dark")
        assert violations(gm.page) == {}
        gm.click("Real dice", ".call")
        expect(gm.at("#asking")).to_be_visible()
        assert violations(gm.page) == {}

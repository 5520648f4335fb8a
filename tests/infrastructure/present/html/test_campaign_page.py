"""A player reads a campaign on a phone, and finds things in it."""

import re

import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.campaign import CAMPAIGN
from support.table import Table

LAPTOP = {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    with Table(folder / "book.db") as table:
        table.given(*CAMPAIGN)
        for name, option in (("players", ""), ("gm", "--gm")):
            (folder / f"{name}.html").write_text(table.exported("--format html --campaign", option), "utf-8")
    return folder


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context() as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert errors == []


@pytest.fixture
def page(tab, folder):
    tab.goto("about:blank")
    tab.set_viewport_size({"width": 390, "height": 720})
    tab.emulate_media(media="screen", color_scheme="light")
    tab.goto((folder / "players.html").as_uri())
    expect(tab.locator("#slider")).to_be_visible()
    return tab


def shown(page):
    return page.evaluate("Array.from(document.querySelectorAll('.entry:not([hidden])'), (entry) => entry.id)")


def search(page, words):
    page.fill("#search", words)
    return shown(page)


def test_the_contents_lead_to_each_evening_and_scene(page):
    expect(page.locator("h1")).to_have_text("cave to tower")
    page.click("#contents summary")
    titles = ["cave", "The flooded stair", "ford", "At the ford", "tower", "The bell tower"]
    expect(page.locator("nav a")).to_have_text(titles)
    page.click("nav >> text=At the ford")
    expect(page.locator("#s2e3")).to_be_in_viewport()
    expect(page.locator("#table > summary")).to_have_text("The table after entry 3 of ford")
    page.click("#menu")
    page.click("nav >> text=cave")
    expect(page.locator("#table > summary")).to_have_text("The table after entry 1 of cave")


def test_luck_and_receipts_are_one_tap_from_anywhere(page):
    page.locator("#s2e4").scroll_into_view_if_needed()
    page.click("#menu")
    for fold in ("#dice", "#proof"):
        expect(page.locator(f"{fold} > summary")).to_be_in_viewport()
    page.click("#proof > summary")
    expect(page.locator("#receipt")).to_be_in_viewport()


def test_a_renamed_character_is_one_person(page):
    expect(page.locator("#person optgroup >> nth=0").locator("option")).to_have_text(["Ane (was Ana)", "Byron"])
    page.select_option("#person", "Ane")
    assert {"s1e24", "s2e4", "s3e3"} <= set(shown(page))
    assert "s1e25" not in shown(page)
    assert ("s1e24" in search(page, "ane climbing"), search(page, "ana ferry")) == (True, ["s2e4"])


def test_a_characters_filter_keeps_what_was_done_to_them_and_their_rolls(page):
    page.select_option("#person", "Ane")
    assert {"s1e11", "s1e26", "s1e27", "s1e28"} <= set(shown(page))
    page.select_option("#person", "Byron")
    assert {"s1e20", "s1e26", "s1e30", "s1e31", "s1e32"} <= set(shown(page))


def test_a_number_finds_its_entry(page):
    assert "s1e25" in search(page, "25")
    expect(page.locator(".now")).to_have_id("s1e25")
    expect(page.locator(".now")).to_be_in_viewport()
    assert search(page, "entry 6") == search(page, "#6") == search(page, "Entry #6.") == ["s1e6", "s2e6"]
    assert search(page, "ford, entry 6") == search(page, "Ford 6") == ["s2e6"]


def test_search_sees_past_amendments_and_spelling(page):
    assert "s1e24" in search(page, "+2 rope")
    for words in ("lukasz", "Łukasz's", "LUKASZ’S", '"lantern gutters"', "Lantern, Łukasz?"):
        assert search(page, words) == ["s1e23"]
    assert search(page, "Ana’s turn") == ["s1e10"]
    assert search(page, "traitor") == []
    expect(page.locator("#nothing")).to_be_visible()
    expect(page.locator("#slider")).to_be_disabled()


def test_an_entry_is_passed_on_without_the_senders_path(page):
    page.click("#s2e4 .number")
    page.click("#s2e4 .quoting button")
    expect(page.locator("#s2e4 .quoting [role=status]")).to_contain_text("paste it into the search box")
    quotation = page.inner_text("#s2e4 blockquote")
    line = "ford, entry 4: Ane sword: 14 +3 = 17 vs 12, success — cutting the ferry loose"
    assert re.fullmatch(re.escape(line) + r" \[[0-9a-f]{8}\] #s2e4", quotation)
    for pasted, entry in (("file:///C:/Users/jo/cave.html#s1e25", "s1e25"), (quotation, "s2e4")):
        page.fill("#search", pasted)
        expect(page.locator(".now")).to_have_id(entry)
        expect(page.locator(f"#{entry} .explanation")).to_be_in_viewport()


def test_cross_references_are_links_and_a_note_is_not(page):
    page.click("#s1e24 .mark:has-text('amended at') a")
    expect(page.locator(".now")).to_have_id("s1e27")
    page.click("#s1e27 .rest a")
    expect(page.locator(".now")).to_have_id("s1e24")
    page.click("#s1e24 .explanation a[href='#s1e2']")
    expect(page.locator("#s1e2")).to_be_in_viewport()
    expect(page.locator("#s1e23 .ref")).to_have_count(0)


def test_a_tap_anywhere_on_an_entry_opens_it_and_fades_nothing(page):
    assert (
        page.evaluate("getComputedStyle(document.querySelector('#s1e2 summary'), '::after').borderRightWidth") == "2px"
    )
    page.click("#s1e2", position={"x": 120, "y": 15})
    expect(page.locator("#s1e2 .explanation")).to_be_visible()
    expect(page.locator("#moment")).to_have_text("2")
    expect(page.locator("#s1e3")).to_have_css("opacity", "1")


def test_the_slider_stops_only_at_what_a_filter_shows(page):
    found = search(page, "climbing")
    expect(page.locator("#slider")).to_have_attribute("max", str(len(found)))
    for stop, entry in enumerate(found, 1):
        page.locator("#slider").fill(str(stop))
        expect(page.locator(".now")).to_have_id(entry)


def test_back_brings_back_the_boxes_and_the_list_together(page):
    page.select_option("#person", "Byron")
    found = search(page, "disputed")
    page.click("#s1e26 .rest a")
    expect(page.locator("#s1e24")).to_be_in_viewport()
    expect(page.locator("#search")).to_have_value("")
    for leave in (lambda: None, lambda: page.goto("data:text/html,elsewhere")):
        leave()
        page.go_back()
        expect(page.locator("#search")).to_have_value("disputed")
        expect(page.locator("#person")).to_have_value("Byron")
        assert shown(page) == found


def test_a_filtered_print_says_so(page):
    page.select_option("#person", "Ane")
    page.fill("#search", "ferry")
    page.emulate_media(media="print")
    expect(page.locator("#extract")).to_be_visible()
    expect(page.locator("#extract")).to_have_text("Only the entries about Ane with “ferry” are shown: 1 of 44.")


def test_a_print_has_the_sheets_and_the_luck_though_they_were_folded(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.set_viewport_size(LAPTOP)
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    for part in ("#sheets", "#luck"):
        expect(page.locator(part)).to_be_visible()


@pytest.mark.parametrize("size", [None, LAPTOP])
def test_a_drag_leaves_the_slider_under_the_finger_and_the_sheets_have_room(page, size):
    if size:
        page.set_viewport_size(size)
    box = page.locator("#slider").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 5, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle, steps=3)
    page.mouse.up()
    assert page.locator("#slider").bounding_box() == box
    assert page.locator("#sheets").bounding_box()["height"] > 430
    expect(page.locator(".now .number")).to_be_in_viewport()


def test_the_slider_is_the_first_stop_and_enter_opens_the_current_entry(page):
    for key in ("Tab", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#slider")).to_be_focused()
    expect(page.locator("#s3e3 .explanation")).to_be_visible()
    page.click("#table > summary")
    page.click("#s1e2 summary")
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#s1e3 .explanation")).to_be_visible()


def test_the_sheets_show_every_mechanism_at_any_moment(page):
    page.locator("#slider").fill("21")
    for words in ("Ana, round 1", "alarm 2/6", "blessed", "2/4", "hand (action)", "50 left", "loot", "hidden sheet"):
        expect(page.locator("#sheets")).to_contain_text(words)
    page.locator("#slider").fill("2")
    expect(page.locator("#sheets h3")).to_have_text(["Ana", "The table"])


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        (
            "simbran",
            ["add Bruno climb=38:DE", "table general 1:badly 50:well:yes", "check Bruno lore:IL unowned = 1"],
            ["climb 38 (physical)", "untrained mental ability", "badly (from 1), well (from 50)"],
        ),
        ("zuria", ["add Malen", "check Malen vs 3 = ++00"], ["failure (good on the ladder)", "rolled by hand"]),
    ],
)
def test_a_games_own_terms_are_in_words(tab, table, tmp_path, game, lines, words):
    table.given(f"new --system {game}", *lines, "export -o night.html")
    tab.goto((tmp_path / "night.html").as_uri() + "#e3")
    expect(tab.locator("#e3 .explanation")).to_be_visible()
    text = tab.inner_text("main")
    assert [each for each in words if each not in text] == []


def test_the_gms_copy_is_marked_wherever_it_is_read(page, folder):
    expect(page.locator(".ribbon")).to_have_count(0)
    page.goto(f"{(folder / 'gm.html').as_uri()}#s2e6")
    expect(page.locator("#s2e6")).to_be_in_viewport()
    assert page.title().startswith("GM's copy")
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        expect(page.locator(".ribbon")).to_be_in_viewport()


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_passes_the_accessibility_check(page, folder, scheme):
    page.emulate_media(color_scheme=scheme)
    if scheme == "dark":
        page.set_viewport_size(LAPTOP)
        page.goto((folder / "gm.html").as_uri())
    page.select_option("#person", "Byron")
    page.click("#s1e29 .number")
    page.evaluate("for (const each of document.querySelectorAll('.drawer, #table')) each.open = true")
    assert violations(page) == {}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_quotation_finds_its_own_evening_or_names_it(page, folder, tmp_path):
    page.click("#s2e4 .number")
    page.click("#s2e4 .quoting button")
    quotation = page.inner_text("#s2e4 blockquote")
    first = page.get_attribute("#s1", "data-name")
    with Table(folder / "book.db") as table, Table(tmp_path / "other.db") as other:
        table.given(f'export --session ford -o "{tmp_path}/ford.html"')
        table.given(f'export --session {first} -o "{tmp_path}/first.html"')
        other.given("new ford --system dice", *["roll d6"] * 4, f'export -o "{tmp_path}/namesake.html"')
    untagged = re.sub(r"\[\w+\] #s2", "#", quotation)
    for pasted in (quotation, f"[21:07] Jo: {quotation} (edited)", untagged):
        for name in ("ford", "first", *(["namesake"] if pasted != untagged else [])):
            page.goto((tmp_path / f"{name}.html").as_uri())
            page.fill("#search", pasted)
            if name == "ford":
                expect(page.locator("#e4 .explanation")).to_be_in_viewport()
            else:
                expect(page.locator("#elsewhere")).to_contain_text("That is entry 4 of ford, which is not in this page")
                expect(page.locator("#e4")).to_be_hidden()
    page.click("#everything")
    expect(page.locator("#elsewhere")).to_be_hidden()

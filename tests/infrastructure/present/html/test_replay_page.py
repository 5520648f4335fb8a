"""The exported page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

HOSTILE = "</script><img src=x onerror=alert(1)><!--<script>"


@pytest.fixture
def address(table):
    table.given(
        "new night --system athkri --seed x",
        f'add Iñaki "{HOSTILE}" luck=2',
        "scene The stair",
        "check Iñaki vs 5 = joker 2h 3s # creeping",
        "joker Iñaki face",
        f'roll "{HOSTILE}" d6 # {HOSTILE}',
        "undo",
        f'note {HOSTILE} ☃ \t "q" \\',
    )
    table.export("night.html")
    return Path("night.html").resolve().as_uri()


def test_the_slider_and_the_arrow_keys_move_the_table_through_time(page, address):
    page.goto(address)
    sheets = page.locator("#sheets")
    expect(sheets).to_contain_text("43 cards")
    page.locator("#slider").fill("4")
    expect(sheets).to_contain_text("41 cards")
    expect(sheets.locator(".card.joker")).to_be_visible()
    page.locator("h1").click()
    page.keyboard.press("ArrowLeft")
    expect(sheets).to_contain_text("42 cards")
    expect(page.locator(".entry.now")).to_have_id("e3")


def test_an_entry_has_its_own_link_which_opens_its_explanation(page, address):
    page.goto(f"{address}#e4")
    expect(page.locator("#e4 .explanation")).to_be_visible()
    expect(page.locator("#e4 .explanation")).to_contain_text("A Joker among the three")
    expect(page.locator("#moment")).to_have_text("4")


def test_the_story_can_be_filtered_and_searched(page, address):
    page.goto(address)
    shown = page.locator(".entry:visible .number")
    page.select_option("#person", "Iñaki")
    expect(shown).to_have_text(["2", "3", "4", "5"])
    page.fill("#search", "CREEPING inaki")
    expect(shown).to_have_text(["4"])


def test_the_page_checks_a_receipt_against_the_record_that_it_holds(page, address, table):
    def answer(receipt):
        page.fill("#receipt", receipt)
        page.press("#receipt", "Enter")
        return page.locator("#checked:not([data-answer=''])").inner_text()

    last = table.when("receipt", "receipt")
    page.goto(f"{address}#proof")
    assert "It matches" in answer(last.lower().replace("-", " "))
    assert "It matches" in answer(table.when("receipt 1", "hash"))
    assert "It matches" in answer(f"receipt {last}, for the players to keep")
    assert "NOT match" in answer("7" + last[1:])
    assert "not a receipt" in answer("hello")
    path = Path("night.html")
    path.write_text(path.read_text("utf-8").replace('"why":"creeping"', '"why":"running"'), "utf-8")
    page.reload()
    assert "NOT match" in answer(last)


def test_hostile_text_stays_text_and_nothing_is_loaded(page, address):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    page.locator("#slider").fill("6")
    for place in ("#e8 .note", "#e6 s .heading", "#e6 .why", "#sheets", "#person"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    assert (page.locator("img").count(), page.locator("script").count(), requests) == (0, 3, [address])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_it_reads_with_scripts_off(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address)
        page.click("#e4 summary")
        page.click("#dice > summary")
        for place in ("#e4 .explanation", "#sheets", ".chart svg >> nth=0"):
            assert page.locator(place).is_visible()
        assert not page.locator("#slider").is_visible()

"""What the pages draw of counters, clocks, turns and hands."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from rollbook.domain.views.history import moments
from rollbook.domain.views.sheets import sheets
from rollbook.infrastructure.present.html.rendering import sheet_html
from rollbook.infrastructure.present.html.timeline import timeline
from support.fight import FIGHT, HIDDEN_NUMBERS, MARKUP
from support.serving import hosting
from support.timeline import sheets_after_each_entry


@pytest.fixture
def table(table):
    table.given(*FIGHT)
    return table


def sheet_of(page, name):
    return page.locator(".sheet", has=page.locator("h3", has_text=name))


def test_a_phone_shows_the_fight_at_a_glance(table, page):
    table.given(f"add {'W' * 40} {'n' * 40}=999999/999999", f"clock {'c' * 40} 1", f"tag Ana {'t' * 40}")
    table.export("cave.html")
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(Path("cave.html").resolve().as_uri())
    page.click("#table > summary")
    expect(page.locator(".order [aria-current]")).to_have_text("Ana")
    expect(page.locator(".order")).to_be_in_viewport()
    expect(page.locator(".order s")).to_have_text("Goblin1")
    expect(page.locator(".sheet.has-turn h3")).to_have_text("Ana turn")
    expect(page.locator(".sheet.down h3")).to_have_text("Goblin1 (npc) down")
    expect(sheet_of(page, "Ana").locator(".level")).to_have_text("28/28")
    expect(sheet_of(page, "Byron").locator(".level")).to_have_text(["12/12", "2/4"])
    expect(sheet_of(page, "Byron").locator(".named-card", has_text=MARKUP)).to_have_count(1)
    expect(page.locator(".dial", has_text="alarm 2/6").locator("path")).to_have_count(6)
    expect(page.locator("#e11 .tally")).to_have_text("7 +?")
    expect(page.locator("#e18 .card")).to_have_count(2)
    assert page.evaluate("[document.documentElement, sheets].every((box) => box.scrollWidth <= box.clientWidth)")


def test_a_forgotten_roll_says_where_it_belongs(table):
    table.given("roll Ana d20 --after 11")
    assert '<span class="rest">after entry <a class="ref" href="#e11">11</a></span>' in table.exported("--format html")


@pytest.mark.parametrize(
    "lines",
    [
        [
            *FIGHT,
            "next",
            "undo",
            "next",
            "next",
            "shuffle action --all",
            "deck omens a,b",
            "reveal Klarg",
            "initiative --end",
        ],
        [
            "new wood --system zuria",
            "add Malen Wolf",
            "initiative Malen Wolf",
            "next",
            "undo",
            "next",
            "initiative --end",
        ],
    ],
)
def test_the_slider_has_every_sheet_as_it_stood(table, lines):
    table.given(*(line.replace("new cave", "new again") for line in lines))
    ledger = table.ledger
    drawn = list(sheets_after_each_entry(timeline([ledger])))
    assert drawn == [[sheet_html(each) for each in sheets(ledger.game, then)] for _, then in moments(ledger)]
    assert any("has-turn" in html for step in drawn for html in step)


def test_the_live_page_follows_the_fight_and_the_reveal(table, page):
    with hosting() as url:
        page.goto(url)
        klarg = page.locator("#who6")
        table.given("next", "damage Byron 12", "clock alarm +4", "title The cave", "discard Ana all", "tag Klarg slow")
        expect(klarg.locator(".brief .badge")).to_have_text("slow", timeout=20_000)
        expect(page.locator(".order [aria-current]")).to_have_text("Klarg")
        expect(page.locator(".order s")).to_have_text(["Goblin1", "Byron"])
        expect(page.locator(".dial.full")).to_have_text("alarm 6/6")
        expect(page.locator("h1")).to_have_text("cave: The cave")
        expect(page.locator("#who1 .card")).to_have_count(0)
        assert [number for number in HIDDEN_NUMBERS if number in page.content()] == []
        table.given("reveal Klarg")
        expect(klarg.locator(".level")).to_have_text("8725/8731", timeout=20_000)
        expect(page.locator("#e11 .total")).to_have_text("5426")
        expect(page.locator("#alarm")).to_be_hidden()

"""Luck on the exported page, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from support.accessibility import violations


def test_the_page_answers_the_two_questions_apart(page, table):
    table.given(
        "new --system dice", "add Abe --npc", "add Bo Cy", "roll Abe 2d6 = 3 4", f"roll Bo 40d100 = {'7 20 ' * 20}"
    )
    table.given("roll Cy 4dF = + + + 0")
    table.export("night.html")
    page.goto(Path("night.html").resolve().as_uri() + "#luck")
    luck = page.locator("#luck")
    expect(luck.locator("h3")).to_have_text(["Did I roll low tonight?", "Are the dice fair?"])
    expect(luck.locator(".standing b")).to_have_text(
        ["Bo rolled low", "Cy rolled high", "Abe rolled neither low nor high"]
    )
    expect(luck.locator(".standing").first).to_contain_text("lower than 999 evenings in 1000")
    expect(luck.locator(".chart").first).to_contain_text("too few: 40 seen")
    expect(luck).to_contain_text("Cy, Fate dice")
    expect(luck).not_to_contain_text("dF")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == {}

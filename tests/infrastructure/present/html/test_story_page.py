"""The story as a page, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from support.accessibility import violations

HOSTILE = "<img src=x onerror=alert(1)><script>alert(1)</script>"


def test_the_story_reads_on_a_phone_with_no_script_and_stays_marked_as_the_gms(page, table):
    table.given("new night --system d20", f'add Ana "{HOSTILE}" hp=9', f"scene {HOSTILE}", "clock Alarm 4")
    table.given(f"roll Ana 2d20kh1 vs 10 = 3 11 # {HOSTILE}", f'damage "{HOSTILE}" 9', "note A trap --secret")
    table.given("roll Ana 4dF vs 2 = + - 0 0 # a leap", *[f"note {HOSTILE}"] * 8)
    table.export("story.html", story=True, gm=True)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(Path("story.html").resolve().as_uri())
    expect(page.locator("script, img")).to_have_count(0)
    expect(page.locator(".scene-title")).to_contain_text(HOSTILE)
    expect(page.locator(".highlights b")).to_have_text(["Closest call", "Biggest blow", "Went down"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == {}
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.get_by_text("The GM's copy")).to_be_in_viewport()

"""A GM at the screen, in a browser."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from support.screen import LAPTOP, screen_on


class Gm:
    def __init__(self, page, screen):
        self.page, self.at, self.screen = page, page.locator, screen

    def open(self, query=""):
        self.page.goto(f"{self.screen.url}?{query}")
        return self

    def button(self, label, within="body"):
        return self.at(within).get_by_role("button", name=label).locator("visible=true").first

    def click(self, label, within="body"):
        self.button(label, within).click()

    def field(self, label, within="main"):
        return self.at(within).get_by_label(label).locator("visible=true").first

    def unfold(self, label):
        self.at("main summary", has_text=label).first.click()

    def choose(self, name):
        self.at(".tile .who", has_text=name).first.click()
        expect(self.at("#desk-title")).to_have_text(name)

    def way(self, label):
        self.click(label, ".ways")
        expect(self.at(".ways [aria-pressed=true]")).to_have_text(label)

    def examine(self, entry):
        self.at(f"#e{entry} summary").click(position={"x": 4, "y": 4})
        expect(self.at("#desk-title")).to_have_text(f"Entry {entry}")

    def keys(self, *faces):
        for at, face in enumerate(faces):
            expect(self.at(".so-far b:not(.gap)")).to_have_count(at)
            self.at(f"[data-face='{face}']").click()

    def upload(self, label, name, text):
        self.field(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    @contextmanager
    def running(self, line):
        """What is done inside must run this line, and record it."""
        last = self.at("#app").get_attribute("data-last")
        yield
        expect(self.at("#ran.done")).to_have_text(line)
        expect(self.at("#app")).not_to_have_attribute("data-last", last)

    def does(self, label, line, within="body"):
        with self.running(line):
            self.click(label, within)

    def agrees(self, label, line, within="body"):
        with self.running(line):
            self.click(label, within)
            self.click("Yes", "#asking")

    def sees(self, text):
        expect(self.at("#entries .entry").first).to_contain_text(text)

    def download(self, label):
        with self.page.expect_download() as download:
            self.at("#desk").get_by_role("button", name=label, exact=True).click()
        assert self.screen.url.split("/")[3] not in download.value.url
        download.value.save_as(name := download.value.suggested_filename)
        return Path(name)


@contextmanager
def gm_at(browser, location):
    """No script may fail, nor be stopped by the page's policy."""
    errors = []
    with screen_on(location) as screen, browser.new_context(viewport=LAPTOP, locale="en-GB") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        yield Gm(page, screen)
    assert errors == []

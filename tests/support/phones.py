"""Players' phones: each a browser context of its own, without what a page on plain HTTP would lack."""

import json
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

INSECURE = """
for (const [owner, name] of [[Crypto, "subtle"], [Crypto, "randomUUID"], [Navigator, "locks"], [Navigator, "wakeLock"],
  [Navigator, "serviceWorker"]]) delete owner.prototype[name];
"""


class Phone:
    def __init__(self, page):
        self.page, self.at = page, page.locator

    def open(self, url):
        self.page.goto(url)
        expect(self.at("#status")).to_have_class("live")
        return self

    def tap(self, label, within="body"):
        self.at(within).get_by_role("button", name=label).first.click()

    def take(self, name):
        self.tap(name, "#choose")
        self.at("#go").click()
        expect(self.at("#me h2")).to_contain_text(name)
        expect(self.at("#roller")).to_be_hidden()
        return self

    def send(self, line):
        self.at("#typing").dispatch_event("click")
        self.at("#words").fill(line)
        self.at("#go").dispatch_event("click")

    def result(self, *, ticked=True):
        """Waits for it, and puts it away. Gives its entry."""
        entry = self.at("#result .entry")
        expect(entry.locator(".tick.own") if ticked else entry).to_be_visible()
        number = int(entry.get_attribute("data-entry"))
        self.at("#done").click()
        return number

    def roll(self, line):
        self.send(line)
        return self.result()

    def catch_up(self, table):
        receipt = table.when("receipt", "receipt")
        expect(self.at("#latest")).to_have_text(receipt)
        expect(self.at(f"#e{receipt.split('-')[0]}")).to_be_attached()

    def is_calm(self):
        assert self.at("#warnings li").all_text_contents() == []

    def warns(self, saying):
        expect(self.at("#alarm")).to_be_visible()
        expect(self.at("#warnings")).to_contain_text(saying)

    def save(self, name="saved.jsonl"):
        """Gives what it witnessed."""
        with self.page.expect_download() as download:
            self.at("#save").dispatch_event("click")
        download.value.save_as(name)
        return json.loads(Path(name).read_text("utf-8").splitlines()[-1])["witness"]

    def tab(self):
        return Phone(self.page.context.new_page())


@contextmanager
def phones(browser):
    """Gives a way to get a new phone. No script on any of them may fail."""
    contexts, errors = [], []

    def new(**options):
        options = {"viewport": {"width": 390, "height": 720}, "reduced_motion": "reduce", **options}
        contexts.append(context := browser.new_context(**options))
        context.add_init_script(INSECURE)
        context.on("weberror", lambda error: errors.append(error.error))
        return Phone(context.new_page())

    try:
        yield new
    finally:
        for context in contexts:
            context.close()
    assert errors == []

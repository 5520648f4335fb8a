"""The exported page, in Firefox and WebKit."""

import json
from pathlib import Path

import pytest

from rollbook.infrastructure.present.html import page
from support.other_browsers import NAMES, other_browser


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_packed_page_opens_and_checks_a_receipt_in_other_browsers(table, name, monkeypatch):
    monkeypatch.setattr(page, "MOST_UNPACKED", 2)
    receipt = table.given("new night --system dice", "add Iñaki", "roll Iñaki d20", "receipt")["receipt"]
    table.export("night.html")
    with other_browser(name) as browser:
        browser.open(Path("night.html").resolve().as_uri() + "#proof")
        assert (
            browser.wait_for("document.querySelector('#proof[open]') && document.querySelectorAll('#e3 .die').length")
            == 1
        )
        for chat, answer in ((f"See you at 8 next week same time! _{receipt}_", "passed"), (f"9{receipt}", "failed")):
            browser.run(f"document.getElementById('receipt').value = {json.dumps(chat)}")
            browser.click("#check button")
            assert browser.wait_for("document.getElementById('checked').dataset.answer") == answer

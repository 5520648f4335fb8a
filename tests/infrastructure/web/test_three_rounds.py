"""Five phones and the screen play a fight against six monsters, by clicks alone, in each browser."""

from contextlib import ExitStack

import pytest

from support.other_browsers import NAMES, other_browser
from support.screen import screen_on

PARTY = ["Ana", "Bo", "Cy", "Di", "Ed"]
FOES = [f"Orc{number}" for number in range(1, 7)]
SETUP = {
    "d20": [
        f'add {" ".join(PARTY)} hp=200 ac=14 sword="attack d20+5; damage d8+3"',
        'add Orc1-6 hp=200 ac=13 axe="attack d20+4; damage d6" --npc',
        "initiative " + " ".join(f"{name}={20 - at}" for at, name in enumerate(PARTY + FOES)),
    ],
    "zuria": [
        f"add {' '.join(PARTY)} agility=1 strength=-9",
        "add Orc1-6 strength=-9 --npc",
        "initiative",
    ],
}


class Chromium:
    def __init__(self, page):
        self.open, self.click, self.wait_for, self.run = page.goto, page.click, self.until, page.evaluate
        self._page = page

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def until(self, script):
        for _ in range(1200):
            if self.run(script):
                return
            self._page.wait_for_timeout(25)
        pytest.fail(script)


def text_is(css, text):
    return f"document.querySelector('{css}')?.textContent.trim().endsWith('{text}')"


def take_turn(phone):
    phone.wait_for("!!document.querySelector('.deeds button:not([data-asks])')")
    for css in (".deeds button", "#aims button", "#go", "#sequels [data-kind=next]"):
        phone.click(css)
    phone.wait_for("!document.querySelector('#roller[open], .your-turn')")


@pytest.mark.parametrize("system", SETUP)
@pytest.mark.parametrize("name", ["chromium", *(pytest.param(each, marks=pytest.mark.slow) for each in NAMES)])
def test_a_round_takes_the_gm_at_most_sixteen_clicks(table, request, name, system):
    table.given(f"new night --system {system} --seed x", *SETUP[system])
    with screen_on("book.db") as screen, ExitStack() as held:

        def opened(url, *size):
            if name == "chromium":
                context = held.enter_context(request.getfixturevalue("browser").new_context(reduced_motion="reduce"))
            window = Chromium(context.new_page()) if name == "chromium" else held.enter_context(other_browser(name))
            window.resize(*size)
            window.open(url)
            return window

        gm, phones, clicks = opened(screen.url, 1024, 860), {}, []
        for who in PARTY:
            phone = phones[who] = opened(screen.players_url, 390, 800)
            phone.click(f"#choose [data-kind=seat][data-line={who}]")
            phone.click("#go")
            phone.wait_for(text_is("#me h2", who) + " && !document.querySelector('#roller[open]')")
        for _ in range(3 * len(PARTY + FOES)):
            if (who := table.when("state", "turn")) in phones:
                take_turn(phones[who])
                continue
            for css in ("#acting .foe", "#turns [data-line=next]"):
                last = table.ledger.last
                gm.wait_for(f"{text_is('#desk-title', who)} && !document.querySelector('.going')")
                gm.wait_for(f"document.querySelector('#app').dataset.last == {last}")
                clicks.append(gm.click(css))
                gm.wait_for(f"document.querySelector('#app').dataset.last > {last}")
        assert [phone.run("document.querySelectorAll('#warnings li').length") for phone in phones.values()] == [0] * 5
    assert (table.when("state", "round"), table.when("verify", "ok")) == (4, True)
    assert len(clicks) / 3 == 12

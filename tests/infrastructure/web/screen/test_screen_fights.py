"""Actions on the GM's screen and on a phone."""

import pytest
from playwright.sync_api import expect

from support.screen_page import gm_at


@pytest.fixture
def gm(browser, table, tmp_path):
    table.given(
        "new night --system d20 --seed x",
        'add Ana Bo hp=20 ac=12 slots=1/2 burst="spend slots; save dex vs 15; damage 2d6[fire] half"',
        'add Orc1-2 hp=30 ac=13 axe="attack d20+5; damage d12" roar="save wis vs 30; damage 5 half" --npc',
    )
    with gm_at(browser, tmp_path / "book.db") as gm:
        yield gm


def test_an_action_and_a_rest_are_buttons(gm, table):
    gm.open().choose("Ana")
    gm.field("And on").fill("Orc2")
    gm.does("burst", "act Ana burst on Orc1 Orc2")
    expect(gm.at("#e4 .heading")).to_have_text(["Orc1 dex", "Orc2 dex", "Ana 2d6[fire]"])
    gm.does("longrest", "act Ana longrest")
    assert table.sheet("Ana", "stats.slots") == 2


def test_a_ruling_picks_its_roll_and_offers_the_dice_that_it_needs(gm, table):
    table.given("act Orc1 axe on Ana Bo = 2 / 3")
    gm.open().examine(4)
    gm.field("Which roll").select_option(index=1)
    with gm.running("ruling 4 success Bo attack --draw"):
        gm.click("success", "#judging")
        gm.click("Rollbook rolls", "#asking")
    assert (table.sheet("Ana", "stats.hp"), table.sheet("Bo", "stats.hp") < 20) == (20, True)


def test_a_phone_rolls_its_own_save_against_a_hidden_sheet(gm, table, phone):
    ana = phone().open(gm.screen.players_url).take("Ana")
    table.given("ask act Orc1 roar on Ana")
    ana.tap("Ana saves against Orc1")
    ana.result()
    ana.is_calm()
    assert table.sheet("Ana", "stats.hp") == 15

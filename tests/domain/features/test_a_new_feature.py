"""One folder and one line make a feature: tests/support/lanterns is known to nothing but this list."""

import csv
import io

import pytest
from playwright.sync_api import expect

from rollbook.cli.console.bar import bar
from rollbook.domain.features import FEATURES
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.registry import BadGame
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.completion import complete
from support.screen import LAPTOP, screen_on
from support.screen_page import Gm
from support.table import Table

GAMES = shipped_games((*FEATURES, "support.lanterns"))


@pytest.fixture
def cave():
    with Table("book.db", games=GAMES) as table:
        table.given("new cave --system d20", "add Ana Bo", "lantern Ana", "scene The stair")
        yield table


@pytest.mark.parametrize("system", GAMES.systems)
def test_every_game_has_it(system):
    with Table("book.db", games=GAMES) as table:
        table.given(f"new --system {system}", "add Ana")
        assert table.when("lantern Ana", "text") == "Ana's lantern has 3 oil"
        table.refuses("lantern Ana", "That lantern is full")


def test_the_console_shows_completes_and_explains_it(cave):
    assert "lantern        2/3" in cave.text("state Ana")
    assert "oil 3 -> 2" in cave.text("history Ana oil")
    assert "lantern" in cave.when("help", "groups.sheets") and "lantern Ana" in cave.text("help lantern")
    assert (complete(cave._workspace, "lant")[1], complete(cave._workspace, "lantern B")[1]) == (["lantern"], ["Bo"])
    assert "Ana oil 2" in str(bar(looking.overview(cave.app, cave._workspace.access())))


def test_the_json_follows_corrections_and_the_next_evening(cave):
    def oil():
        return [cave.sheet(name, "oil") for name in ("Ana", "Bo")]

    assert oil() == [2, 0]
    assert cave.when("whatif 3 lantern Bo", "sheets.0.who", "sheets.0.thing", "sheets.0.now") == ("Ana", "oil", 0)
    cave.run("amend 3 lantern Bo")
    assert oil() == [0, 2]
    cave.given("undo", "end", "new --after cave")
    assert oil() == [2, 0]
    assert cave.when("verify --players --campaign", "ok")


def test_every_export_tells_it(cave):
    for options in ("html", "markdown", "markdown --story", "html --story"):
        assert "lantern has 3 oil" in cave.exported("--format", options)
    rows = csv.DictReader(io.StringIO(cave.exported("--format csv")))
    assert [(row["who"], row["value"]) for row in rows if row["kind"] == "lantern"] == [("Ana", "3"), ("Ana", "2")]
    cave.export("cave.html")
    assert cave.when("verify cave.html", "ok", "page") == (True, "ok")


def test_the_screen_and_a_phone_draw_it_and_give_it_a_button(cave, browser, phone):
    with screen_on("book.db", games=GAMES) as screen, browser.new_context(viewport=LAPTOP) as laptop:
        gm, ana = Gm(laptop.new_page(), screen).open(), phone().open(screen.players_url).take("Ana")
        expect(ana.at("#me")).to_contain_text("2/3")
        ana.tap("Fill the lantern")
        ana.at("#go").click()
        expect(gm.at(".tile", has_text="Ana")).to_contain_text("3/3")
        gm.choose("Bo")
        gm.does("Fill the lantern", "lantern Bo")
        ana.catch_up(cave)
    assert [entry["actor"] for entry in cave.when("log --kind lantern", "entries")] == ["gm", "Ana", "gm"]


def test_a_feature_cannot_take_a_name_that_is_taken():
    with pytest.raises(BadGame, match="clocks: the name clock is taken"):
        shipped_games((*FEATURES, "rollbook.domain.features.clocks"))

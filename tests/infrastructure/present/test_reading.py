"""A player reads words, where a script and the GM's terminal keep what is typed."""

import re

import pytest

from rollbook.infrastructure.application.access import Access
from support.seats import Seat
from support.table import Table

SIMBRAN = (
    "new cliff --system simbran --rule phones=free",
    "add Bruno climb=38:DE",
    "table general 1:badly 50:well:yes",
    "table mental-unowned 1:blank",
    "check Bruno lore:IL unowned = 1 # the runes",
    "roll Bruno 4dF = + + 0 - # an omen",
)
ZURIA = (
    "new cave --system zuria --rule seats=open",
    "add Malen skill=1",
    "add Sorgina skill=3 --npc --secret",
    "set Malen marks=2/1/0/0/0 urratuak=4",
    "equip Malen weapon thrown-stone",
    "check Malen skill vs 3 = + + 0 0 # the leap",
    "ask initiative Malen",
    "ask check Malen language=register:yes,stance:no vs 2",
    "ask check Malen language=register:yes,asmoa:ez vs Sorgina skill",
)
SHORTHAND = re.compile(
    r"\w=\w|\ddF|\bdF|\{'|:DE|-owned|-unowned|thrown-stone|\(good\)|from the table\b(?! seed)|(?:are|is) \d/\d/\d"
)
READ_ALL = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  for (const label of document.querySelectorAll("dt")) {
    if (label.textContent === "typed") label.nextElementSibling.remove();
  }
  return document.body.innerText;
}"""


def seat_of(table, name):
    table.app.open_seats(Access(table.app.find(table.when("state", "session"))))
    return Seat(table, name)


@pytest.fixture(scope="module")
def zuria(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("reading") / "book.db") as table:
        table.given(*ZURIA)
        seat_of(table, "Malen").play("check Malen skill")
        yield table


def test_the_page_in_a_browser_shows_no_shorthand(page, table, zuria, tmp_path):
    table.given(*SIMBRAN)
    text = ""
    for name, book in (("simbran.html", table), ("zuria.html", zuria)):
        (tmp_path / name).write_text(book.exported("--format html"), "utf-8")
        page.goto((tmp_path / name).as_uri())
        page.wait_for_selector("#slider")
        text += page.evaluate(READ_ALL)
    words = [
        *("climb 38 (physical)", "untrained mental ability", "badly (from 1), well (from 50)", "4 Fate dice"),
        *("failure (good on the ladder)", "rolled by hand", "Malen skill joint dice", "call to Malen: initiative\n"),
        *("Malen's marked boxes: scratches 2, wounds 1", "players may roll when they like", "seats may be taken"),
    ]
    assert [each for each in words if each not in text] == []
    assert SHORTHAND.findall(text) == []


@pytest.mark.parametrize("options", ["--format markdown", "--story", "--story --format html"])
def test_the_recap_and_the_story_are_in_words(table, zuria, options):
    table.given(*SIMBRAN)
    text = re.sub("<style>.*?</style>|<[^>]*>", "", table.exported(options) + zuria.exported(options), flags=re.DOTALL)
    assert "untrained mental ability" in text
    assert "failure (good on the ladder)" in text
    assert SHORTHAND.findall(text) == []


def test_the_recap_counts_and_marks_joint_rolls(zuria):
    recap = zuria.exported("--format markdown")
    assert "0 generated from the seed, 1 with joint dice, 1 made by hand" in recap
    assert recap.count("(joint dice)") == 1


def test_the_terminal_json_and_csv_keep_the_released_wording(table, zuria):
    table.given(*SIMBRAN)
    for book, words in ((table, "failure (mental-unowned: blank)"), (zuria, "failure (good)")):
        for shown in (book.text("log"), str(book.run("log")), book.exported("--format csv")):
            assert words in shown
    assert "takes up thrown stone" in zuria.text("log")


def test_a_call_does_not_say_which_questions_a_pupil_missed(zuria):
    page = zuria.exported("--format html").partition('id="record"')[0]
    for shown in (page, zuria.exported("--format markdown"), zuria.text("explain 9 --players")):
        assert re.findall("register:|stance:|asmoa", shown) == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("damage Orc d8 by Ana", "call to Ana: d8 of damage to Orc"),
        ("heal Orc d4 by Ana", "call to Ana: d4 of healing for Orc"),
        ("draw Ana 2 from action", "call to Ana: 2 cards from action"),
        ("roll Ana d20+@str vs Klarg ac", "call: Ana d20+str vs Klarg ac"),
    ],
)
def test_a_call_for_any_roll_reads_as_words(table, line, words):
    table.given("new --system d20", "add Ana str=1", "add Orc hp=9 --npc", "add Klarg ac=12 --npc")
    table.given("deck action poker", "damage Orc 1", f"ask {line}")
    assert words in table.exported("--format markdown")


def test_a_story_has_no_heading_for_an_evening_with_nothing_to_tell(table):
    table.given("new one --system dice", "note It rains.", "end", "new two --after one")
    assert re.findall("^## (one|two)", table.exported("--story --campaign"), re.MULTILINE) == ["one"]
    assert re.findall("<h2>(one|two)", table.exported("--story --campaign --format html")) == ["one"]

"""What an entry says on a page: how a roll ended, which numbers are links, and no shorthand."""

import html
import re

import pytest

from rollbook.domain.kernel.messages import speaking
from rollbook.domain.kernel.text import in_words
from rollbook.domain.views.notation import dice_text


def entry(table, number):
    page = table.exported("--format html")
    return re.search(f'<li id="e{number}".*?</li>', page, re.DOTALL)[0]


def verdicts(markup):
    found = re.findall(r'<(?:span|s) class="verdict (\w+)">(.*?)</(?:span|s)>', markup)
    return [(kind, re.sub("<.*?>", "", text)) for kind, text in found]


def reading(table):
    """All that a player can read of the story and the sheets, but for the lines as the GM typed them."""
    page = table.exported("--format html").partition("<body")[2].partition("<script")[0]
    return html.unescape(re.sub("<dt>(typed|amended to)</dt><dd>.*?</dd>|<[^>]*>", "", page))


@pytest.fixture
def athkri(table):
    table.given("new --system athkri", "add Ana luck=3", "check Ana vs 8 = 2 6 9")
    return table


def test_a_check_that_a_chip_rescues_is_a_success(athkri):
    athkri.given("chip Ana")
    assert verdicts(entry(athkri, 3)) == [("overruled", "failure"), ("success", "success, after entry 4")]
    assert verdicts(entry(athkri, 4)) == [("success", "success")]
    athkri.given("undo")
    assert verdicts(entry(athkri, 3)) == [("failure", "failure")]


def test_a_ruling_strikes_out_the_check_and_the_chip_until_it_lapses(athkri):
    athkri.given("check Ana vs 12 = 2 6 9", "chip Ana", "ruling 4 success")
    for number in (4, 5):
        assert verdicts(entry(athkri, number)) == [("overruled", "failure"), ("success", "success, by ruling")]
    athkri.given("amend 4 check Ana vs 13 --rejudge")
    assert verdicts(entry(athkri, 4)) == [("failure", "failure")]
    assert 'the ruling at <a class="ref" href="#e6">6</a> has lapsed' in entry(athkri, 4)
    assert '<s class="said">' in entry(athkri, 6)


def test_a_campaign_is_headed_by_the_titles_of_its_first_and_last_evenings(table):
    table.given("new a --system dice", "title Dusk", "end", "new b --after a", "title Dawn")
    assert "<h1>Dusk to Dawn</h1>" in table.exported("--format html --campaign")


def test_a_search_can_find_an_initiative_whose_line_is_sealed(table):
    table.given("new --system d20", "add Ana dex=1", "add Orc dex=2 --npc --secret", "initiative")
    assert "initiative with d20+dex" in table.exported("--format html").partition('id="guide"')[2]


class Backwards:
    def gettext(self, message):
        return " ".join(reversed(message.split(" ")))

    def ngettext(self, one, many, count):
        return self.gettext(many)


def test_a_reference_is_a_link_in_any_language_and_typed_text_never_is(table):
    forged = 'entry 1 <a class="ref" href="#e1">1</a> \ue0001\ue000'
    table.given("new --system dice", f"note {forged}", "undo")
    table.refuses("note \ud8001\ud800", "cannot be shown")
    with speaking(Backwards()):
        assert re.findall('<a class="ref".*?</a> \\w*', entry(table, 2).partition("<details")[0]) == [
            '<a class="ref" href="#e3">3</a> at'
        ]
        assert re.findall('class="ref" href="(.*?)"', entry(table, 3)) == ["#e2"]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            [
                "new --system simbran --rule improve-at=100",
                "add Bruno climb=38:DE",
                "table general 1:badly 50:well:yes",
                "table mental-unowned 1:blank",
                "check Bruno lore:IL unowned = 1",
                "set Bruno climb=40:DE",
            ],
            ["climb 38 (physical)", "untrained mental ability", "badly (from 1), well (from 50)"],
        ),
        (
            ["new --system zuria --rule penalties=sum", "add Malen skill=1", "check Malen skill vs 3 = 0 0 0 0"],
            [
                "on the ladder)",
                "rolled by hand",
                "wounds' penalties add up",
                "added Malen: skill 1",
                "boxes (scratches/",
            ],
        ),
        (
            ["new --system athkri", "add Ana luck=1", "rule critical=ten-or-more", "check Ana vs 5 = 2h 6s 9d"],
            ["drawn by hand", "a 10 or more is a critical", "2♥ 6♠ 9♦"],
        ),
        (
            [
                "new --system d20",
                "add Ana hp=9 str=1 axe=d20+@str",
                "roll Ana axe",
                "roll 4dF",
                "roll 4d6kh3+d%",
                "initiative",
            ],
            ["axe d20+str", "4 Fate dice", "4d6 (best 3)+d100", "damage comes off hp"],
        ),
    ],
)
def test_a_player_meets_no_shorthand(table, lines, words):
    table.given(*lines)
    text = reading(table)
    assert [each for each in words if each not in text] == []
    assert re.findall(r"\w=\w|\ddF|\bdF|@\w|\{'|-owned|-unowned|->|from the table\b(?! seed)|deck-max|kh\d", text) == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2d6+3", "2d6+3"),
        ("1d8[dF @home]+@sleight_of_hand", "1d8[dF @home]+sleight of hand"),
        ("max(d(@agility)!!,d6!!)", "max(d(agility) (exploding),d6 (exploding))"),
        ("(@wits+1)d10!>=9cs>=7", "(wits+1)d10 (exploding on ≥9, counting each ≥7)"),
        ("{d8,d6}kh1", "{d8,d6} (best 1)"),
        ("d100oeh", "d100 (open-ended upwards)"),
        ("sword2dx", "sword2dx"),
    ],
)
def test_dice_are_spelt_out_on_a_page_and_left_alone_elsewhere(typed, words):
    assert (in_words(dice_text(typed)), dice_text(typed)) == (words, typed)


def test_a_forgotten_note_or_scene_says_where_it_belongs(table):
    table.given("new --system dice", "add Ana", "roll d6", "note --after 2 It rains.", "scene --after 2 The ford")
    assert [re.findall('class="mark">(.*?)</span>', entry(table, number)) for number in (4, 5)] == [
        ['after entry <a class="ref" href="#e2">2</a>']
    ] * 2

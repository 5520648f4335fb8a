from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.syntax.line import join, split, with_faces
from support.table import Table


@pytest.fixture
def table(table):
    table.given("new --system athkri", """add Iñaki "Old Tom" O'Brien Ana Anabel stealth=7 steel=1""")
    return table


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("INAKI", "Iñaki"),
        ('"old tom"', "Old Tom"),
        ("“Old Tom”", "Old Tom"),
        ("o’brien", "O'Brien"),
        ("ana", "Ana"),
        ("anab", "Anabel"),
    ],
)
def test_names_ignore_case_and_accents_and_may_be_cut(table, word, name):
    assert table.when(f"CHECK {word} STEA VS 3 = 2 3 4", "who", "total") == (name, 10)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("check An", "Ana or Anabel"),
        ("check Ana ste", "stealth or steel"),
        ("check Inakki", "Did you mean Iñaki?"),
        ("chek Ana", "Did you mean check?"),
        ("check Ana vs 100 -20", "-20 vs 100 for the roll, or vs 80"),
        ("set Ana stealth=+5", "stealth=5 to set it, or stealth=12"),
        ("set Ana lukc=2", "--new"),
        ("check Ana 5", "+5 or vs 5"),
        ("check Ana stealth+2", "word of its own"),
        ("check Ana --loud", "no option --loud"),
        ("joker Ana fac", "Did you mean face?"),
        ("attack Ana vs Iñaki", "belongs to Jaun Zuria"),
        ('add "Open', "never closed"),
        ("add ana", "already"),
        ("add gm", "cannot be a name"),
        ("add Bo -npc", "not a stat or an option"),
        ("add Bo luck:2", "not a stat or an option"),
        ("add Bo luck=2 --why late arrival", "arrival"),
        ("add Rat1-999", "at most 100"),
        ("add Bo luck=1e9", "whole number"),
        ("damage Ana 99999999999", "no further from 0"),
        ("rule critical=often", "deck-max or ten-or-more"),
        ("note \x1b[2J", "U+001B"),
        ("note --secert the butler", "slip for --secret"),
        ("note the butler -secret", "slip for --secret"),
        ("note " + "x" * 10_000, "10,000"),
        ("damage Ana 3 --secret", "can be secret"),
    ],
)
def test_a_refusal_says_what_to_type_instead(table, line, saying):
    table.refuses(line, saying)


def test_a_stat_that_nearly_spells_the_games_own_needs_new(table):
    table.given("set Ana lock=2 --new")
    assert table.sheet("Ana", "stats.lock") == 2


def test_a_stat_named_like_something_the_game_counts_warns(table):
    assert "own command" in table.when("set Ana chips=1", "warnings.0")


def test_ranges_and_commas_stand_for_several_names(table):
    table.given("add Rat08-10, Bat --npc", "damage Rat08-09 Bat 2")
    assert [table.sheet(name, "damage") for name in ("Rat08", "Rat09", "Rat10", "Bat")] == [2, 2, 0, 2]


@pytest.mark.parametrize("ending", ["# it's dark #2", '--why "it\'s dark #2"', '--why="it\'s dark #2"'])
def test_a_reason_is_a_comment_or_an_option(table, ending):
    table.given(f"check Ana −2 = 2 3 4 {ending}")
    assert table.when("explain #3", "why", "total") == ("it's dark #2", 1)


def test_a_note_takes_the_line_as_it_is(table):
    text = "she's \"odd  # 3 = x --json — or so"
    assert table.when(f"note {text}", "events.0.data.text") == text


@pytest.mark.parametrize(
    "line", ["note --secret hush", "note hush --secret", "note hush —secret", "--secret note hush"]
)
def test_secret_seals_a_note_wherever_it_stands(table, line):
    assert table.when(line, "events.0.data.text") == "hush"
    assert "hush" not in table.exported()


@pytest.mark.parametrize(
    "line", ["roll d6 # hush --secret", "roll d6 --secret # hush", 'roll d6 --why "hush --secret"']
)
def test_secret_seals_a_roll_even_from_within_its_reason(table, line):
    table.given(line)
    assert table.when("explain 3", "why") == "hush"
    assert "hush" not in table.exported()


def test_dice_may_be_quoted_along_with_their_words(table):
    assert table.when('roll "Ana 1d6[bonus vs undead] vs 4 = 4"', "who", "outcome") == ("Ana", "success")


@given(st.lists(st.text("ab \"'=#:+1“", min_size=1, max_size=6), min_size=1, max_size=4))
def test_a_shells_arguments_come_through_unchanged(words):
    assert [word.text for word in split(join(["add", "x", "y", *words])).words[2:]] == words


@pytest.mark.parametrize(
    ("line", "new_side", "expected"),
    [
        ("chip Ana # why", True, "chip Ana = 7 # why"),
        ("check Ana = 10 10 2 --why x", False, "check Ana = 10 10 2 7 --why x"),
        ("check A vs B = 0000 --secret", True, "check A vs B = 0000 / 7 --secret"),
        ("amend 3 check A = 96 --rejudge", False, "amend 3 check A = 96 7 --rejudge"),
    ],
)
def test_a_missing_face_goes_after_the_others(line, new_side, expected):
    assert with_faces(line, "7", new_side=new_side) == expected


VOCABULARY = """
    Ana Bo gm Rat1-2 vs = / auto sum 0 1 2 3 4 10 96 -1 +2:x 2d6 d% joker J ++0- luck=1 climb climb:DE unowned hidden=3
    help=2 language=1/1 weapon weapon=1 armour full ranged guard unaware=1 face succeed high all stands --secret --on
    --to --join --end --rejudge --why --rule --by --new --npc track=1/1/1/1/1 marks=1 1:a:yes '' ² ٣ # faces=entered
"""
WORDS = VOCABULARY.split()
LOOKING = ["state", "log", "explain", "history", "odds", "whatif 4", "whatif", "amend 4", "stats", "replay", "receipt"]


@pytest.mark.parametrize("system", shipped_games().names)
def test_no_line_crashes_or_spoils_the_log(system, tmp_path):
    verbs = [verb for verb in shipped_games()[system].usages if verb not in ("new", "end")]
    with Table(tmp_path / "words.db") as table:
        table.given(f"new --system {system} --seed x", "add Ana Bo climb=3", "add Rat1-2 --npc", "roll Ana d6")
        random = Random(system)
        for _ in range(500):
            start = random.choice(verbs + LOOKING), random.choice(["", "Ana", "4"])
            with suppress(Refusal):
                table.run(" ".join([*start, *random.choices(WORDS, k=random.randint(0, 5))]))
        assert table.verify()["ok"]

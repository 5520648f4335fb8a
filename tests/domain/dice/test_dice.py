from contextlib import suppress
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.faces import Address
from rollbook.domain.chance.generated import FIRST_MIX, GeneratedDraw, Stream
from rollbook.domain.chance.tally import Term
from rollbook.domain.dice.parser import parse
from rollbook.domain.dice.roller import roll
from rollbook.domain.table.state import THE_GM
from rollbook.domain.views.phrases import face_text


def rolled(text, draw):
    return roll(parse(text), draw, lambda name: Term("stat", 3, name))


def generated(counter=0):
    return GeneratedDraw(0, THE_GM, Stream.at(bytes(32), FIRST_MIX, Address("table", 0, counter)))


def total(text, faces):
    draw = EnteredDraw(0, THE_GM, faces.split())
    tally = rolled(text, draw)
    draw.finish()
    return tally.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2 D 6 K H", "2 5", 5),
        ("4d6dh2", "1 4 5 6", 5),
        ("dF", "-", -1),
        ("4dF+1d6", "+-0+ 4", 5),
        ("d100!>=96", "97 3", 100),
        ("2d6!kh2", "6 1 5", 11),
        ("3d6!cs>=5", "6 1 2 5", 2),
        ("2d6r1!", "1 6 6 1 2 3", 17),
        ("1d6!+1d4", "6 2 3", 11),
        ("d100oel", "97", 97),
        ("d100oel", "5 96 1", -92),
        ("-1d6/2", "3", -2),
        ("1d6/2+1d6/2", "3 3", 3),
        ("1d10*0.1*10", "7", 7),
        ("2*-(1d4 - -1)", "3", -8),
        ("(2d6+1)*2", "sum 7", 16),
        ("1d6+1d8+2", "sum 9", 11),
        ("1d6[cold iron]+@str", "2", 5),
    ],
)
def test_an_expression_comes_to_its_total(text, faces, expected):
    assert total(text, faces) == expected


def test_dropped_and_exploded_dice_stay_in_the_result():
    tally = rolled("3d6!kh2", EnteredDraw(0, THE_GM, ["6", "1", "4", "2"]))
    assert [(face.value, face.mark) for face in tally.faces] == [
        (6, "exploded"),
        (1, "dropped"),
        (4, ""),
        (2, "dropped"),
    ]


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("2d6+*3", "column 5"),
        ("1d20 5", "column 6"),
        ("(1d6", "closing bracket"),
        ("4d6d1", "4d6dl1"),
        ("2d6>=7", "2d6cs>=7"),
        ("5d10cs", "quotes"),
        ("2d6r", "quotes"),
        ("1d20+dex", "@dex"),
        ("1001d6", "1,000"),
        ("600d6+600d6", "1,000"),
        ("1d1000001", "1,000,000"),
        ("1d1e+215", "column 4"),
        ("(" * 51 + "1" + ")" * 51, "50 deep"),
        ("1+" * 5000 + "1", "10,000"),
        ("9" * 5000, "too large"),
        ("d6!>0", "never end"),
        ("d2r1!", "never end"),
        ("d20oe", "d100"),
        ("2d6khkl", "already"),
        ("²d6", "column 1"),
    ],
)
def test_a_mistake_is_refused_at_once_and_pointed_at(text, saying):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert saying in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "saying"), [("999d2!", "1,000 dice"), ("9007199254740991+d6", "too large"), ("1/(d1-1)", "divides by 0")]
)
def test_the_limits_hold_while_rolling(text, saying):
    with pytest.raises(Refusal, match=saying):
        rolled(text, generated())


def test_the_limits_themselves_are_allowed():
    assert rolled("(" * 50 + "1000d1" + ")" * 50 + "+1" * 4000, generated()).total == 5000


@pytest.mark.parametrize("text", ["4d6kh3", "2d6!", "1d6-1d8"])
def test_a_sum_is_refused_where_the_faces_are_needed(text):
    with pytest.raises(Refusal, match="each face"):
        total(text, "sum 5")


PIECES = [*"0123456789d%F+-*/()!x<>=.[]@ ", "d6", "kh", "dl", "ro", "r", "cs", "oe", "100", "e+9"]


def gives_a_result_or_a_refusal(text):
    with suppress(Refusal):
        assert abs(rolled(text, generated()).total) < 2**53, text


@given(st.text(max_size=30))
@example("d6r" + "<" * 9000)
def test_any_text_gives_a_result_or_a_refusal(text):
    gives_a_result_or_a_refusal(text)


def test_any_jumble_of_notation_gives_a_result_or_a_refusal():
    random = Random(0)
    for _ in range(3000):
        gives_a_result_or_a_refusal("".join(random.choices(PIECES, k=random.randint(1, 14))))


TERMS = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(1, 5),
    st.sampled_from(["4", "6", "10", "%", "F"]),
    st.sampled_from(["", "r1", "ro<3"]),
    st.sampled_from(["", "!", "!<0"]),
    st.sampled_from(["", "kh2", "dl", "cs>=3"]),
) | st.sampled_from(["d100oe", "2d100oeh", "(d6+1.5)", "7"])


@settings(max_examples=400)
@given(st.lists(st.tuples(st.sampled_from("+-*"), TERMS), min_size=1, max_size=4), st.integers(0, 10**6))
def test_a_generated_roll_typed_back_in_gives_the_same_total(terms, counter):
    text = "1" + "".join(sign + term for sign, term in terms)
    try:
        tally = rolled(text, generated(counter))
    except Refusal:
        return
    assert total(text, " ".join(map(face_text, tally.faces))) == tally.total

"""Writing grades in a game file: each mistake is refused with its key, and nothing in a condition is run."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rollbook import Refusal
from rollbook.domain.resolution.criteria import criterion

HEAD = 'title = "Mine"\n[check]\nroll = "2d6+@stat+@mod"\nvs = 8\n'


def starting(tmp_path, text):
    (tmp_path / "mine.toml").write_text(HEAD + text, "utf-8")
    return f'new --game "{(tmp_path / "mine.toml").as_posix()}" --seed 1'


def grades(*conditions):
    return "[check.grades]\n" + "".join(f"g{at} = '{each}'\n" for at, each in enumerate(conditions))


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (grades("success if margin > 0", "failure if margin < 0"), "check.grades: Some roll could have none"),
        (grades("success", "failure"), "check.grades: g0 and g1 have no condition"),
        (grades("failure", "success if total > 3"), "check.grades: Grades go best first"),
        (grades("great if total > 3", "failure"), "check.grades.g0: Write success, partial or failure"),
        (grades("success if totl > 3", "failure"), "check.grades.g0: A condition cannot read totl"),
        (grades("success if d6 > 3", "failure"), "cannot read d6"),
        (grades("success if 1 < total < 3", "failure"), "not one comparison"),
        (grades("success if total", "failure"), "not one comparison"),
        (grades("success if (total > 1 or total < 0) and dice = 2", "failure"), "not one comparison"),
        (grades("success if 12 / total > 1", "failure"), "divides only by a plain number"),
        (grades("success if @luck > 1", "failure"), "luck is not under [stats]"),
        (grades("success if die3 > 1", "failure"), "has no die3"),
        (grades("success if against1 > 1", "failure"), "has no against1"),
        (grades("success if total >= upper", "failure"), "has no upper"),
        (grades('success if __import__("os") > 1', "failure"), "cannot read __import__"),
        (grades("success if total > 1" + "+1" * 100, "failure"), "at most 200 characters"),
        (grades(*["success if total > 1"] * 20, "failure"), "at most 20 grades"),
        ('[check.grades]\nsuccess = "failure"', "check.grades.success: That is the name of another outcome"),
        ('[check.grades]\nstands = "failure"', "check.grades.stands: Name it with one word"),
        ("grades = 3", "check.grades: It must be a section"),
        ('up = "natural = 6"', "check.up: It needs grades"),
        ("tens = true", "check.tens: Bonus and penalty dice need"),
        ('against = "2d10"', "check.against: Dice to beat need"),
        ("opposed = true", "check.opposed: Write it as in"),
        ('most = "ten"', "check.most: It must be a whole number"),
        ("push = { keeps = [6] }", "check.push.keeps: There is no such key. Did you mean keep?"),
        ('push = { after = ["flop"] }', "check.push.after: flop is not a grade"),
        ('instead = [{ when = "total > 3", roll = "d6" }]', "check.instead: A condition cannot read total"),
        ('[checks.luck]\nrol = "d6"', "checks.luck.rol: There is no such key"),
        ('[checks.under]\nroll = "d6"', "checks.under: That word means something else"),
        ('[fights]\non-hit = "great=double"', "fights.on-hit: great is not a grade"),
    ],
)
def test_a_mistake_is_refused_with_its_key(table, tmp_path, text, saying):
    with pytest.raises(Refusal) as refusal:
        table.run(starting(tmp_path, text))
    assert saying in str(refusal.value)


def test_a_named_check_takes_what_it_lacks_from_the_usual_one(table, tmp_path):
    named = '[checks.easy]\nvs = 4\n[checks.luck]\nroll = "d6"\nunder = 2\ngrades = false\n'
    table.given(
        starting(tmp_path, named + grades("success if margin >= 0", "failure")), "add Ana wits=1", "add Bo easy=5"
    )
    assert table.when("check Ana easy wits = 1 2", "grade", "target") == ("g0", 4)
    assert table.when("check Bo easy = 1 2", "total", "target") == (8, 8)
    assert "grade" not in (reply := table.run("check Ana luck = 2")) and reply["outcome"] == "success"


def test_a_change_of_grades_is_named_next_evening(table, tmp_path):
    table.given(starting(tmp_path, grades("success if margin >= 0", "failure")), "end")
    name = table.when("state", "session")
    line = starting(tmp_path, grades("success if margin > 0", "failure"))
    assert "check.grades is different" in table.text(f"{line} --after {name}")


def random_condition(chance):
    def amount():
        words = [chance.choice(["total", "die1", "die2", "count6", "highest", str(chance.randint(0, 9))]) for _ in "ab"]
        return chance.choice(["{}", "{} + {}", "{} - {}", "{} * {}", "max({}, {})", "({} + {}) / 2"]).format(*words)

    text = ""
    for joint in ["", *chance.choices([" and ", " or "], k=chance.randint(0, 3))]:
        sign = chance.choice(["==", "!=", "<", "<=", ">", ">="])
        text += f"{joint}{chance.choice(['', '', 'not '])}{amount()} {sign} {amount()}"
    return text


def words_for(one, two):
    return {"total": one + two, "die1": one, "die2": two, "count6": [one, two].count(6), "highest": max(one, two)}


def test_a_condition_means_what_it_would_in_python():
    chance = random.Random(1)
    for text in (random_condition(chance) for _ in range(150)):
        for words in (words_for(*faces) for faces in product((1, 3, 6), repeat=2)):
            assert criterion(text).holds(words.__getitem__) == eval(text, dict(words)), text


@pytest.mark.parametrize("seed", range(5))
def test_every_roll_has_a_grade_and_the_odds_count_them_all(table, tmp_path, seed):
    chance = random.Random(seed)
    rules = [f"success if {random_condition(chance)}", f"partial if {random_condition(chance)}", "failure"]
    table.given(starting(tmp_path, grades(*rules, f"failure if {random_condition(chance)}")), "add Ana")
    faces = " / ".join(f"{one} {two}" for one, two in product(range(1, 7), repeat=2))
    rolled = [each["grade"] for each in table.when(f"check Ana --times 36 = {faces}", "each")]
    odds = table.when("odds check Ana", "grades")
    assert {name: Fraction(share) * 36 for name, share in odds.items()} == {name: rolled.count(name) for name in odds}


def test_a_garbled_condition_is_read_or_refused():
    chance, read = random.Random(2), 0
    for _ in range(3000):
        letters = list(random_condition(chance))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(letters))
            letters[at : at + chance.randint(0, 2)] = chance.choice(
                [*"()[]{}@/*=<>!,.d0 _ñ\0", " or ", "9" * 30, "", "/0"]
            )
        with suppress(Refusal):
            read += criterion("".join(letters)).holds(lambda word: 0) in (True, False)
    assert 20 < read < 2000


def test_the_manuals_game_plays(table, tmp_path):
    page = (Path(__file__).parents[4] / "docs" / "grades.md").read_text("utf-8")
    (tmp_path / "tens.toml").write_text(text := page.split("```toml\n")[1].split("```")[0])
    table.given(f'new --game "{(tmp_path / "tens.toml").as_posix()}"', "add Ana Bo might=3")
    assert text.count("\n") < 40
    assert table.when("check Ana might = 1 7 3", "grade") == "botch"
    assert table.when("check Ana rote might = 1 8 9 3", "total") == 2
    assert table.when("act Ana brawl on Bo = 10 10 8 9 8", "grade", "damage") == ("superb", 4)

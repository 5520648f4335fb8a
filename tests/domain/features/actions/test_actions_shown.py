"""An action as the GM, the players and the exports have it."""

import csv
import itertools
import json
from fractions import Fraction

import pytest

from support.seats import Seat


@pytest.fixture
def fight(table):
    table.given(
        "new one --system d20 --seed x",
        'add Ana hp=20 ac=12 sword="attack d20+5; damage d6+1[slashing]+d4[fire]"',
        'add Bo hp=10 ac=12 slots=1/1 burst="spend slots; save dex vs 15; damage 2d6[fire] half"',
        'add Imp hp=7 ac=13 dex=3 resist=fire roar="save wis vs 9973; damage 3d7[zanzibar] half" --npc',
    )
    return table


def test_each_roll_has_a_line_of_its_own(fight):
    assert fight.text("act Bo burst on Imp Ana = 12 / 3 / 5 4").splitlines() == [
        "  5  Bo uses burst on Imp and Ana; Bo now has slots=0/1  [hidden sheet]",
        "     Imp dex: 12 +3 = 15 vs 15, success",
        "     Ana dex: 3 = 3 vs 15, failure",
        "     Bo 2d6[fire]: 5 4 = 9; Imp takes 2, hp 5/7; Ana takes 9, hp 11/20",
    ]


def test_explain_has_the_working_of_the_damage_for_the_gm_alone(fight):
    fight.run("act Bo burst on Imp = 12 / 5 4")
    working = ["  +9 damage: fire", "  -5 halved by a save: fire", "  -2 resisted: fire", "   = 2 to Imp"]
    assert fight.when("explain 5", "explanation.damage") == working
    seen = fight.when("explain 5 --players")
    assert (seen["damages"], seen["saves"], "resisted" in json.dumps(seen)) == ({"Imp": 2}, {"Imp": "success"}, False)


def test_the_exports_hold_every_roll_and_mark(fight):
    fight.run("act Ana sword on Imp = 10 / 2 3")
    rows = [row for row in csv.DictReader(fight.exported("--gm --format csv").splitlines()) if row["session"]]
    found = [(row["kind"], row["who"], row["total"]) for row in rows[-4:]]
    assert found == [("roll", "Ana", "15"), ("roll", "Ana", "6"), ("act", "Ana", ""), ("damage", "Imp", "4")]
    for options in ("--format markdown", "--format html", "--story --format markdown", "--story --format html"):
        assert "Imp takes 4" in fight.exported(options)


def test_seated_targets_save_for_themselves_and_learn_no_more(fight):
    ana = Seat(fight, "Ana")
    reply = fight.when("ask act Imp roar on party = 1 / 2 3 4")
    assert (reply["damages"], fight.when("state --players", "calls.#")) == ({"Bo": 9}, 1)
    ana.refused("answer skip", "Only the GM")
    answer = ana.play("answer adv")
    assert (answer["source"], answer["damages"], answer["target"]) == ("joint", {"Ana": 9}, None)
    assert "Ana added adv" in answer["marks"]
    seen = json.dumps([answer, fight.run("state --players")]) + fight.exported() + fight.exported("--format csv")
    assert [word for word in ("zanzibar", "3d7[", "[7,7,7]", "roar", ":9973", " 9973") if word in seen] == []
    assert fight.when("verify --players", "findings") == []


def test_a_seat_acts_when_it_is_called(fight):
    ana = Seat(fight, "Ana")
    ana.refused("act sword on Imp", "not your turn")
    fight.run("ask act Ana sword on Imp")
    assert ana.play("answer +30")["source"] == "joint"


def test_a_secret_action_may_not_change_the_table(fight):
    fight.run('set Ana peek="save d20 vs 10"')
    assert fight.when("act Ana peek --secret = 12", "outcome") == "success"
    fight.refuses("act Bo burst on Ana --secret", "cannot be secret")


def test_the_odds_of_an_attack_agree_with_every_way_to_roll_it(fight):
    def dealt(times):
        rolls = itertools.product(*[range(1, 7)] * times, *[range(1, 5)] * times)
        return [sum(faces[:times]) + 1 + sum(faces[times:]) // 2 for faces in rolls]

    ways = [(Fraction(12, 20), dealt(1)), (Fraction(1, 20), dealt(2))]
    mean = sum(share * sum(each) / len(each) for share, each in ways)
    down = sum(share * sum(amount >= 7 for amount in each) / len(each) for share, each in ways)
    found = fight.when("odds act Ana sword on Imp", "targets.Imp")
    assert found == {"success": "13/20", "damage": pytest.approx(float(mean)), "down": pytest.approx(float(down))}


def test_the_odds_of_an_area_are_each_targets_own(fight):
    sums = [one + other for one in range(1, 7) for other in range(1, 7)]
    mean = (9 * sum(each // 4 for each in sums) + 11 * sum(each // 2 for each in sums)) / 20 / 36
    found = fight.when("odds act Bo burst on Imp Ana", "targets")
    assert (found["Imp"]["success"], found["Ana"]["success"]) == ("9/20", "3/10")
    assert found["Imp"]["damage"] == pytest.approx(mean)
    assert fight.text("odds act Bo burst on Ana").startswith("Ana: saves 30.0%, ")


def test_what_would_be_dropped_in_silence_is_refused(fight):
    fight.refuses("act Ana sword on Imp imp", "--times 2")
    fight.refuses("odds act Ana sword on Imp --times 2", "Leave out --times")


@pytest.mark.parametrize(
    ("line", "warnings"),
    [
        ("damage Imp 4[frie]", ["Imp's sheet has fire, and that damage was frie."]),
        ("damage Imp 4[cold]", []),
        ("tag Ana poisond", ["poisond has no effects. Did you mean poisoned?"]),
        ("tag Ana lucky acc+=1", ["Ana has no acc."]),
        ("tag Ana lucky ac+=1 str+=1 check+=1 save-dex+=1", []),
    ],
)
def test_a_likely_slip_is_pointed_out(fight, line, warnings):
    assert fight.when(line, "warnings") == warnings


def test_no_seat_is_warned_of_what_a_hidden_sheet_holds(fight):
    ana = Seat(fight, "Ana")
    fight.given('set Ana spark="damage d4[frie]"', "ask act Ana spark on Imp")
    assert "sheet has" not in repr(ana.send(ana.request("answer")))

"""A seat's own turn, and what it must propose."""

import json

import pytest

import rollbook
from rollbook.domain.kernel.refusal import MissingFace
from support.seats import Seat
from support.verifier import verify


@pytest.fixture
def ana(table):
    table.given(
        "new night --system d20 --seed x",
        'add Ana Bo hp=20 ac=12 gold=5 sword="attack d20+5; damage d8+3" potion="heal 2d4"',
        'set Ana burst="save dex vs 13; damage 2d6[fire] half"',
        "add Orc hp=371 ac=13 dex=0 --npc",
        "add Mole hp=5 ac=5 --npc --secret",
        "initiative Ana=3 Bo=2 Orc=1",
    )
    return Seat(table, "Ana")


def check_audits(table):
    table.given("end")
    for options in ({}, {"gm": True}):
        table.export("night.jsonl", force=True, **options)
        assert rollbook.verify("night.jsonl")["ok"]
        verify("night.jsonl")


def test_a_seat_acts_with_joint_dice_and_ends_its_turn(table, ana):
    replies = [ana.play(line) for line in ["act sword on Orc"] * 5 + ["act burst on Orc"]]
    assert {each["source"] for each in replies} == {"joint"}
    assert table.sheet("Orc", "stats.hp") < 371
    assert [each["target"] for each in replies[:5]] == [None] * 5
    assert "371" not in json.dumps([each["text"] for each in replies])
    ana.play("next")
    assert table.when("state", "turn") == "Bo"
    ana.refused("next", "not your turn")
    ana.refused("act sword on Orc", "propose")
    check_audits(table)


@pytest.mark.parametrize(
    "line",
    [
        "act Bo sword on Orc",
        "act sword damage+=99 on Orc",
        "act burst -20 on Orc",
        "act longrest",
        "act sword on Orc --times 3",
        "act sword on Orc --secret",
        "damage Orc 5",
        "set gold=99",
        "accept 1",
    ],
)
def test_it_does_no_more_than_its_action_says(ana, line):
    ana.refused(line)


def test_someone_unseen_is_refused_as_nobody_would_be(ana):
    unseen, unknown = (str(ana.refused(f"act sword on {name}")) for name in ("Mole", "Vole"))
    assert unseen.replace("Mole", "Vole") == unknown


def test_trying_faces_tells_nothing_of_a_hidden_number(table, ana):
    def reply(face):
        try:
            trial = table.app.try_line(ana.access, ana.secret, f"act sword on Orc = {face}", real_dice=True)
        except MissingFace as missing:
            return str(missing)
        return trial.plan

    assert len({reply(face) for face in range(2, 20)}) == 1
    assert len({bool(ana.tried(f"act sword on Orc = {face}").plan) for face in range(1, 21)}) == 1


def test_a_request_sent_twice_is_recorded_once(table, ana):
    for line in ("act sword on Orc", "propose set gold+=1", "next"):
        request = ana.request(line)
        assert ana.send(request).entry.number == ana.send(request).entry.number == table.ledger.last


def test_a_proposal_changes_nothing_until_it_is_accepted(table, ana):
    number = ana.play("propose set gold+=10 # the chest")["entry"]
    assert table.when("state", "proposals") == [
        {"entry": number, "by": "Ana", "line": "set Ana gold+=10", "why": "the chest"}
    ]
    assert table.sheet("Ana", "stats.gold") == 5
    assert table.when(f"accept {number}", "proposal") == number
    assert (table.sheet("Ana", "stats.gold"), table.when("state", "proposals")) == (15, [])
    table.refuses(f"accept {number}", "not a proposal that is waiting")
    table.given("undo")
    assert (table.sheet("Ana", "stats.gold"), len(table.when("state", "proposals"))) == (5, 1)
    table.given("decline")
    assert table.when("state", "proposals") == []
    check_audits(table)


def test_one_that_needs_dice_becomes_a_call(table, ana):
    table.given("damage Ana 12", "next")
    assert ana.tried("propose act potion").plan == ""
    ana.play("propose act potion")
    table.given("accept")
    assert (table.sheet("Ana", "stats.hp"), table.when("state", "calls.0.by")) == (8, "Ana")
    assert ana.play("answer")["source"] == "joint"
    assert table.sheet("Ana", "stats.hp") >= 10
    check_audits(table)


def test_the_gm_cannot_be_flooded(ana):
    ana.play("propose set gold+=1")
    ana.refused("propose set gold+=1", "already")
    for gold in (2, 3):
        ana.play(f"propose set gold+={gold}")
    ana.refused("propose set gold+=4", "3 proposals")


@pytest.mark.parametrize(
    "line", ["", "undo", "end", "note hi", "heal d4 = 4", "roll d6 --secret", "propose next", "spend gold 6"]
)
def test_only_a_possible_line_of_play_is_proposed(ana, line):
    ana.refused(f"propose {line}".strip())


def test_a_pupil_attacks_on_their_turn_and_adds_only_their_points(table):
    table.given(
        "new class --system zuria", "add Malen agility=1", "add Wolf --npc", "initiative Malen Wolf = ++++ / ----"
    )
    malen = Seat(table, "Malen")
    malen.refused("attack +5 vs Wolf")
    malen.refused("attack vs Wolf unaware=-4")
    assert malen.play("attack vs Wolf")["source"] == "joint"
    malen.play("next")
    malen.refused("attack vs Wolf", "not your turn")
    check_audits(table)


def test_a_pass_gives_a_seat_back_once_even_when_seats_are_closed(table, ana):
    table.given("rule seats=closed")
    code, other, third = table.when("invite Ana", "pass"), Seat(table), Seat(table)
    with pytest.raises(rollbook.Refusal, match="pass is wrong"):
        table.app.take_seat(other.access, "Ana", other.secret, "a" * 8, "0" * 16)
    table.app.take_seat(other.access, "Ana", other.secret, "b" * 8, code)
    assert other.play("roll d6")["actor"] == "Ana"
    ana.refused("roll d6", "no seat")
    with pytest.raises(rollbook.Refusal, match="pass is wrong"):
        table.app.take_seat(third.access, "Ana", third.secret, "c" * 8, code)
    assert code not in table.exported("--gm")
    check_audits(table)


def test_no_refusal_tells_a_seat_to_type_what_it_cannot(ana):
    for line in ("act axe on Orc", "check zeal", "spend luck", "discard A", "roll on loot"):
        refusal = str(ana.refused(line))
        assert not any(f"{verb} " in refusal for verb in (": set", ": add", ": deck", ": table", "Type set")), refusal

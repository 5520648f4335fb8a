"""`join`'s logic at an honest table, on a bad network."""

import json
from contextlib import closing
from pathlib import Path

import pytest

import rollbook
from rollbook import Refusal
from rollbook.domain.kernel.refusal import MissingFace
from rollbook.infrastructure.joining.memory import Memory
from rollbook.infrastructure.joining.sending import NotRecorded
from support.joining import Player, Room, changed, reply, silence
from support.table import under_rules_version


@pytest.fixture
def room(table):
    table.given("new one --system d20", "add Ana Bo dex=2 hp=9 slots=3/3")
    with closing(Room()) as room:
        yield room


def requests_in(table):
    return [entry.said.request.line for entry in table.ledger.entries if entry.said.request and entry.said.request.line]


EVENINGS = {
    "athkri": (
        "add Ana Bo luck=3 skill=2",
        ["check skill vs 30 = 2 3 4", "chip", "roll 2d6 # why", "cut walrus", "dispute 4"],
    ),
    "zuria": ("add Ana Bo agility=1", ["check agility vs 1", "roll Ana d6 = 4"]),
    "dice": ("add Ana Bo gold=5/5", ["roll 4d6kh3", "spend gold 2"]),
    "d20": ("add Ana Bo dex=2", ["check dex vs 12", "check Ana dex vs 12 = 17"]),
}


@pytest.mark.parametrize("game", EVENINGS)
def test_each_line_is_checked_in_every_kind_of_game(table, game):
    cast, lines = EVENINGS[game]
    table.given(f"new --system {game}", cast)
    with closing(Room()) as room:
        ana = room.join("ana")
        for line in lines:
            played = ana.play(line)
            assert played.checked
            assert played.recorded.entry.receipt == table.when("receipt", "receipt")
        table.given("end", "reveal all")
        with pytest.raises(Refusal, match="This evening has ended"):
            ana.play("roll d6")
        assert ana.alarms == []
        assert rollbook.verify(ana.saved())["ok"]


@pytest.mark.parametrize(
    ("call", "answer"),
    [
        ("check Ana dex vs Wolf ac", "answer"),
        ("check Ana dex vs Wolf ac", "answer = 12"),
        ("--by Ana check Wolf dex vs 12", "answer 5"),
        ("--by Ana roll Wolf bite", "answer 5"),
        ("--by Ana roll Wolf bite", "answer 5 = 3 4"),
        ("check Ana dex vs 12", "answer #5"),
    ],
)
def test_a_call_that_rests_on_a_secret_is_checked_before_and_after_its_reveal(table, room, call, answer):
    table.given("add Wolf dex=3 ac=13 bite=2d6+1 --npc --secret")
    ana = room.join("Ana")
    table.given(f"ask {call}")
    assert ana.caught_up().arrived[-1].call == 5
    assert ana.play(answer).checked
    assert ana.play("dispute 6").checked
    for line in ("reveal Wolf", "end", "reveal all"):
        table.given(line)
        assert ana.caught_up().alarms == []
    assert ana.again().alarms == []


@pytest.mark.parametrize(
    ("game", "call", "answer"),
    [
        ("simbran", "check Ana agility hidden=20 vs 60 # the floor is wet", "answer"),
        ("simbran", "check Ana agility hidden=20 vs 60", "answer 5 = 45"),
        ("zuria", "attack Ana vs Wolf", "answer help=2:flying"),
        ("zuria", "--by Ana attack Wolf vs Ana", "answer"),
    ],
)
@pytest.mark.parametrize("order", [(5, 6), (6, 5)])
def test_a_secret_call_and_its_answer_may_be_revealed_in_either_order(table, game, call, answer, order):
    table.given(f"new --system {game}", "add Ana agility=1", "add Wolf agility=2 --npc --secret")
    with closing(Room()) as room:
        ana = room.join("Ana")
        table.given(f"ask {call}")
        assert ana.play(answer).checked
        for line in (*(f"reveal {number}" for number in order if game == "simbran"), "reveal Wolf"):
            table.given(line)
            assert ana.caught_up().alarms == []


def test_a_missing_face_is_asked_for_and_nothing_is_sent(table, room):
    ana = room.join("Ana")
    table.given("rule faces=entered")
    with pytest.raises(MissingFace):
        ana.play("check dex vs 12")
    assert ana.wire.played == []


def test_a_line_that_its_own_copy_refuses_never_leaves(table, room):
    ana = room.join("Ana")
    ana.on("try", lambda fields, forward: pytest.fail("It was sent."))
    for line, saying in [
        ("check Bo dex vs 12", "only what is Ana's"),
        ("roll d6 --secret", "Only the GM"),
        ("answer 2", "not a call"),
        ("spend slots 9", "not enough"),
    ]:
        with pytest.raises(Refusal, match=saying):
            ana.play(line)


def test_a_lost_reply_records_once(table, room):
    ana = room.join("Ana")
    ana.on("play", lambda fields, forward: (forward(), silence()))
    assert ana.play("roll d20").checked
    assert (requests_in(table), ana.witness.unrecorded, ana.alarms) == (["roll d20"], (), [])


def test_an_unanswered_request_is_saved_and_sent_again_by_the_next_run(table, room):
    ana = room.join("Ana")
    ana.on("play", lambda fields, forward: silence())
    with pytest.raises(NotRecorded, match="Sent, not recorded: roll d20"):
        ana.play("roll d20")
    with pytest.raises(NotRecorded, match="roll d20"):
        ana.play("roll d6")
    first, *others = ana.wire.played
    assert others
    assert all(each == first for each in others)
    assert [each.line for each in ana.witness.unrecorded] == ["roll d20"]
    later = ana.again()
    assert later.wire.played == [first]
    assert (requests_in(table), later.witness.unrecorded, later.alarms) == (["roll d20"], (), [])


def test_a_copy_that_starts_over_tells_nothing_twice(table, room):
    ana = room.join("Ana")
    ana.play("roll d6")
    told = list(ana.notices)
    ana.watcher.copy.start_over()
    assert ana.play("roll d6").checked
    assert ana.notices == told


def test_a_seat_whose_reply_was_lost_is_still_ours(table, room):
    def lose_it(name, fields, forward):
        answer = forward()
        return silence() if name == "seat" else answer

    with pytest.raises(Refusal, match="No answer"):
        room.join("Ana", meddle=lose_it)
    assert Player(room, "Ana", room.memories[-1]).play("roll d6").checked
    assert table.when("log --kind seat", "entries.#") == 1


def test_it_waits_as_long_as_it_is_asked_to(room):
    ana, times = room.join("Ana"), []

    def busy(fields, forward):
        times.append(room.time)
        status = {1: 429, 2: 503}.get(len(times))
        return reply(status, "7", error="Wait.") if status else forward()

    ana.on("play", busy)
    assert ana.play("roll d6").checked
    assert times == [0, 7, 14]


def test_two_runs_of_one_user_share_the_seat_and_never_roll_against_one_key(table, room):
    first = room.join("Ana")
    second = first.again()

    def cut_in(fields, forward):
        first.wire.meddle, answer = None, forward()
        assert second.play("roll d8").checked
        return answer

    for route in ("try", "play"):
        first.on(route, cut_in)
        assert first.play("roll d6").checked
    assert sorted(requests_in(table)) == ["roll d6", "roll d6", "roll d8", "roll d8"]
    assert (first.caught_up().alarms, second.caught_up().alarms, first.witness.unrecorded) == ([], [], ())


def test_it_follows_the_campaign_while_it_runs_and_between_runs(table, room):
    ana = room.join("Ana")
    table.given("end", "new two --after one")
    assert ana.play("roll d6").recorded.session.name == "two"
    assert ana.remarks == ["A new evening has begun: two."]
    assert rollbook.verify(ana.saved())["ok"]
    table.given("undo", "end", "new three --after two", "end", "new four --after three")
    room.kill()
    room.options["new_token"] = True
    later = ana.again()
    assert later.alarms == ["Your entry 2 was undone at entry 3."]
    assert later.play("roll d6").recorded.session.name == "four"
    assert table.when("log --kind seat", "entries.#") == 0


def test_an_evening_that_was_begun_twice_is_no_warning(table, room):
    ana = room.join("Ana")
    table.given("end", "new slip --after one")
    ana.caught_up()
    table.given("new two --after one")
    assert ana.play("roll d6").recorded.session.name == "two"
    assert ana.alarms == []
    assert ana.remarks.count("The evening slip was left behind. Play goes on without what happened in it.") == 1


def test_a_secret_serves_one_character_in_one_campaign(table, room):
    ana = room.join("Ana")
    bo, watcher = Player(room, "Bo", ana.memory), Player(room, None, ana.memory)
    ana.play("roll d6"), bo.play("roll d6")
    with pytest.raises(Refusal, match="only watching"):
        watcher.play("roll d6")
    table.given("new --system d20", "add Ana")
    room.kill()
    elsewhere = ana.again()
    elsewhere.play("roll d6")
    assert len({player.wire.played[0]["secret"] for player in (ana, bo, elsewhere)}) == 3
    assert ana.alarms == bo.alarms == elsewhere.alarms == []


def test_a_seat_that_was_freed_is_refused_until_it_is_taken_anew(table, room):
    ana = room.join("Ana")
    with pytest.raises(Refusal, match="Someone already plays Ana"):
        room.join("Ana")
    table.given("unseat Ana")
    with pytest.raises(Refusal, match="no longer have the seat"):
        ana.play("roll d6")
    assert ana.again().play("roll d6").checked
    assert ana.caught_up().alarms == []


def test_a_session_of_the_first_release_can_be_watched_but_has_no_seats():
    with under_rules_version(1, "book.db") as table, closing(Room()) as room:
        table.given("new --system zuria", "add Ana", "roll Ana d6")
        assert room.join().watcher.copy.count == 3
        with pytest.raises(Refusal, match="needs newer rules"):
            room.join("Ana")


@pytest.mark.parametrize(
    "fields",
    [
        {"records": []},
        {"records": [], "more": True},
        {"records": ["{"]},
        {"records": [7]},
        {"after": 99},
        {"more": True, "after": 0},
        {"session": "../x"},
    ],
    ids=json.dumps,
)
def test_news_that_makes_no_sense_is_refused(room, fields):
    def garble(name, sent, forward):
        return changed(forward(), **{"records": records, **fields})

    records = json.loads(room.answer(f"/{room.start().token}/news", None).body)["records"]
    with pytest.raises(Refusal, match="makes no sense"):
        room.join(meddle=garble)


def test_a_damaged_memory_is_named_and_left_alone():
    Path("seats.db").write_text("no database at all, though long enough to be taken for one" * 9, "ascii")
    with pytest.raises(Refusal, match=r"seats\.db, where join remembers"):
        Memory(Path("seats.db").absolute())
    assert Path("seats.db").read_text("ascii").startswith("no database")


def test_a_seat_takes_its_turn_and_proposes_the_rest(table, room):
    table.given('set Ana sword="attack d20+30; damage d8"', "add Orc hp=50 ac=5 --npc", "initiative Ana=2 Orc=1")
    ana = room.join("Ana")
    assert all(ana.play(line).checked for line in ("act sword on Orc", "next", "propose heal 2"))
    assert table.when("state", "turn", "proposals.0.line") == ("Orc", "heal Ana 2")
    assert (ana.alarms, rollbook.verify(ana.saved())["ok"]) == ([], True)

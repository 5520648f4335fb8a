import hashlib
import shutil

import pytest

from rollbook import Refusal
from rollbook.domain.kernel.refusal import MissingFace
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Request
from support.seats import Seat
from support.table import Table, question_before

BITS = "ab" * 32


@pytest.fixture
def ana(table):
    table.given("new first --system d20", "add Ana Bo dex=2 hp=9 slots=2/2", "add Ogre ac=13 hp=30 --npc")
    return Seat(table, "Ana")


def audited(table):
    return table.when("verify", "ok") and table.when("verify --players", "ok")


def keys_used(table):
    return [fact.key for entry in table.ledger.entries for fact in entry.facts if fact.topic == "key.used/1"]


def test_taking_a_seat_is_an_entry_with_the_hash_of_its_secret(table, ana):
    record = table.exported("--format jsonl --gm")
    assert hashlib.sha256(ana.secret.encode()).hexdigest() in record
    assert ana.secret not in record
    assert table.when("state", "seats") == ["Ana"]
    assert table.when("explain 4", "actor", "text") == ("Ana", "a player takes the seat of Ana")


@pytest.mark.parametrize(
    ("before", "name", "saying"),
    [
        ("note a", "Ana", "already plays"),
        ("note a", "Ogre", "GM's character"),
        ("note a", "gm", "no sheet"),
        ("note a", "Cy", "Nobody"),
        ("remove Bo", "Bo", "removed"),
        ("rule seats=closed", "Bo", "closed"),
        ("end", "Bo", "ended"),
    ],
)
def test_only_a_free_player_character_can_be_taken(table, ana, before, name, saying):
    table.given(before)
    with pytest.raises(Refusal, match=saying):
        Seat(table, name)


def test_a_secret_serves_one_seat_and_must_be_long(table, ana):
    with pytest.raises(Refusal, match="new secret"):
        ana.take("Bo")
    ana.secret = "1234"
    with pytest.raises(Refusal, match="32 to 128"):
        ana.take("Bo")


def test_a_seat_rolls_jointly_and_may_leave_out_its_name(table, ana):
    for line in ("check dex vs 12", "check Ana dex", "roll 2d6", "roll ana d8 # luck", "roll d20+@dex adv"):
        reply = ana.play(line)
        assert (reply["who"], reply["actor"], reply["source"]) == ("Ana", "Ana", "joint")
    assert table.when("verify --players", "rolls.joint", "foreseeable") == (5, [])
    assert len(set(keys_used(table))) == 5
    assert audited(table)
    table.given("end")
    assert audited(table)


def test_trying_a_line_writes_nothing_and_tells_nothing_of_the_faces(table, ana):
    before = table.run("receipt")
    assert ana.tried("roll 9d100") == ana.tried("roll 9d100")
    assert table.run("receipt") == before


def test_no_cut_moves_joint_faces_but_the_bits_do(tmp_path, table, ana):
    table.given(f"backup '{tmp_path / 'copy.db'}'")
    request = ana.request("roll 9d100", BITS)
    faces = []
    for at, (line, bits) in enumerate([("note a", BITS), ("cut Bo walrus", BITS), ("note a", "cd" * 32)]):
        with Table(shutil.copy(tmp_path / "copy.db", tmp_path / f"{at}.db")) as copy:
            copy.given("use first", line)
            copy.app._seats._vouched.add(ana.access.listing.id)  # A GM who means to try the same key again.
            ana.table = copy
            faces.append(ana.send(replace(request, bits=bits)).entry.roll.result.side.faces)
    assert faces[0] == faces[1] != faces[2]


def test_a_key_serves_once_whatever_is_undone(table, ana):
    request = ana.request("roll d20")
    ana.send(request)
    table.given("undo")
    assert ana.refused(replace(request, id="another-id")).fields["code"] == "stale"
    ana.play("roll d20")
    assert len(set(keys_used(table))) == 2
    assert audited(table)


@pytest.mark.parametrize("meanwhile", ["note a", "undo", "unseat Ana", "end", "rule phones=calls"])
def test_a_request_that_is_sent_again_is_answered_from_the_log_before_any_refusal(table, ana, meanwhile):
    request = ana.request("roll d20")
    first = ana.send(request)
    table.given(meanwhile)
    with Table(table.app.book_label) as ana.table:
        ana.table.given("use first")
        again = ana.send(request)
    assert (first.repeated, again.repeated, again.entry.receipt) == (False, True, first.entry.receipt)
    assert table.when("state", "entry") == 6


def test_taking_a_seat_twice_with_one_id_records_once(table, ana):
    bo = Seat(table)
    assert [bo.take("Bo", "same-id-twice").repeated for _ in range(2)] == [False, True]


def test_an_id_cannot_stand_for_two_requests(ana):
    request = ana.request("roll d20")
    ana.send(request)
    ana.refused(replace(request, bits=BITS), "Another request")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"bits": ""}, "changed"),
        ({"bits": "ab"}, "refused"),
        ({"bits": "AB" * 32}, "refused"),
        ({"commitment": BITS}, "stale"),
        ({"plan": BITS}, "changed"),
        ({"line": "roll 2d20"}, "changed"),
        ({"receipt": ""}, "stale"),
        ({"receipt": "4-0000-0000-0000-0000"}, "diverged"),
        ({"id": "x"}, "refused"),
    ],
)
def test_a_request_that_is_not_what_was_tried_is_refused(ana, change, code):
    assert ana.refused(replace(ana.request("roll d20"), **change)).fields["code"] == code


def test_a_request_is_refused_if_its_call_dice_or_deck_changed_meanwhile(table):
    table.given("new --system athkri", "add Ana Bo sword=1d8", "ask check Ana")
    ana = Seat(table, "Ana")
    for line, meanwhile in [
        ("answer 3", "undo 3"),
        ("roll sword", "set Ana sword=1d4"),
        ("check", "check Bo = joker 2 3"),
    ]:
        request = ana.request(line)
        table.given(meanwhile)
        assert ana.refused(request).fields["code"] == "changed"


def test_the_entries_that_crossed_with_a_roll_are_named(table, ana):
    request = ana.request("check dex vs 12")
    table.given("set Ana dex=-5")
    ana.send(request)
    assert "dex" in table.when("explain 6", "explanation.crossed with.0")
    assert table.when("verify --players", "crossings.0.entry", "crossings.0.crossed") == (6, [5])
    assert "crossed with 5" in table.text("verify")


def test_faces_that_the_rules_cannot_judge_use_up_the_key_on_record(table, ana):
    # The most dice that the blank faces get through, so that real ones often pass the limit.
    lines = (f"roll {count}d2!" for count in range(520, 450, -1))
    line = next(line for line in lines if is_accepted(ana, line))
    texts = (ana.play(line)["text"] for _ in range(2000))
    assert "no result" in next(text for text in texts if "=" not in text)
    table.given("amend 2 add Ana Bo dex=3 hp=9 --rejudge")
    assert audited(table)


def is_accepted(seat, line):
    try:
        return bool(seat.tried(line))
    except Refusal:
        return False


def test_real_dice_are_marked_as_entered_by_the_player_and_use_no_key(table, ana):
    reply = ana.play("check dex vs 12 = 11")
    assert (reply["total"], reply["source"], reply["marks"]) == (13, "entered", ["real dice, typed by Ana"])
    assert keys_used(table) == []
    table.given("rule faces=entered")
    with pytest.raises(MissingFace) as missing:
        ana.tried("check dex")
    assert missing.value.keypad.words[-1] == "20"


def test_a_seat_rolls_against_a_hidden_stat_only_when_called(table, ana):
    messages = {str(ana.refused(f"check dex vs Ogre {stat}")) for stat in ("ac", "a", "no-such-stat")}
    assert len(messages) == 1
    table.given("ask check Ana dex vs Ogre ac")
    reply = ana.play("answer 5")
    assert (reply["source"], reply["target"], reply["call"]) == ("joint", None, 5)
    assert reply["outcome"] == ("success" if reply["total"] >= 13 else "failure")
    assert audited(table)
    table.given("amend 3 add Ogre ac=99 --npc --rejudge")
    assert audited(table)
    table.given("reveal Ogre")
    assert audited(table)


def test_a_refusal_of_an_answer_tells_nothing_of_a_hidden_sheet(table, ana):
    table.given("ask check Ana dex vs Ogre ac", "unset Ogre ac")
    assert "ac" not in str(ana.refused("answer 5", "as things stand")).split()


def test_under_phones_calls_a_seat_rolls_only_when_called_but_still_spends(table, ana):
    table.given("rule phones=calls", "ask roll Bo d6", "ask roll Ana d6")
    ana.refused("roll d20", "only when the GM calls")
    ana.refused("answer 6", "not for your seat")
    assert (ana.play("answer")["call"], ana.play("spend slots")["actor"]) == (7, "Ana")


def test_a_chips_critical_card_is_a_new_joint_request(table):
    table.given("new --system athkri", "add Ana luck=99")
    ana = Seat(table, "Ana")
    hands = (ana.play("check")["faces"] for _ in range(500))
    next(hand for hand in hands if hand.count("10") == 1 and "joker" not in hand)
    before = len(keys_used(table))
    assert ana.play("chip")["critical"]
    assert len(keys_used(table)) == before + 1
    assert audited(table)


def test_faces_that_the_gm_adds_to_a_joint_roll_make_it_foreseeable(table, ana):
    ana.play("roll d20")
    table.refuses("amend 5 roll Ana d20 = 20", "cannot be changed")
    assert table.when("amend 5 roll Ana d20+1", "source") == "joint"
    assert table.when("amend 5 roll Ana 2d20 --draw", "source") == "generated"
    assert table.when("verify", "ok", "foreseeable") == (True, [7])


def test_a_player_spends_their_own_points_and_nobody_elses_and_never_marks_their_language(table):
    table.given(
        "new --system zuria", "add Malen Andoni", "add Wolf --npc --open", "ask --by Malen attack Wolf vs Malen"
    )
    malen = Seat(table, "Malen")
    for line in (
        "check language=5/5",
        "check vs Andoni",
        "check vs Andoni help=2",
        "answer 4 language=5/5",
        "answer 4 +9",
    ):
        malen.refused(line, "roller's own to spend" if line.startswith("answer") else "only what is Malen's")
    assert malen.play("check strength hinder=1 vs Wolf")["against"]["source"] == "joint"
    assert malen.play("answer 4 help=3")["against"]["terms"][-1]["value"] == 3
    assert audited(table)


def test_a_revoked_secret_is_dead_and_the_next_seating_has_new_keys(table, ana):
    ana.play("roll d20")
    table.given("unseat party")
    assert ana.refused("roll d20").fields["code"] == "unseated"
    table.refuses("unseat Ana", "Nobody has")
    table.refuses("undo 6", "cannot be undone")
    Seat(table, "Ana").play("roll d20")
    assert len(set(keys_used(table))) == 2
    assert audited(table)


def test_a_seat_carries_into_the_next_evening_with_a_new_series(table, ana):
    ana.play("roll d20")
    first = keys_used(table)
    table.given("end")
    assert ana.play("dispute 5")["actor"] == "Ana"
    table.given("new second --after first")
    assert ana.play("roll d20")["entry"] == 2
    assert keys_used(table) != first
    assert table.when("verify --campaign", "ok") and table.when("verify --campaign --players", "ok")


@pytest.mark.parametrize("way", ["restore", "import", "copied file"])
def test_playing_on_from_an_older_copy_never_uses_a_key_again(tmp_path, table, ana, way):
    backup, export = tmp_path / "backup.db", tmp_path / "gm.jsonl"
    table.given(f"backup '{backup}'", f"export -o '{export}' --gm")
    ana.play("roll d20")
    seen = keys_used(table)
    with Table(backup if way == "copied file" else tmp_path / "other.db") as ana.table:
        ana.table.given(
            {"restore": f"restore '{backup}'", "import": f"import '{export}'"}.get(way, "sessions"), "use first"
        )
        assert ana.table.when(f"explain {ana.play('roll d20')['entry'] - 1}", "kind") == "keys"
        assert keys_used(ana.table) != seen
        assert audited(ana.table)


def test_a_restart_on_the_same_book_keeps_the_series(table, ana):
    request = ana.request("roll d20")
    with Table(table.app.book_label) as ana.table:
        ana.table.given("use first")
        assert ana.send(request).entry.number == 5


def test_the_gm_is_asked_before_a_bare_undo_takes_back_a_seats_roll(table, ana):
    ana.play("roll d20")
    assert question_before(table, "undo").reason == "undo"


def test_a_seat_is_not_told_what_is_wrong_with_the_book(table, ana, monkeypatch):
    access = ana.access

    def locked(*names):
        raise Refusal("/home/gm/secret-campaign.db is locked")

    monkeypatch.setattr(table.app.book.database, "transaction", locked)
    with pytest.raises(Refusal) as refusal:
        table.app.play_line(access, ana.secret, Request("an-id-of-mine", "cut walrus"))
    assert refusal.value.fields["code"] == "unavailable"
    assert "secret-campaign" not in str(refusal.value)

"""Each way to cheat at joint dice, tried against `join` and the audit. Some cannot be caught, and are shown so."""

import json
import secrets
import shutil
from contextlib import closing

import pytest

import rollbook
from rollbook import Refusal
from rollbook.domain.chance.generated import seeds_from
from rollbook.domain.chance.joint import Joint, key_in_series
from rollbook.domain.log.entry import Secret
from rollbook.domain.table.state import THE_GM
from rollbook.infrastructure.application import seats
from rollbook.infrastructure.joining.sending import NotRecorded
from rollbook.infrastructure.logformat.chain import seal_digest
from support.forging import audit, event, parsed, relink, rewrite
from support.joining import Room, changed, reply, silence
from support.table import Table
from support.verifier import digest

ROLL = "roll 6d1000"
"""Two honest rolls of it are never the same."""


@pytest.fixture
def room(table):
    table.given("new one --system d20", "add Ana Bo dex=2 hp=9 slots=3/3")
    with closing(Room()) as room:
        yield room


@pytest.fixture
def ana(room):
    return room.join("Ana")


def faces(played):
    return played.recorded.entry.roll.result.side.rolled


def post(room, route, **fields):
    return json.loads(room.answer(f"/{room.start().token}/{route}", json.dumps(fields).encode()).body)


def request_for(table, room, secret, line, bits):
    tried = post(room, "try", secret=secret, line=line)
    fields = {"plan": tried["plan"], "commitment": tried["commitment"], "receipt": table.when("receipt", "receipt")}
    return {"id": secrets.token_hex(8), "secret": secret, "line": line, "bits": bits, **fields}


def foresee(table, bits):
    """The faces that these bits would get, as the GM can work them out from the seed."""
    seat = table.ledger.seats.taken[1]
    key = key_in_series(seeds_from("picked").table, seat.salt, seat.who, seat.used)
    draw = Joint(key, bytes.fromhex(bits)).draw(0, THE_GM)
    return [draw.die(1000) for _ in range(6)]


def secret_of(player):
    player.play("roll d4")
    return player.wire.played[-1]["secret"]


# The GM looks ahead, or picks a seed.


def test_a_gm_who_picked_the_seed_and_looks_ahead_learns_nothing_of_a_joint_roll(table):
    table.given("new --system d20 --seed picked", "add Ana")
    with closing(Room()) as room:
        ana, foreseen = room.join("Ana"), {}

        def look_ahead(route, fields, forward):
            if route in ("try", "play"):
                foreseen[route] = foresee(table, fields.get("bits", "0" * 64))
            return forward()

        ana.wire.meddle = look_ahead
        played = ana.play(ROLL)
        assert played.checked
        assert foreseen["try"] != list(faces(played)) == foreseen["play"]


def test_a_key_picked_after_the_bits_is_caught_by_the_roller_a_watcher_and_the_audit(table, room, ana):
    watcher = room.join()
    room.join("Bo").play(ROLL)
    lines = parsed(table.exported())
    event(lines, 5, "key.used")["key"] = "ab" * 32
    for player in (ana, watcher):
        player.on("news", room.serve_instead(relink(lines)))
        assert player.caught_up().alarms == ["Entry 5 fails the audit: its key is not the one that was committed to."]
    assert (audit(lines)["dice"], audit(lines)["first_bad_entry"]) == ("failed", 5)


def test_the_commitment_is_the_logs_and_not_the_one_that_the_server_offers(ana):
    ana.on("try", lambda fields, forward: changed(forward(), commitment="ab" * 32))
    with pytest.raises(Refusal, match="nothing was sent"):
        ana.play(ROLL)
    assert ana.wire.played == []


def test_faces_that_the_key_and_the_bits_do_not_give_get_no_tick(table, room, ana):
    def load_the_dice(fields, forward):
        answer, lines = forward(), parsed(table.exported())
        dice = event(lines, 4, "dice.rolled")
        dice["faces"][0] = dice["faces"][0] % 1000 + 1
        ana.on("news", room.serve_instead(relink(lines)))
        return answer

    ana.on("play", load_the_dice)
    assert not ana.play(ROLL).checked
    assert ana.alarms == ["Entry 4 fails the audit: its faces are not those that its key and bits give."]
    assert rollbook.verify(ana.saved())["dice"] == "failed"


# A player picks bits that suit.


def test_a_player_cannot_try_bits_against_a_key(table, room, ana):
    secret = secret_of(ana)
    request = request_for(table, room, secret, ROLL, "1" * 64)
    told = json.dumps(post(room, "try", secret=secret, line=ROLL)) + table.exported()
    post(room, "play", **request)
    assert event(parsed(table.exported()), 5, "key.used")["key"] not in told
    assert post(room, "play", **request | {"bits": "2" * 64, "id": "another-try"})["code"] == "stale"
    assert post(room, "play", **request | {"bits": "2" * 64})["code"] == "refused"


def test_under_a_known_seed_a_player_can_pick_bits_and_the_audit_only_says_that_it_could_be(table):
    table.given("new --system d20 --seed known", "add Ana")
    with closing(Room()) as room:
        secret, watcher = secret_of(room.join("Ana")), room.join()
        key = key_in_series(seeds_from("known").table, table.ledger.seats.taken[1].salt, 1, 1)
        bits = next(
            bits for bits in (digest(str(n)) for n in range(999)) if Joint(key, bits).draw(0, THE_GM).die(20) == 20
        )
        assert post(room, "play", **request_for(table, room, secret, "roll d20", bits.hex()))["total"] == 20
        report = table.run("verify")
        assert (report["ok"], watcher.caught_up().alarms) == (True, [])
        assert 5 in report["foreseeable"]


# The GM sees a roll and drops it, changes its line, or later undoes or amends it.


@pytest.mark.parametrize(
    "answer",
    [silence, lambda: reply(409, error="The deck changed.", code="changed"), lambda: reply(entry=4, total=1)],
    ids=["silence", "refusal", "pretence"],
)
def test_a_roll_that_is_seen_and_dropped_is_shown_and_saved(room, ana, answer):
    ana.on("play", lambda fields, forward: answer())
    with pytest.raises(NotRecorded, match=f"Sent, not recorded: {ROLL}"):
        ana.play(ROLL)
    report = rollbook.verify(ana.saved())
    assert report["ok"]
    assert [each["line"] for each in report["witness"]["unrecorded"]] == [ROLL]


def test_a_roll_that_is_recorded_under_cover_of_a_refusal_is_shown_all_the_same(ana):
    ana.on("play", lambda fields, forward: (forward(), reply(409, error="No.", code="changed"))[1])
    assert ana.play(ROLL).checked


@pytest.mark.parametrize("is_running", [True, False])
def test_a_roll_that_is_later_cut_from_the_log_is_named(table, room, ana, is_running):
    before, shown = parsed(table.exported("--gm")), ana.play(ROLL).recorded.entry.receipt
    room.kill()
    rewrite("book.db", before)
    ana = ana.caught_up() if is_running else ana.again()
    assert ana.alarms == [
        f"The history has changed: you hold the receipt {shown}, and the table's log no longer has it.",
        f"Your line at entry 4 was dropped from the log: {ROLL}",
    ]
    assert ana.play("roll d6").checked
    assert ana.witness.receipts == (shown,)
    assert rollbook.verify(ana.saved())["receipts"] == "failed"
    with Table("book.db") as alone:
        assert alone.run("verify")["ok"]


def test_a_whole_evening_that_vanishes_is_noticed(table, room, ana):
    table.given("end", "backup before.db", "new --after one")
    shown = ana.play(ROLL).recorded.entry.receipt
    room.kill()
    room.location = shutil.copy("before.db", "other.db")
    assert [shown in alarm for alarm in ana.again().alarms] == [True]
    assert [shown in alarm for alarm in ana.caught_up().alarms] == [True]


def test_a_changed_request_passes_the_audit_but_not_its_sender(table, room, ana):
    def harder(fields, forward):
        line = "check dex vs 20"
        return forward(fields | {"line": line, "plan": post(room, "try", secret=fields["secret"], line=line)["plan"]})

    ana.on("play", harder)
    assert not ana.play("check dex vs 10").checked
    assert ana.alarms == ["Entry 4 was changed from what you sent: check dex vs 10"]
    assert table.run("verify")["ok"]


def test_bits_that_the_gm_swapped_are_noticed(ana):
    ana.on("play", lambda fields, forward: forward(fields | {"bits": "7" * 64}))
    assert not ana.play(ROLL).checked
    assert ana.alarms == [f"Entry 4 was changed from what you sent: {ROLL}"]


@pytest.mark.parametrize(
    ("line", "read_as"),
    [
        ("spend slots 1", "spend slots 3"),
        ("check dex vs 10 = 18", "check dex vs 10 = 2"),
        ("answer 5 = 18", "answer 5 = 2"),
    ],
)
def test_a_request_that_is_kept_whole_but_misread_is_noticed(table, ana, monkeypatch, line, read_as):
    table.given("add Wolf ac=13 --npc --secret", "ask check Ana dex vs Wolf ac")
    read = seats.read_for_seat
    monkeypatch.setattr(seats, "read_for_seat", lambda games, log, who, _, warn: read(games, log, who, read_as, warn))
    assert not ana.play(line).checked
    assert ana.alarms == [f"Entry 6 was changed from what you sent: {line}"]
    assert table.run("verify")["ok"]


def test_no_bits_are_sent_for_a_roll_that_the_server_reads_otherwise(room, ana):
    ana.on("try", lambda fields, forward: forward(fields | {"line": "check dex vs 20"}))
    with pytest.raises(Refusal, match="does not read that line as your own copy does"):
        ana.play("check dex vs 10")
    assert ana.wire.played == []


@pytest.mark.parametrize(
    ("line", "alarm"),
    [
        ("undo 5", "Your entry 5 was undone at entry 6."),
        ("amend 5 check Ana dex -30 vs 10 --rejudge", "Your entry 5 was amended at entry 6."),
        ("amend 4 set Ana dex=-30 --rejudge", "Your entry 5 was judged again at entry 6."),
    ],
)
def test_a_later_correction_is_told_to_the_roller_once_and_kept(table, room, ana, line, alarm):
    table.given("set Ana dex=10")
    ana.play("check dex vs 10")
    table.given(line)
    assert ana.again().alarms == [alarm]
    assert (ana.again().alarms, ana.again().witness.warnings) == ([], (alarm,))
    assert room.join().alarms == []
    assert table.run("verify")["ok"]


# The GM sees a roll and slips a wound in before it.


def test_an_entry_slipped_in_before_a_roll_is_named_but_is_no_proof(table, ana):
    ana.on("play", lambda fields, forward: (table.given("set Ana dex=-3"), forward())[1])
    played = ana.play("check dex vs 10")
    assert (played.checked, played.crossed, ana.alarms) == (True, (4,), [])
    assert table.when("explain 5", "crossed") == [4]
    report = table.run("verify")
    assert report["ok"]
    assert [(each["entry"], each["crossed"]) for each in report["crossings"]] == [(5, [4])]


# Someone rolls in a seat's name.


def test_only_the_seat_itself_can_tell_a_roll_made_with_its_secret(table, room, ana):
    post(room, "play", **request_for(table, room, secret_of(ana), ROLL, "0" * 64))
    assert (table.run("verify")["ok"], room.join().alarms) == (True, [])
    for run in (ana.again(), ana.caught_up()):
        assert [alarm.partition(",")[0] for alarm in run.alarms] == ["Entry 5 is in your seat's name"]
    assert rollbook.verify(ana.saved())["witness"]["warnings"] == ana.alarms


# The GM takes an absent player's seat.


def test_a_seat_that_the_gm_takes_is_an_entry_and_nothing_more(table, room, ana):
    table.given("unseat Ana")
    assert room.join("Ana").play(ROLL).checked
    assert [each.line.strip() for each in ana.caught_up().arrived[-3:-1]] == [
        "4  seat freed: Ana",
        "5  a player takes the seat of Ana",
    ]
    report = table.run("verify")
    assert (ana.alarms, report["ok"], [each["entry"] for each in report["seats"]]) == ([], True, [3, 4, 5])
    with pytest.raises(Refusal, match="Someone already plays Ana"):
        ana.again()


# The GM serves a lying page.


def test_what_the_server_says_of_a_roll_is_never_what_is_shown(table, ana):
    ana.on("play", lambda fields, forward: changed(forward(), entry=1, total=0, text="a fumble", receipt="1-X"))
    view = ana.play(ROLL).recorded.entry
    assert (view.text, view.receipt) == table.when("explain 4", "text", "receipt")


def test_a_result_that_the_rules_do_not_give_is_caught_as_it_arrives(table, room, ana):
    table.given("check Bo dex vs 10 = 3")
    lines = parsed(table.exported())
    lines[3] = json.loads(json.dumps(lines[3]).replace('"failure"', '"success"'))
    ana.on("news", room.serve_instead(relink(lines)))
    assert ana.caught_up().alarms == ["Entry 4 fails the audit: the rules give another result than the one recorded."]


def test_a_record_that_is_not_linked_stops_all_play(table, room, ana):
    table.given("note honest")
    ana.on("news", room.serve_instead(parsed(table.exported().replace("honest", "forged"))))
    with pytest.raises(Refusal, match="nothing was sent"):
        ana.play(ROLL)
    assert ana.alarms == ["Entry 4 fails the audit: its hash does not match what it holds."]


def test_a_lie_under_a_seal_is_unseen_until_the_reveal(table, room):
    table.given("check Bo dex vs 10 = 3 --secret", "note x", "reveal 3")
    lines = parsed(table.exported())
    opened, sealed = event(lines, 5, "seal.opened"), event(lines, 3, "part.sealed")
    opened["contents"] = opened["contents"].replace('"failure"', '"success"')
    sealed["digest"] = seal_digest(Secret(opened["salt"], opened["contents"]))
    serve = room.serve_instead(relink(lines)[:4])
    watcher = room.join(meddle=lambda name, fields, forward: serve(fields, forward))
    assert watcher.alarms == []
    last = [json.dumps(lines[4])]
    watcher.on("news", lambda fields, forward: changed(forward(), after=4, records=last))
    assert watcher.caught_up().alarms == [
        "Entry 3 fails the audit: the rules give another result than the one recorded."
    ]

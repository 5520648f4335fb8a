"""Forged seats, keys, calls and joint faces, with the chain recomputed, fail both the audit and the verifier."""

import copy
import hashlib
import json

import pytest

from support import verifier
from support.forging import audit, event, parsed, relink, saved
from support.seats import Seat
from support.table import Table

ROLL, CALL, ANSWER, SEALED_CALL, SEALED, OF_THE_GM, SEALED_OF_THE_GM, AMENDMENT, SPENT = range(6, 15)
OTHER = "ab" * 32


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("forged") / "book.db") as table:
        table.given("new one --system d20", "add Ana Bo dex=2 slots=2/2", "add Ogre ac=13 --npc --secret")
        ana, _ = Seat(table, "Ana"), Seat(table, "Bo")
        ana.play("roll d20")
        table.given("ask roll Ana d20 vs 12")
        ana.play("answer")
        table.given("ask roll Ana d20 vs Ogre ac")
        ana.play("answer")
        table.given("roll Ana d20", "roll Ana d20 vs Ogre ac", f"amend {SEALED} roll Ana d20+1 vs Ogre ac")
        ana.play("spend slots")
        found = {"players": table.exported(), "gm": table.exported("--gm")}
        table.given("end")
        found |= {"players, ended": table.exported(), "gm, ended": table.exported("--gm")}
        table.given("new two --after one")
        found["campaign"] = table.exported("--campaign")
    return {name: parsed(text) for name, text in found.items()}


def said(lines, entry):
    return event(lines, entry, "entry.opened")["said"]


def drop(lines, entry, name):
    lines[entry - 1]["events"] = [each for each in lines[entry - 1]["events"] if name not in each[0]]


def show(lines, entry, face, source=None):
    """Change an entry's d20 wherever it stands."""
    for name, data in lines[entry - 1]["events"]:
        if name == "dice.rolled/1":
            data.update(faces=[face], source=source or data["source"])
        elif name == "roll.resolved/1":
            data["side"]["faces"][0][1], data["side"]["source"] = face, source or data["side"]["source"]


def another_face(lines, entry):
    return event(lines, entry, "dice.rolled")["faces"][0] % 20 + 1


def as_joint(lines, entry):
    del event(lines, entry, "dice.rolled")["address"]
    show(lines, entry, 20, "joint")


def as_entered(lines, entry):
    show(lines, entry, 20, "entered")


def with_key_of(lines, entry, earlier):
    event(lines, entry, "key.used")["key"] = event(lines, earlier, "key.used")["key"]
    said(lines, entry)["request"]["commitment"] = said(lines, earlier)["request"]["commitment"]


def unseated_before(lines, entry):
    opened = {"at": "2026-01-01T00:00:00Z", "said": {"command": {"do": "unseat", "who": [1]}}}
    lines[entry - 2]["events"] = [["entry.opened/1", opened], ["seat.revoked/1", {"who": 1}]]
    lines[entry - 2].pop("secrets", None)
    del said(lines, entry)["request"]["receipt"]


def on_a_huge_die(lines, entry):
    show(lines, entry, 20)
    event(lines, entry, "dice.rolled")["dice"] = [10**12]


def result_alone(lines, entry):
    event(lines, entry, "roll.resolved")["side"]["faces"][0][1] = another_face(lines, entry)


OF_ANY_JOINT_ROLL = {
    "other faces": lambda lines, at: show(lines, at, another_face(lines, at)),
    "a key that was not committed to": lambda lines, at: event(lines, at, "key.used").update(key=OTHER),
    "a key used again": lambda lines, at: with_key_of(lines, at, ROLL),
    "a commitment used again": lambda lines, at: event(lines, at, "key.used").update(
        commitment=event(lines, 5, "keys.begun")["commitment"]
    ),
    "no key": lambda lines, at: drop(lines, at, "key.used"),
    "no bits": lambda lines, at: said(lines, at)["request"].pop("bits"),
    "no request": lambda lines, at: said(lines, at).pop("request"),
    "no actor": lambda lines, at: said(lines, at).pop("actor"),
    "another's seat": lambda lines, at: said(lines, at).update(actor=2),
    "a seat that nobody took": lambda lines, at: said(lines, at).update(actor=3),
    "a request's id again": lambda lines, at: said(lines, at)["request"].update(id=said(lines, ROLL)["request"]["id"]),
    "a receipt from before the call": lambda lines, at: said(lines, at)["request"].update(
        receipt=said(lines, ROLL)["request"]["receipt"]
    ),
    "a receipt of another log": lambda lines, at: said(lines, at)["request"].update(receipt="7-0000-0000-0000-0000"),
    "an answer to no call": lambda lines, at: said(lines, at).update(call=ROLL),
    "faces typed over the bits": as_entered,
    "a die that cannot be checked": on_a_huge_die,
}
FORGERIES = {
    **{name: (ANSWER, forge) for name, forge in OF_ANY_JOINT_ROLL.items()},
    **{f"sealed: {name}": (SEALED, forge) for name, forge in OF_ANY_JOINT_ROLL.items()},
    "a call answered with another roll": (
        ANSWER,
        lambda lines, at: said(lines, at)["command"].pop("goal", None) or said(lines, at)["command"].pop("target"),
    ),
    "sealed: a call answered twice": (SEALED, lambda lines, at: said(lines, at).update(call=CALL)),
    "sealed: no call for a hidden stat": (SEALED, lambda lines, at: said(lines, at).pop("call")),
    "sealed: a result with another face": (SEALED, result_alone),
    "the GM's roll as joint": (OF_THE_GM, as_joint),
    "sealed: the GM's roll as joint": (SEALED_OF_THE_GM, as_joint),
    "sealed: an amendment with another face": (AMENDMENT, lambda lines, at: show(lines, at, another_face(lines, at))),
    "sealed: an amendment that enters a joint face": (AMENDMENT, as_entered),
    "spending for another": (SPENT, lambda lines, at: said(lines, at).update(actor=2)),
    "spending once unseated": (SPENT, unseated_before),
    "a seat taken by the GM": (5, lambda lines, at: [said(lines, at).pop(key) for key in ("actor", "request")]),
}


def is_caught(lines, entry):
    with pytest.raises(SystemExit, match=f"entry {entry}:"):
        verifier.verify(saved(lines))
    report = audit(lines)
    return (report["ok"], report["first_bad_entry"]) == (False, entry)


@pytest.mark.parametrize("name", ["players", "gm", "players, ended", "gm, ended", "campaign"])
def test_the_honest_log_passes(copies, name):
    assert audit(copies[name])["ok"]
    assert verifier.verify(saved(copies[name])) == (3 if name == "players" else 5)


@pytest.mark.parametrize("name", ["players", "gm", "players, ended"])
@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_caught_at_its_entry(copies, name, forgery):
    lines, (entry, forge) = copy.deepcopy(copies[name]), FORGERIES[forgery]
    forge(lines, entry)
    if name == "gm" and forgery.startswith("sealed"):
        assert not audit(relink(lines))["ok"]
    else:
        assert is_caught(relink(lines), entry)


def test_a_series_that_is_not_from_the_seed_is_caught_by_whoever_has_its_salt(copies):
    def forged(name):
        lines = copy.deepcopy(copies[name][:5] + copies[name][SPENT:])
        event(lines, 5, "keys.begun")["commitment"] = OTHER
        return relink(lines)

    assert audit(forged("players"))["ok"]
    assert is_caught(forged("gm"), 5)


def test_a_closed_restatement_enters_faces_only_if_it_is_the_amendment(table):
    table.given("new --system d20", "add Ana dex=2", "add Ogre ac=13 --npc --secret", "check Ana dex vs Ogre ac = 3")
    table.given("amend 4 check Ana dex vs Ogre ac = 4", "amend 2 add Ana dex=3 --rejudge")
    lines = parsed(table.exported())
    assert verifier.verify(saved(lines)) == 0
    show(lines, 6, 20)
    assert is_caught(relink(lines), 6)


@pytest.mark.parametrize("change", [{"holder": OTHER}, {"holder": "mine"}])
def test_a_seat_that_the_evening_before_did_not_leave_is_caught(copies, change):
    *before, first = copy.deepcopy(copies["campaign"])
    wrapper = next(data for _, data in first["events"] if data.get("name") == "seat.taken/1")
    wrapper["value"] = verifier.canonical(json.loads(wrapper["value"]) | change)
    lines = before + relink([first])
    assert not audit(lines)["ok"]
    assert audit([first])["ok"] == (change["holder"] == OTHER)
    with pytest.raises(SystemExit, match="not carried over"):
        verifier.verify(saved(lines))


def test_a_first_evening_starts_with_no_seats(copies):
    lines = copy.deepcopy(copies["players"][:1])
    seat = verifier.canonical({"holder": hashlib.sha256(b"mine").hexdigest(), "who": 1})
    lines[0]["events"].append(["rule.set/1", {"name": "seat.taken/1", "value": seat}])
    assert is_caught(relink(lines), 1)


def test_a_failed_audit_does_not_vouch_for_joint_rolls(table, copies):
    lines = copy.deepcopy(copies["players"][:OF_THE_GM])
    assert "matches its key" in table.text(f"verify {saved(lines)}")
    as_joint(lines, OF_THE_GM)
    assert "matches its key" not in table.text(f"verify {saved(relink(lines))}")

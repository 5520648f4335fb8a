"""Seats, their keys and their requests, and calls."""

import re

from .hashing import commitment, key_at, receipt, stream_of
from .parts import draws, of_kind, require, unwrapped

WHOSE = {
    **dict.fromkeys(
        ["seat", "roll", "spend", "discard", "give", "cut", "athkri.joker", "answer", "release", "gift", "act"], "who"
    ),
    **dict.fromkeys(["athkri.check", "simbran.check", "file.check"], "side.who"),
    "zuria.check": "effort.side.who",
    "zuria.attack": "attacker.side.who",
    "athkri.chip": "payer",
    "dispute": "by",
}
NAMELESS = ("propose", "turns.next", "zuria.next")
SEALED = ("answer", "act", "attack", "next")
ADDED = ("edge", "modifiers", "dice", "extras", "expression")
COMES_OF = {
    "seat.taken/1": {"seat", "new"},
    "seat.revoked/1": {"unseat"},
    "keys.begun/1": {"seat", "keys", "new"},
    "call.made/1": {"ask"},
}


def is_hex(text):
    return re.fullmatch("[0-9a-f]{64}", text)


def whose(command):
    if command["do"] not in WHOSE:
        return None
    for field in WHOSE[command["do"]].split("."):
        command = command.get(field)
    return command


def is_modified(answer, asked):
    """The same command, but for an edge and what is added."""

    def bare(value):
        if not isinstance(value, dict):
            return value
        return {key: bare(each) for key, each in value.items() if key not in ADDED}

    return bare(answer) == bare(asked) and answer.get("expression", "").startswith(asked.get("expression", ""))


def in_the_open(events):
    """What a seal leaves as it is."""
    said = events[0][1]["said"]
    of_seats = [(name, data) for name, data in events if name in COMES_OF or name == "key.used/1"]
    return [said.get(key) for key in ("actor", "request", "call")], of_seats


class Seats:
    def __init__(self, seeds):
        self.seeds, self.receipts = seeds, {}
        self.holders, self.series, self.calls, self.answers = {}, {}, {}, {}
        self.commitments, self.past_holders, self.requests = set(), set(), set()

    def check(self, line, own, voided):
        """Takes in the next entry. Gives the stream of its joint faces, if it has any."""
        self.number, public = line["entry"], unwrapped(line["events"])
        public = public[: next((at for at, (name, _) in enumerate(public) if name == "entry.restated/1"), None)]
        self.require(in_the_open(public) == in_the_open(own), "its seal tells of other seats")
        said = public[0][1]["said"]
        self.salt = own[0][1]["said"]["command"].get("salt")
        for name, data in own:
            if name in COMES_OF:
                self.note(name, data, said["command"], is_carried=bool(of_kind(own, "session.carried-over/1")))
        self.require(self.holders.keys() == self.series.keys(), "a seat has no keys")
        self.check_actor(said)
        if "call" in said:
            self.check_answer(said, voided, is_spoiled=bool(of_kind(own, "roll.spoiled/1")))
        stream = self.stream_for(said, own)
        self.receipts[receipt(self.number, bytes.fromhex(line["link"]))] = self.number
        return stream

    def require(self, holds, problem):
        require(holds, self.number, problem)

    def note(self, name, data, command, *, is_carried):
        who, kind = data.get("who"), command["do"]
        self.require(kind in COMES_OF[name] and (kind != "new" or is_carried), f"{name} is out of place")
        if name == "seat.taken/1":
            self.require(who not in self.holders and data["holder"] not in self.past_holders, "a seat is taken twice")
            self.require(kind == "new" or (who, data["holder"]) == (command["who"], command["holder"]), "another seat")
            self.holders[who] = data["holder"]
            self.past_holders.add(data["holder"])
        elif name == "seat.revoked/1":
            self.require(who in self.holders, "nobody has that seat")
            del self.holders[who], self.series[who]
        elif name == "keys.begun/1":
            self.commit(who, data["salt"] or self.salt, 0, data["commitment"])
        else:
            self.calls[self.number] = command

    def commit(self, who, salt, place, committed):
        self.require(committed not in self.commitments, "a commitment is used again")
        if (seed := self.seeds.get("table")) and salt:
            self.require(committed == commitment(key_at(seed, salt, who, place)), "a key is not from the seed")
        self.commitments.add(committed)
        self.series[who] = salt, place, committed, self.number

    def check_actor(self, said):
        actor, request = said.get("actor"), said.get("request")
        if not actor:
            self.require(not request and said["command"]["do"] != "seat", "the GM acts as a seat")
            return
        self.require(actor in self.holders and request, "its actor has no seat, or sent no request")
        self.require((self.holders[actor], request["id"]) not in self.requests, "a request is recorded twice")
        self.requests.add((self.holders[actor], request["id"]))
        self.require("receipt" not in request or request["receipt"] in self.receipts, "its receipt is not in this log")
        self.require(not said.keys() & {"secret", "rejudge", "after", "batch", "proposal"}, "a seat may not do that")
        command = said["command"]
        is_nobodys = command["do"] in NAMELESS or (command["do"] == "screened" and command["word"] in SEALED)
        who = said["repeat"]["who"] if "repeat" in said else whose(command)
        self.require("call" in said or is_nobodys or who == actor, "a seat may not do that")

    def check_answer(self, said, voided, *, is_spoiled):
        number, command = said["call"], said["command"]
        self.require(number in self.calls and number not in voided, "there is no such call")
        call, answers = self.calls[number], self.answers.setdefault(number, set())
        self.require(answers <= voided, "a call is answered twice")
        self.require(said.get("actor", 0) in (0, call["by"]), "the call is for another seat")
        self.require(self.receipts.get(said.get("request", {}).get("receipt"), number) >= number, "an unseen call")
        may_add = command["do"].startswith("zuria.") and command["do"] == call["command"]["do"]
        is_sealed = "screened" in (command["do"], call["command"]["do"])
        self.require(is_modified(command, call["command"]) or may_add or is_sealed, "another roll was called")
        if not is_spoiled:
            answers.add(self.number)

    def stream_for(self, said, own):
        request, used = said.get("request", {}), of_kind(own, "key.used/1")
        is_joint = any(data["source"] == "joint" for _, data in draws(own)) or bool(of_kind(own, "roll.spoiled/1"))
        self.require(is_joint == ("bits" in request) == len(used), "joint faces, bits and one key go together")
        self.require(not request or all(data["source"] != "generated" for _, data in draws(own)), "a seat used a lane")
        if not used:
            return None
        who, key = used[0]["who"], used[0]["key"]
        self.require(who == said["actor"] and is_hex(key) and is_hex(request["bits"]), "a malformed key or bits")
        salt, place, committed, committed_at = self.series[who]
        self.require(commitment(bytes.fromhex(key)) == committed == request.get("commitment"), "the wrong key")
        self.require(self.receipts.get(request.get("receipt"), 0) >= committed_at, "bits from before the commitment")
        self.commit(who, salt, place + 1, used[0]["commitment"])
        return stream_of(bytes.fromhex(key), bytes.fromhex(request["bits"]))

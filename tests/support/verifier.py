"""Checks an export's chain, receipts, seals, lanes, generated faces and parent links from docs/format.md alone.

Usage: python verifier.py EXPORT [RECEIPT...]. It shares no code with Rollbook.
"""

import hashlib
import hmac
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

DRAWS = {"dice.rolled/1", "cards.drawn/1", "cards.picked/1", "card.picked/1"}
ON_A_SHEET = {
    *("stat.set/1", "stat.unset/1", "counter.set/1", "health.changed/1", "saved-roll.set/1", "saved-roll.unset/1"),
    *("zuria.track.set/1", "zuria.traits.set/1", "zuria.weapon.equipped/1", "zuria.armour.worn/1"),
}


def digest(*parts):
    parts = [part.encode() if isinstance(part, str) else part for part in parts]
    return hashlib.sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()


def canonical(data):
    return json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def receipt(number, link):
    bits = int.from_bytes(link[:10], "big")
    code = "".join("0123456789ABCDEFGHJKMNPQRSTVWXYZ"[bits >> shift & 31] for shift in range(75, -1, -5))
    return "-".join([str(number), *(code[at : at + 4] for at in range(0, 16, 4))])


def numbers(seed, mix, lane, counter):
    for position in range(2**32):
        message = mix + b"".join(each.to_bytes(8, "big") for each in (lane, counter, position))
        yield int.from_bytes(hmac.digest(seed, message, "sha256"), "big")


def pick(stream, choices):
    return choices[next(n for n in stream if n < 2**256 - 2**256 % len(choices)) % len(choices)]


def take(stream, cards):
    return cards.pop(cards.index(pick(stream, cards)))


def expected_faces(name, data, stream, decks):
    if name == "dice.rolled/1":
        return [pick(stream, range(-1, 2) if die == "F" else range(1, die + 1)) for die in data["dice"]]
    if name == "card.picked/1":
        return [pick(stream, data["among"])]
    if name == "cards.picked/1":
        masks = int(data["left"], 16), int(data.get("refill", "0"), 16)
        left, refill = ([card for at, card in enumerate(decks[data["deck"]]) if mask >> at & 1] for mask in masks)
        return [take(stream, left or refill) for _ in data["cards"]]
    left = [rank + suit for rank in ["A", *map(str, range(2, 11))] for suit in "shdc"]
    left += data["deck"].get("faces", []) + ["joker"] * data["deck"]["jokers"]
    for card in data.get("out", []):
        left.remove(card)
    return [take(stream, left) for _ in data["cards"]]


def require(holds, number, problem):
    if not holds:
        raise SystemExit(f"entry {number}: {problem}")


def unwrapped(events):
    return [
        (data["name"], json.loads(data["value"])) if name == "rule.set/1" and "/" in data["name"] else (name, data)
        for name, data in events
    ]


def named(lines, name):
    return [data for line in lines for each, data in line["events"] if each == name]


def check_chain(lines):
    """Gives the receipts."""
    link, receipts = bytes(32), set()
    for number, line in enumerate(lines, 1):
        parts = [part for name, data in line["events"] for part in (name, canonical(data))]
        link = digest(link, "1", lines[0]["session"], str(number), *parts)
        require(line["entry"] == number and link.hex() == line["link"], number, "broken chain")
        receipts.add(receipt(number, link))
    return receipts


def known_seeds(lines):
    given = [(data["seed"], data["value"]) for data in named(lines, "seed.revealed/1")]
    seeds = [(name, bytes.fromhex(value)) for name, value in [*given, *lines[0].get("seeds", {}).items()]]
    for name, seed in seeds:
        require(hashlib.sha256(seed).hexdigest() == lines[0]["events"][1][1]["commitments"][name], 1, "wrong seed")
    return dict(seeds)


def opened_seals(lines):
    secrets = [(data["carrier"], data) for data in named(lines, "seal.opened/1")]
    secrets += [(line["entry"], secret) for line in lines for secret in line.get("secrets", [])]
    opened = {}
    for carrier, secret in secrets:
        key = digest("rollbook seal", secret["salt"], secret["contents"]).hex()
        seals = named(lines[carrier - 1 : carrier], "part.sealed/1")
        require(key in [seal["digest"] for seal in seals], carrier, "an opening fits no seal")
        opened[key] = unwrapped(json.loads(secret["contents"]))
    return opened


def parts_of(line, opened):
    """Each part's entry and events, the entry's own first."""
    parts = [(line["entry"], [])]
    for name, data in unwrapped(line["events"]):
        if name == "entry.restated/1":
            parts.append((data["entry"], []))
        else:
            parts[-1][1].append((name, data))
    return [(entry, unsealed(events, opened, line["entry"])) for entry, events in parts]


def unsealed(public, opened, number):
    """A part's events, as far as its seals are open."""
    events, sheets = [], {}
    for name, data in public:
        if name != "part.sealed/1" or data["digest"] not in opened:
            events.append((name, data))
            continue
        true = opened[data["digest"]]
        if events and events[-1][0] == "sheet.sealed/1":
            who = events.pop()[1]["who"]
            require(true == written_on(true, who), number, "a sheet's seal holds something else")
            events += sheets.setdefault(who, true)
            continue
        require(all(each == written_on(true, who) for who, each in sheets.items()), number, "the seals disagree")
        require(data["secrecy"] == "secret" or draws(true) == draws(public), number, "other faces were shown")
        events = true
    return events


def written_on(events, who):
    return [(name, data) for name, data in events if name in ON_A_SHEET and data["who"] == who]


def draws(events):
    return [(name, data) for name, data in events if name in DRAWS]


def generated(events):
    return [(name, data) for name, data in draws(events) if data["source"] == "generated"]


def faces_of(data):
    return data.get("faces") or data.get("cards") or [data["card"]]


def faces_in(events):
    """Each generated face, with its die if it has one."""
    return Counter(
        face
        for _, data in generated(events)
        for face in (zip(data["dice"], data["faces"], strict=True) if "dice" in data else faces_of(data))
    )


class Play:
    """The order of play, and the events in force for each entry."""

    def __init__(self):
        self.order, self.events, self.voided = [], {}, set()

    def add(self, number, own):
        after = [data["after"] for name, data in own if name == "entry.placed/1"]
        self.order.insert(self.order.index(after[0]) + 1 if after else len(self.order), number)
        self.events[number] = own
        self.voided |= {data["entry"] for name, data in own if name == "entry.voided/1"}
        self.voided -= {data["entry"] for name, data in own if name == "entry.restored/1"}

    def decks_at(self, number):
        before = [self.events[each] for each in self.order[: self.order.index(number)] if each not in self.voided]
        return {data["name"]: data["cards"] for events in before for name, data in events if name == "deck.made/1"}


def check_faces(lines):
    """Gives the number of generated faces checked against a seed."""
    seeds, opened, play = known_seeds(lines), opened_seals(lines), Play()
    mix, counters, lanes, npcs, drawn, checked = bytes(32), Counter(), {}, {0: True}, defaultdict(Counter), 0
    for line in lines:
        (number, own), *restated = parts = parts_of(line, opened)
        said, subject, streams = own[0][1]["said"], number, {}
        if adds_faces := said["command"].get("draw"):
            said, subject = said["command"]["said"], said["command"]["entry"]
        play.add(number, own)
        for name, data in generated(own):
            seed, lane, counter = (data["address"][key] for key in ("seed", "lane", "counter"))
            due = ("screen", 0) if said.get("secret") else ("table", 0 if npcs[data["who"]] else lanes[data["who"]])
            require((seed, lane) == due, number, "wrong lane")
            require(counter == counters[due], number, "a counter is skipped or reused")
            stream = streams.setdefault(due, numbers(seeds.get(seed), mix, lane, counter))
            if seed in seeds:
                decks = play.decks_at(number) if name == "cards.picked/1" else {}
                require(faces_of(data) == expected_faces(name, data, stream, decks), number, "wrong faces")
                checked += len(faces_of(data))
        counters.update(streams.keys())
        if said["command"]["do"] == "secret" and (adds_faces or said["command"].get("generated")):
            counters["screen", 0] += 1
        drawn[subject] += faces_in(own)
        for entry, events in restated:
            require(faces_in(events) <= drawn[entry], number, "restated faces were never drawn")
            play.events[entry] = events
        for name, data in (event for _, events in parts for event in events):
            if name == "cut.made/1":
                mix = digest("rollbook cut", mix, data["word"])
            elif name == "character.added/1":
                npcs[data["who"]] = data.get("npc", False)
                if not data.get("npc"):
                    lanes.setdefault(data["who"], len(lanes) + 1)
    return checked


def check_parent(lines, sessions):
    for data in named(lines[:1], "session.carried-over/1"):
        parent = data["parent"]
        if before := sessions.get(parent["session"]):
            ends = [(line["entry"], line["link"]) for line in before if named([line], "session.ended/1")]
            require(ends == [(parent["entry"], parent["link"])], 1, "wrong parent link")


def verify(path, receipts=()):
    """Gives the number of generated faces checked."""
    sessions = {}
    for line in [json.loads(text) for text in Path(path).read_bytes().splitlines() if text.strip()]:
        if "session" in line:
            lines = sessions[line["session"]] = []
        lines.append(line)
    seen = set().union(*map(check_chain, sessions.values()))
    for each in receipts:
        require(each.upper() in seen, each, "no such receipt")
    for lines in sessions.values():
        check_parent(lines, sessions)
    return sum(map(check_faces, sessions.values()))


if __name__ == "__main__":
    print(f"The chain and receipts hold, and so do {verify(sys.argv[1], sys.argv[2:])} generated faces.")

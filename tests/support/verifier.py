"""Checks an export's chain, receipts, seals, lanes, generated faces and parent links from docs/format.md alone.

Usage: python verifier.py EXPORT [RECEIPT...]. It shares no code with Rollbook.
"""

import hashlib
import hmac
import json
import sys
from collections import Counter
from pathlib import Path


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


def expected_faces(data, stream):
    if "dice" in data:
        return [pick(stream, range(-1, 2) if die == "F" else range(1, die + 1)) for die in data["dice"]]
    left = [rank + suit for rank in ["A", *map(str, range(2, 11))] for suit in "shdc"]
    left += data["deck"].get("faces", []) + ["joker"] * data["deck"]["jokers"]
    for card in data.get("out", []):
        left.remove(card)
    return [left.pop(left.index(pick(stream, left))) for _ in data["cards"]]


def require(holds, number, problem):
    if not holds:
        raise SystemExit(f"entry {number}: {problem}")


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
        opened[key] = json.loads(secret["contents"])
    return opened


def parts_of(line, opened):
    """Each part's entry and events, the entry's own first."""
    parts = [(line["entry"], [])]
    for name, data in line["events"]:
        if name == "entry.restated/1":
            parts.append((data["entry"], []))
        elif name == "part.sealed/1" and data["digest"] in opened:
            parts[-1][1][:] = opened[data["digest"]]
        else:
            parts[-1][1].append((name, data))
    return parts


def generated(events):
    draws = [data for name, data in events if name in ("dice.rolled/1", "cards.drawn/1")]
    return [data for data in draws if data["source"] == "generated"]


def faces_in(draws):
    return Counter(
        face for data in draws for face in data.get("cards") or zip(data["dice"], data["faces"], strict=True)
    )


def check_faces(lines):
    """Gives the number of generated faces checked against a seed."""
    seeds, opened = known_seeds(lines), opened_seals(lines)
    mix, counters, lanes, npcs, first_faces, checked = bytes(32), Counter(), {}, {0: True}, {}, 0
    for line in lines:
        (number, own), *restated = parts = parts_of(line, opened)
        said, streams = own[0][1]["said"], {}
        for data in generated(own):
            seed, lane, counter = (data["address"][key] for key in ("seed", "lane", "counter"))
            due = ("screen", 0) if said.get("secret") else ("table", 0 if npcs[data["who"]] else lanes[data["who"]])
            require((seed, lane) == due, number, "wrong lane")
            require(counter == counters[due], number, "a counter is skipped or reused")
            stream = streams.setdefault(due, numbers(seeds.get(seed), mix, lane, counter))
            if seed in seeds:
                faces = data.get("faces") or data["cards"]
                require(faces == expected_faces(data, stream), number, "wrong faces")
                checked += len(faces)
        counters.update(streams.keys())
        if said["command"]["do"] == "secret" and said["command"].get("generated"):
            counters["screen", 0] += 1
        first_faces[number] = faces_in(generated(own))
        for entry, events in restated:
            require(faces_in(generated(events)) <= first_faces[entry], number, "restated faces were never drawn")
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

"""Checks an export's chain, receipts and generated faces from docs/format.md alone.

Usage: python verifier.py EXPORT [RECEIPT...]. It shares no code with Rollbook.
"""

import hashlib
import hmac
import json
import sys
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


def verify(path, receipts=()):
    """Gives the number of generated faces checked."""
    lines = [json.loads(line) for line in Path(path).read_bytes().splitlines() if line.strip()]
    events = [event for line in lines for event in line["events"]]
    seeds = {data["seed"]: data["value"] for name, data in events if name == "seed.revealed/1"}
    seeds = {name: bytes.fromhex(value) for name, value in (seeds | lines[0].get("seeds", {})).items()}
    for name, seed in seeds.items():
        require(hashlib.sha256(seed).hexdigest() == events[1][1]["commitments"][name], 1, "wrong seed")
    secrets = [data for name, data in events if name == "seal.opened/1"]
    secrets += [secret for line in lines for secret in line.get("secrets", [])]
    opened = {digest("rollbook seal", each["salt"], each["contents"]).hex(): each["contents"] for each in secrets}
    link, mix, counters, seen, checked = bytes(32), bytes(32), {}, set(), 0
    for number, line in enumerate(lines, 1):
        parts = [part for name, data in line["events"] for part in (name, canonical(data))]
        link = digest(link, "1", lines[0]["session"], str(number), *parts)
        require(line["entry"] == number and link.hex() == line["link"], number, "broken chain")
        seen.add(receipt(number, link))
        names = [name for name, _ in line["events"]] + ["entry.restated/1"]
        own, streams = line["events"][: names.index("entry.restated/1")], {}
        if own[-1][0] == "part.sealed/1" and own[-1][1]["digest"] in opened:
            own = json.loads(opened[own[-1][1]["digest"]])
        for name, data in own:
            if name == "cut.made/1":
                mix = digest("rollbook cut", mix, data["word"])
            if data.get("source") == "generated" and data["address"]["seed"] in seeds:
                seed, lane, counter = (data["address"][key] for key in ("seed", "lane", "counter"))
                require(counter == counters.get((seed, lane), 0), number, "a counter is skipped or reused")
                stream = streams.setdefault((seed, lane), numbers(seeds[seed], mix, lane, counter))
                faces = data.get("faces") or data["cards"]
                require(faces == expected_faces(data, stream), number, "wrong faces")
                checked += len(faces)
        counters |= {key: counters.get(key, 0) + 1 for key in streams}
    for each in receipts:
        require(each.upper() in seen, each, "no such receipt")
    return checked


if __name__ == "__main__":
    print(f"The chain and receipts hold, and so do {verify(sys.argv[1], sys.argv[2:])} generated faces.")

"""Hashes, receipts, and the faces that a stream gives."""

import hashlib
import hmac
import json


def digest(*parts):
    parts = [part.encode() if isinstance(part, str) else part for part in parts]
    return hashlib.sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()


def canonical(data):
    return json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def receipt(number, link):
    bits = int.from_bytes(link[:10], "big")
    code = "".join("0123456789ABCDEFGHJKMNPQRSTVWXYZ"[bits >> shift & 31] for shift in range(75, -1, -5))
    return "-".join([str(number), *(code[at : at + 4] for at in range(0, 16, 4))])


def commitment(secret):
    return hashlib.sha256(secret).hexdigest()


def key_at(seed, salt, who, place):
    return digest("rollbook key", seed, salt, str(who), str(place))


def stream_of(key, prefix):
    for position in range(2**32):
        yield int.from_bytes(hmac.digest(key, prefix + position.to_bytes(8, "big"), "sha256"), "big")


def numbers(seed, mix, lane, counter):
    return stream_of(seed, mix + lane.to_bytes(8, "big") + counter.to_bytes(8, "big"))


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

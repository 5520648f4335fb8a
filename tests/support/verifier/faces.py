"""Lanes, generated and joint faces, and the copies of them in results and restatements."""

from collections import Counter, defaultdict
from itertools import takewhile

from .hashing import digest, expected_faces, numbers
from .parts import Play, draws, of_kind, opened_seals, parts_of, require


def sourced(events, *sources):
    return [(name, data) for name, data in draws(events) if data["source"] in sources]


def faces_of(data):
    return [data["card"]] if "card" in data else data.get("faces") or data.get("cards") or []


def faces_in(events):
    """Each face, with its die if it has one. Dice that were entered as a sum have none."""
    return Counter(
        face
        for _, data in draws(events)
        for face in (zip(data["dice"], faces_of(data), strict=False) if "dice" in data else faces_of(data))
    )


def values_in(events):
    return Counter(face for _, data in draws(events) for face in faces_of(data))


def is_closed(events):
    return bool(of_kind(events, "part.screened/1"))


def check_shown(number, entry, events, record):
    """Under a closed seal, an entry's own result shows only faces that it drew, or kept in a re-roll."""
    kept = record.kept_by(entry)
    results = [data for _, data in events if "roll" in data and isinstance(data.get("side"), dict)]
    if is_closed(events) and results and (result := results[-1])["roll"] == entry:
        sides = [result["side"], *filter(None, [result.get("against")]), *result.get("others", [])]
        shown = Counter(face[1] for side in sides for face in side["faces"])
        require(shown <= kept + values_in(events), number, "a result shows a face that was not drawn")


class Record:
    """The faces that a restatement of each entry may use."""

    def __init__(self):
        self.rolled, self.values, self.sides = defaultdict(Counter), defaultdict(Counter), defaultdict(set)
        self.unknown, self.repeats = set(), {}

    def kept_by(self, entry):
        earlier = self.repeats.get(entry)
        return self.values[earlier] + self.kept_by(earlier) if earlier else Counter()

    def add(self, entry, events, *, first):
        if any(data.get("dice") == [] for _, data in draws(events)):
            self.unknown.add(entry)
        self.rolled[entry] += faces_in(sourced(events, "generated", "joint"))
        self.values[entry] += values_in(events)
        if first:
            self.sides[entry] = {(data["side"], data["source"]) for _, data in draws(events)}

    def restate(self, number, entry, events, *, amended):
        if entry in self.unknown:
            return
        rolled, first = faces_in(sourced(events, "generated", "joint")), self.sides[entry]
        require(rolled <= self.rolled[entry], number, "restated faces were never drawn")
        for side, source in {(data["side"], data["source"]) for _, data in draws(events)} - first:
            was_rolled = first & {(side, "generated"), (side, "joint")}
            require(source == "generated" or (source == "entered" and not was_rolled), number, "another source")
        if amended:
            self.values[entry] += values_in(sourced(events, "entered"))
        require(not is_closed(events) or values_in(events) <= self.values[entry], number, "a face is not on record")


def by_entry(subject, own):
    """What follows a `faces.added` is for the entry that it names."""
    runs = [(subject, [])]
    for name, data in own:
        if name == "faces.added/1":
            runs.append((data["entry"], []))
        runs[-1][1].append((name, data))
    return runs


def check_faces(lines, seats):
    """Gives the number of faces checked against a seed or a key."""
    seeds, opened, play = seats.seeds, opened_seals(lines), Play()
    mix, counters, lanes, npcs, drawn, checked = bytes(32), Counter(), {}, {0: True}, Record(), 0
    for line in lines:
        (number, own), *restated = parts = parts_of(line, opened)
        said, subject, streams = own[0][1]["said"], number, {}
        lost = set()
        if adds_faces := said["command"].get("draw"):
            said, subject = said["command"]["said"], said["command"]["entry"]
        joint = seats.check(line, own, play.voided)
        play.add(number, own)
        for name, data in takewhile(lambda each: each[1].get("dice") != [], sourced(own, "joint")):
            decks = play.decks_at(number) if name == "cards.picked/1" else {}
            require(faces_of(data) == expected_faces(name, data, joint, decks), number, "wrong joint faces")
            checked += len(faces_of(data))
        for name, data in sourced(own, "generated"):
            seed, lane, counter = (data["address"][key] for key in ("seed", "lane", "counter"))
            due = ("screen", 0) if said.get("secret") else ("table", 0 if npcs[data["who"]] else lanes[data["who"]])
            require((seed, lane) == due, number, "wrong lane")
            require(counter == counters[due], number, "a counter is skipped or reused")
            stream = streams.setdefault(due, numbers(seeds.get(seed), mix, lane, counter))
            if data.get("dice") == []:
                lost.add(due)
            if seed in seeds and due not in lost:
                decks = play.decks_at(number) if name == "cards.picked/1" else {}
                require(faces_of(data) == expected_faces(name, data, stream, decks), number, "wrong faces")
                checked += len(faces_of(data))
        counters.update(streams.keys())
        if said["command"]["do"] == "secret" and (adds_faces or said["command"].get("generated")):
            counters["screen", 0] += 1
        for data in of_kind(own, "roll.repeated/1"):
            drawn.repeats[number] = data["entry"]
        check_shown(number, number, own, drawn)
        for entry, events in by_entry(subject, own):
            drawn.add(entry, events, first=entry == number)
        for entry, events in restated:
            check_shown(number, entry, events, drawn)
            drawn.restate(number, entry, events, amended={"entry": entry} in of_kind(own, "entry.amended/1"))
            play.events[entry] = events
        for name, data in (event for _, events in parts for event in events):
            if name in ("cut.made/1", "chance.renewed/1"):
                mix = digest("rollbook cut", mix, data.get("word", ""))
            elif name == "character.added/1":
                npcs[data["who"]] = data.get("npc", False)
                if not data.get("npc"):
                    lanes.setdefault(data["who"], len(lanes) + 1)
    return checked

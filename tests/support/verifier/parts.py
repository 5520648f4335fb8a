"""An entry's parts, read as far as their seals are open."""

import json

from .hashing import digest

DRAWS = {"dice.rolled/1", "cards.drawn/1", "cards.picked/1", "card.picked/1"}
ON_A_SHEET = {
    *("stat.set/1", "stat.unset/1", "counter.set/1", "health.changed/1", "saved-roll.set/1", "saved-roll.unset/1"),
    *("zuria.track.set/1", "zuria.traits.set/1", "zuria.weapon.equipped/1", "zuria.armour.worn/1"),
    *("name.sealed/1", "zuria.wounds.kept/1"),
    *("action.set/1", "list.set/1", "amount.rolled/1", "health.absorbed/1"),
}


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
    events, sheets, line = [], {}, None
    if len(public) > 1 and public[1][1].get("secrecy") == "private":
        line, public = opened.get(public[1][1]["digest"]), [public[0], *public[2:]]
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
        shown = [*map(as_shown, draws(true), draws(public))] if len(draws(true)) == len(draws(public)) else None
        require(data["secrecy"] == "secret" or shown == draws(public), number, "other faces were shown")
        events = true
    return [*line, *events[1:]] if line else events


def as_shown(true, public):
    """Dice that a hidden sheet gives are shown as no dice at all."""
    name, data = true
    if public[1].get("dice") != []:
        return true
    return name, {key: value for key, value in data.items() if key not in ("faces", "sum")} | {"dice": []}


def written_on(events, who):
    return [(name, data) for name, data in events if name in ON_A_SHEET and data["who"] == who]


def draws(events):
    return [(name, data) for name, data in events if name in DRAWS]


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


def of_kind(events, name):
    return [data for each, data in events if each == name]

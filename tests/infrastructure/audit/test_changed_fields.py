"""Each field of each event is changed in turn, and the chain worked out again. No reader may crash on the result.

The audit must then fail, unless the field is one that it can only take on trust.
"""

import copy
import json
import re
from functools import partial, reduce
from itertools import islice
from operator import getitem

import pytest

import rollbook
from rollbook.domain.games.shipped import shipped_games
from rollbook.infrastructure.logformat.codec import Codec
from support.every_event import EVENINGS, play
from support.forging import parsed, relink, saved
from support.sweeps import sampled
from support.table import Table
from support.verifier import canonical
from support.verifier.parts import unwrapped

NOBODY = 99
PARTS = 5
PEOPLE = {"who", "by", "to", "of", "payer", "defender", "target_of", "against", "order", "actor", "sheets"}
ON_TRUST = re.compile(
    r"entry.opened/1 (said\.command\.)?said\.(line|why|faces|command\.line|request\.id|request\.line|command\.amount)"
    r"|entry.opened/1 said\.command\.(message|said\.command\.who)"
)
"""Words and ids, which only a receipt vouches for, healing beyond all that was missing, and a late correction's own
line, which is checked only beside its evening."""
READINGS = ("log", "state", "stats", "history gm", "export --format csv", "export --story --format markdown")


def leaves(value, path=()):
    if path:
        yield path, value
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else list(enumerate(value))[:3]:
            yield from leaves(each, (*path, key))


def others_for(value):
    match value:
        case bool():
            return [not value]
        case int():
            return [NOBODY, -1]
        case str():
            return ["", "x"]
        case list():
            return [[], value * 2]
    return [None]


def with_field(lines, number, at, path, value):
    lines = [dict(line) for line in (lines if number == 1 else lines[:number])]
    events = lines[number - 1]["events"] = copy.deepcopy(lines[number - 1]["events"])
    event = events[at]
    ((topic, data),) = unwrapped([event])
    reduce(getitem, path[:-1], data)[path[-1]] = value
    if topic != event[0]:
        event[1]["value"] = canonical(data)
    return relink(lines)


def changes(lines, seen):
    """Each field once, and once more if it stands beside a closed seal."""
    for number, line in enumerate(lines, 1):
        is_sealed = "secrets" not in line and any(name == "part.sealed/1" for name, _ in line["events"])
        for at, (topic, data) in enumerate(unwrapped(line["events"])):
            kind = data["said"]["command"]["do"] if topic == "entry.opened/1" else ""
            for path, value in leaves(data):
                field = ".".join(key for key in path if isinstance(key, str))
                key = (topic, kind if "command" in path else "", field, len(path), is_sealed, number == 1)
                for other in others_for(value) if key not in seen else ():
                    if other != value:
                        forge = partial(with_field, lines, number, at, path, other)
                        yield f"{topic} {field}", other, is_sealed or number == 1, forge
                seen.add(key)


def must_be_noticed(field, other):
    """Even where the facts are taken as given."""
    last = re.split("[ .]", field)[-1]
    return last in ("digest", "at") or (last in PEOPLE and other in (NOBODY, -1))


def passes(path):
    try:
        return rollbook.verify(path)["ok"]
    except rollbook.Refusal:
        return False


def read_all(path, last):
    with Table("none.db") as reader:
        for line in (*READINGS, f"explain {last}", "export --format html"):
            try:
                reader.text(f"{line} --from {path}")
            except rollbook.Refusal:
                assert not passes(path), line


@pytest.mark.parametrize("part", sampled(range(PARTS), 0))
@pytest.mark.parametrize("readers", ["", "--gm"])
@pytest.mark.parametrize("system", EVENINGS)
def test_a_changed_field_fails_the_audit_or_is_on_trust_and_crashes_nothing(table, system, readers, part):
    seen, unnoticed = set(), []
    for session in play(table, system):
        every = changes(parsed(table.exported(readers, "--session", session)), seen)
        for field, other, is_given, forge in islice(every, part, None, PARTS):
            forged = forge()
            if not passes(path := saved(forged)) or ON_TRUST.fullmatch(field):
                continue
            if not is_given or must_be_noticed(field, other):
                unnoticed.append((field, other))
            read_all(path, len(forged))
    assert unnoticed == []
    assert len(seen) > 100


def test_the_evenings_hold_every_event(table):
    held = set()
    for system in EVENINGS:
        for session in play(table, system):
            for line in parsed(table.exported("--gm", "--session", session)):
                sealed = [event for seal in line.get("secrets", []) for event in json.loads(seal["contents"])]
                held |= {topic for topic, _ in [*line["events"], *unwrapped([*line["events"], *sealed])]}
    # No line is sure to spoil a joint roll.
    assert set(Codec(shipped_games()).stored_types()) - held == {"roll.spoiled/1"}

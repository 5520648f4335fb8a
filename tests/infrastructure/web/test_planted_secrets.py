"""A distinctive value in every sort of secret, and a search of everything that players can get."""

import json
import re

import pytest

from rollbook import Refusal
from support.forging import parsed
from support.screen import fetch, screen_on
from support.serving import Client, ask

SHEET = "grit=731001 hp=731002/731009 vorpal=3d731+@grit"
EVERY_GAME = [
    "add Ana Bo grit=1 hp=9/9",
    f"add Ogre {SHEET} --npc # zanzibar arrives",
    f"add Quixote {SHEET} --npc --secret",
    "rename Quixote Quixotic",
    "set Ogre Quixotic grit+=2 # zanzibar grows",
    "roll Ogre vorpal # zanzibar swings",
    "roll Ana d20 vs Ogre grit # zanzibar parries",
    "dispute {last} --by Ana # zanzibar again",
    "ruling {before} stands # zanzibar wins",
    "ask roll Ana d20 vs Ogre 10+@grit # zanzibar waits",
    "ask roll Ana d20 vs Quixotic grit # zanzibar lurks",
    "set Ogre grit=731004",
    "amend {last} set Ogre grit=731005 # zanzibar mended",
    "set Ogre grit=731006 --after 4 --rejudge",
    "note --secret xanadu is a trap",
    "amend {last} note --secret xanadu is a pit",
    "roll d20+842001 --secret # xanadu listens",
    "undo # xanadu undone",
    "redo # xanadu redone",
]
OWN = {
    "d20": [
        "check Ogre grit vs 12",
        "initiative with d20+@grit",
        "damage Ana @vorpal*0 by Ogre",
        "damage Ogre 3 by Ana",
    ],
    "wild": ["set Ogre brawl=731", "check Ogre brawl", "initiative with cards"],
    "athkri": ["check Ogre grit vs 12 # zanzibar looms", "check Ogre +842002 --secret"],
    "simbran": ["check Ogre grit vs 50", "check Ana grit hidden=+842003:xanadu vs 50"],
    "zuria": [
        'equip Ogre weapon "zanzibar dagger" 731007',
        "set Ogre traits=zanzibarian agility=731008",
        "initiative",
        "attack Ogre vs Bo",
        "language Ana register=yes intent=no",
        "check Ana language=stance:no,sequence:yes",
    ],
}
NUMBERS = r"\b73[1-3][0-9]{3}\b|[\[=:]731\b|\b[0-9]?d731\b"
MARKS = r"\b(register|intent|stance|sequence)\b[\\\"=:]"
FOR_GOOD = f"{NUMBERS}|{MARKS}|(?i:zanzibar|vorpal|quixot)"
UNTIL_REVEALED = r"\b84200[0-9]\b|xanadu"
PROBES = ["roll d20 vs Ogre grit", "roll d20 vs Ogre gr", "roll d20 vs Q", "give A to Q", "answer"]


def plant(table, system):
    table.run(f"new one --system {system} --seed planted")
    for line in [*EVERY_GAME, *OWN[system]]:
        last = table.ledger.last
        table.run(line.format(last=last, before=last - 1))


def printed(table):
    yield from (table.exported("--campaign --format", format) for format in ("jsonl", "csv", "markdown", "html"))
    yield from (table.exported("--campaign --story --format", format) for format in ("markdown", "html"))
    questions = ["state", "log", "verify --campaign", "stats", "replay", "sessions", "whatif --rule natural=19/1"]
    questions += [f"history {who}" for who in ("Ana", "Ana language", "Ogre", "Q", "gm")]
    questions += ["odds roll Ana d20 vs Ogre grit", "state Q", "log --who Q"]
    for line in [*questions, *(f"explain {number + 1}" for number in range(table.ledger.last))]:
        try:
            yield json.dumps(table.run(f"{line} --players")) + table.text(f"{line} --players")
        except Refusal as refusal:
            yield str(refusal)


def served(table, screen, seat):
    routes = ["", "view", "entries", "news", "export.jsonl", *(f"explain/{n + 1}" for n in range(table.ledger.last))]
    yield from (ask(screen.players_url, route).text for route in routes)
    yield from (seat.post("try", line=line).text for line in PROBES)
    yield from (seat.post("seat", who=name, id="a" * 16).text for name in ("Q", "Quicotic", "someone"))
    yield from (fetch(f"{screen.url}board?panel={panel}&who=4&hidden=true")[1] for panel in ("table", "who", "end"))


def keys_to_chance(table):
    """The salts of the seats' keys, and the seed of the secret rolls."""
    lines = parsed(table.exported("--gm --campaign"))
    sealed = "".join(seal["contents"] for line in lines for seal in line.get("secrets", []))
    return re.findall(r'"salt":"(\w{32})"', sealed), lines[0]["seeds"]["screen"]


@pytest.mark.parametrize("system", OWN)
def test_players_get_no_secret(table, system):
    plant(table, system)
    with screen_on("book.db") as screen:
        ana = Client(screen.players_url, "Ana")
        assert ana.play("answer 11").status == 200

        def found(*patterns):
            salts, _ = keys_to_chance(table)
            assert salts
            pattern, texts = "|".join([*patterns, *salts]), [*printed(table), *served(table, screen, ana)]
            return {text[max(0, at.start() - 40) : at.end()] for text in texts for at in re.finditer(pattern, text)}

        _, seed = keys_to_chance(table)
        assert all(word in table.exported("--gm") for word in ("731001", "Quixotic", "zanzibar", "xanadu", seed))
        assert found(FOR_GOOD, UNTIL_REVEALED, seed) == set()
        table.given("end", "reveal all", "new two --after one")
        table.run("initiative" if system == "zuria" else "initiative with d6")
        assert found(FOR_GOOD) == set()
    assert "xanadu" in table.exported("--campaign")

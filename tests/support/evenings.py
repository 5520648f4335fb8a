"""An evening of random lines that use every shared mechanism, with two hidden sheets and corrections."""

import json
import random
import re
from contextlib import suppress

from rollbook import Refusal
from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.log.entry import draws_in
from support.table import Table

HIDDEN = re.compile(r"(?<![0-9A-Za-z.])7[0-9]{2}0[0-9]{2}(?![0-9A-Za-z])|zanzibar")
"""Every number on a hidden sheet is near 7x5050, so any total, margin or target that holds one matches too."""
SHEET = "fight=4 skill=715050 agility=725050 ac=735050 rage=745050/745060 axe=d8+755050"

SHARED = [
    *["roll {p} d20+@skill vs {m} ac", "roll {m} axe vs 9", "roll {m} d6 under @skill", "roll {m} d6+@skill vs {o} ac"],
    *["roll {p} sword adv vs 7/10", "roll party d6", "roll {p} d20 --times 2", "roll {p} max(d4!!,d6!!) under 4"],
    *["roll {p} d20 vs {m} ac --secret", "roll {p} on loot", "roll {m} d4+@skill on loot"],
    *["set {m} ac=76505{n}", "set {m} rage-={n}", "set {m} {o} skill+=1", "set {m} claw=d4+775050 # zanzibar"],
    *["unset {m} claw", "spend {m} rage", "rest {m} rage"],
    *["set {p} slots+={n}", "set {p} slots-={n}", "spend {p} slots", "rest party slots"],
    *["damage {p} {n}", "damage {m} {n}", "damage {m} {o} {p} 2", "heal {p} {n}", "heal {m} {n}"],
    *["tag {p} prone {n}", "tag {m} angry", "untag {m} angry", "clock alarm +{n}", "clock alarm -1", "title Night {n}"],
    *["draw {p} {n}", "draw {m}", "draw 2", "discard {p} all", "shuffle", "shuffle --all", "give {p} {card} to Bo"],
    *["next", "next", "initiative --end", "initiative --join {m}", "initiative --join Bo", "scene Next"],
    *["remove {m}", "return {m}", "add Late{n} ac=785050 --npc", "show Orc"],
    *["add zanzibar{n} ac=785050 --npc --secret", "set zanzibar{n} ac+=1", "initiative --join zanzibar{n}"],
]
TURNS = [
    *["initiative Ana {m} with d20+@agility", "initiative with cards", "initiative Ana=9 {m}=4"],
    *["damage {m} 2d6 by {p}", "damage {p} 2d6 by {m}", "heal {m} 1d6", "rule health=off", "rule health=hp"],
    *["set {m} hp={n}/795050", "damage {m} 9"],
]
OF_PLAYERS = (
    'ac=9 gold=5 gear=rope mend="heal d4+1; untag burning" ward="spend slots; tag warded 3 held check+=1 ac+=2" '
    'sulk="tag sulking until me"'
)
BLOWS = (
    'cut="attack d20+2 vs 9; damage d6+@skill[slashing]" '
    "burst=\"spend slots; save d20 vs 11; damage 2d4[fire] half; tag burning 2 each-turn='damage d4[fire]'\" "
    "pin=\"save d20 vs 12; tag pinned held attacked=adv ends='save d20 vs 9'\""
)
OF_MONSTERS = (
    'resist=fire,zanzibar temp=705050 zanzibarbite="attack d20+@skill vs ac; damage 2d3[zanzibar]; '
    'save d20 vs @agility; tag prone" zanzibarroar="spend rage; save d20 vs 715050; damage d4[zanzibar] half"'
)
DEEDS = [
    *["act {p} mend", "act {p} mend on {m} Bo", "act {p} ward on party", "act party sulk", "release {p}", "answer all"],
    *["give {p} {n} gold to Bo", "give Bo rope to Ana", "set {p} gold+=d6", "set {m} gear+=zanzibar{n}", "answer"],
    *["damage {p} {n} --for {back}", "tag {p} slow 2 --for {back}", "tag {m} dazed until {p} check-=1"],
]
FIGHTS = [
    *["act {p} cut on {m}", "act {p} cut adv +d4 on {m} Bo", "act party cut on Ana", "act {p} burst on {m} {o} Ana"],
    *["act {m} zanzibarbite on {p}", "act {m} zanzibarroar on party", "ask act {m} zanzibarroar on party"] * 2,
    *["act {p} pin on {m} Bo", "act {p} cut damage+=d6[cold] on Bo --times 2", "act {p} cut on {m} = 20 / 3 4"],
    *["set {p} temp={n}", "set {p} resist+=fire", "damage {p} {n}[fire]", "add Rat{n} hp=2d6+705050 --npc"],
    *["act party longrest", "initiative {p}={n}", "initiative Ana Klarg Orc together with d6", "answer {p} skip"],
    *["next", "next", "answer all", "answer {p} adv", "odds act {p} cut on Bo", "heal party 9"],
]
OWN = {
    "athkri": [
        *["check {m} skill vs 9", "check {p} skill vs {m} agility", "check {m} skill vs {p} skill", "chip {p}"] * 2,
        *["chip gm", "joker {p} face", "joker {p} succeed", "check {p} skill vs {m} skill = joker 2 5 / 3 4 5"],
    ],
    "zuria": [
        *["attack {p} vs {m}", "attack {m} vs {p}", "attack {m} vs {o}", "check {m} skill vs {p} skill"] * 2,
        *["attack {p} vs {m} covered unaware=9", "equip {m} armour partial", "equip {m} club 785050", "revive {p}"],
        *["wake {p}", "set {m} traits=zanzibar", "set {m} track=9/9/9/9/1", "initiative Ana {m}", "initiative"],
        *["set {m} resistance=795050", "rule counterblow=on"],
    ],
    "simbran": ["check {m} skill vs 60", "check {p} skill vs 60", "check {m} skill = 97 {n}", "improve {p} skill 1d4"],
    "dice": [],
    "pool": ["check {p} skill", "check {m} fight +1", "check party skill"] * 2,
    "wild": ["check {p} skill", "check {m} fight +1", "check {p} skill vs {m} ac", "initiative"] * 2,
    "d100": ["check {p} skill +50 bonus", "check {m} skill penalty", "check {p} skill +60 vs {m} skill"] * 2,
    "challenge": ["check {p} skill", "check {m} fight", "check {p} progress +6", "check party skill"] * 2,
    "sixes": ["check {p} skill +3", "check {m} fight", "check {p} skill vs {m} fight", "push {last}"] * 2,
}
CHECKS = ["check {p} skill", "check {p} skill +1 vs {m} ac", "check {m} skill", "check party skill vs 5"] * 2
CORRECTIONS = [
    *["undo", "redo", "undo {back} --rejudge", "undo --to {back}", "amend {back} {line} --rejudge"],
    *["amend {back} --draw {line} --rejudge", "{line} --after {back} --rejudge", "dispute {back}"],
    *["reroll {last}", "reroll {back} --draw", "reroll {last} spend slots", "reroll {last} 1", "push {last}"],
    *["reroll {last} damage", "reroll {back} {p} --draw", "ruling {back} critical --draw"],
    *["ruling {back} failure", "ruling {back} success --draw", "undo {back} --rejudge --draw"],
    *[
        "ruling {back} success {p} --draw",
        "{line} --after {back} --rejudge --draw",
        "cut Ana word{n}",
        "add Early{n} hp=785050 --npc --secret --after {back} --rejudge",
    ],
]


class Evening:
    def __init__(self, table, system, seed):
        self.table, self.random, self.done = table, random.Random(f"{system} {seed}"), set()
        has_turns = system != "zuria"
        has_blows = system not in ("athkri", "zuria", "simbran")
        self.lines = [*SHARED, *(TURNS if has_turns else ()), *OWN.get(system, CHECKS), *DEEDS, *FIGHTS * has_blows]
        table.given(
            f"new one --system {system} --seed {seed}" + (" --rule health=hp" if has_turns else ""),
            f"add Ana Bo luck=2 skill=2 agility=1 hp=12 slots=2/3 sword=d20+@skill {OF_PLAYERS} {BLOWS * has_blows}",
            f"add Klarg {SHEET} {OF_MONSTERS * has_blows} hp=795050 --npc",
            f"add Orc {SHEET} {OF_MONSTERS * has_blows} hp=795050 --npc --secret",
            "clock alarm 8",
            "table loot 1:coins 3:gems",
        )
        if not table.state()["decks"]:
            table.run("deck tiny A,B,C,D,E,F,G,H,I")

    def line(self, templates):
        pick, (monster, other) = self.random.choice, self.random.sample(["Klarg", "Orc"], 2)
        template = pick(templates)
        return template.format(
            p=pick(["Ana", "Bo"]),
            m=monster,
            o=other,
            n=self.random.randint(1, 4),
            card=pick(self.table.state()["characters"]["Ana"]["hand"] or ["A"]) if "{card}" in template else "",
            last=self.table.ledger.last,
            back=max(8, self.table.ledger.last - self.random.randint(0, 5)),
            line=self.line(self.lines) if "{line}" in template else "",
        )

    def play(self, count):
        for _ in range(count):
            line = self.line(CORRECTIONS if self.random.random() < 0.25 else self.lines)
            with suppress(Refusal):
                self.table.run(line)
                self.done.add(line.split()[0])
                self.check_bounds()

    def mend(self, evening, count):
        """Late corrections of an evening that has ended, among lines of play."""
        last = self.table.when(f"receipt --session {evening}", "entry")
        for _ in range(count):
            entry = f"{evening}:{self.random.randint(last - 30, last)}"
            with suppress(Refusal):
                self.table.run(self.line([f"amend {entry} {{line}}", f"undo {entry}", f"ruling {entry} failure"]))
            self.play(1)

    def check_bounds(self):
        table = self.table.ledger.table
        for pile in DECKS.of(table).values():
            held = [card for hand in pile.hands.values() for card in hand]
            assert sorted([*pile.left, *pile.discarded, *held]) == sorted(pile.cards)
        stats = [stat for each in table.cast.values() for stat in each.stats.values()]
        assert all(0 <= stat.value <= stat.maximum for stat in stats if stat.maximum is not None)
        assert all(0 <= filled <= size for filled, size in self.table.state()["clocks"].values())

    def check_nothing_shows(self):
        table = self.table
        views = [table.exported("--format", name) for name in ("jsonl", "csv", "markdown")]
        views.append(table.exported("--format", "html").partition("</head>")[2])
        asked = ["state", "log", "verify", "history Klarg", "stats"]
        asked += [f"explain {number}" for number in range(1, table.ledger.last + 1, 3)]
        views += [json.dumps(table.run(f"{line} --players")) + table.text(f"{line} --players") for line in asked]
        assert HIDDEN.search(table.text("log"))
        assert [found[0] for view in views for found in HIDDEN.finditer(view)] == []

    def check_record(self, path):
        table = self.table
        assert table.when("verify", "findings") == table.when("verify --players", "findings") == []
        with Table(path) as loaded:
            assert loaded.ledger.table == table.ledger.table
        used = [drawn.address for entry in table.ledger.entries for drawn in set(draws_in(entry.facts))]
        assert any(used)
        assert table.when("whatif --rule faces=either", "changes", "sheets") == ([], []), "played afresh, it differs"

        def public(state):
            cast = {
                name: [each.get(key) for key in ("down", "tags", "hand")]
                for name, each in state["characters"].items()
                if not each["unseen"]
            }
            return (
                cast,
                [len(state["order"]), *(state[key] for key in ("round", "clocks", "decks"))],
                [name for name in (*state["order"], state["turn"]) if name in cast],
                state["characters"]["Ana"],
            )

        assert public(table.state(players=True)) == public(table.state())

"""Random evenings of every game, with corrections and secrets, against what must always hold."""

import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from rollbook import Refusal
from rollbook.domain.chance.faces import CardsDrawn
from rollbook.domain.log.corrections.rulings import current_result
from rollbook.domain.log.entry import draws_in
from support.table import Table

MARK = "zanzibar"
SHARED = [
    "roll {p} 2d6!+{n} vs 8",
    "roll {p} d20 = {n}",
    "roll d8 --secret --why " + MARK,
    "note --secret " + MARK,
    "note hello",
    "scene Next",
    "damage {p} {n}",
    "heal {p} {n}",
]
LINES = {
    "dice": ["set {p} skill={n}", "roll {p} d6+@skill", "remove Ogre", "return Ogre"],
    "athkri": [
        *["check {p} skill vs 9", "check {p} vs 6 = joker 2 {n}", "check {p} vs 6 = 10 2 {n}", "chip {p}"] * 2,
        *["chip gm", "chip {p} = {n}", "joker {p} face", "joker {p} succeed", "joker {p} fail", "grant {p} 1"],
        *["set {p} luck={n}", "damage Ogre 2d6", f"check Ogre +1:{MARK} --secret", "rule critical=ten-or-more"],
    ],
    "zuria": [
        *["attack {p} vs Ogre", "attack Ogre weapon={n} vs {p}", "check {p} skill vs good"] * 2,
        *[
            "attack Ogre vs {p} guard = ++00 / auto",
            "check {p} help=2",
            "check {p} hinder=1 = sum 1",
            "language {p} 3/3",
        ],
        *["initiative Ana Bo Ogre", "next", "equip {p} armour torso", "revive {p}", "wake {p}", "rule counterblow=on"],
        f"check Ogre +1:{MARK} vs {{p}} --secret",
    ],
    "simbran": [
        *["check {p} skill vs 60", "check {p} skill = 97 {n}", f"check {{p}} skill hidden=-{{n}}:{MARK} vs 50"] * 2,
        *[
            "check {p} ride unowned",
            "improve {p} skill 1d4",
            "table general 1:low:no 50:high:yes",
            "rule improve-at=60",
        ],
        *["set {p} skill={n}", f"check gm +7:{MARK} --secret", f"check {{p}} skill hidden={{n}} # {MARK}"],
    ],
}


def as_typed(drawn):
    if isinstance(drawn, CardsDrawn):
        return " ".join(drawn.cards)
    faces = ["-0+"[face + 1] if die == "F" else str(face) for die, face in zip(drawn.dice, drawn.faces, strict=False)]
    return " ".join(faces) or f"sum {drawn.sum}"


def on_the_table(state):
    return {key: value for key, value in state.items() if key not in ("entry", "receipt", "session")}


def evening_of(system, done):
    lines = st.builds(
        lambda template, p, n: template.format(p=p, n=n),
        st.sampled_from(LINES[system] * 2 + SHARED),
        st.sampled_from(["Ana", "Bo"]),
        st.integers(1, 6),
    )
    back = st.integers(0, 6)

    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.folder = tempfile.TemporaryDirectory()
            self.path = Path(self.folder.name) / "book.db"
            self.table = Table(self.path)
            self.table.given(f"new one --system {system} --seed x", "add Ana Bo luck=2 skill=1", "add Ogre --npc")
            self.revealed = False

        def attempt(self, line):
            with suppress(Refusal):
                self.table.run(line)
                done.add(line.split()[0])
                return True
            return False

        def recent(self, steps):
            return max(2, self.table.ledger.last - steps)

        @initialize(some=st.lists(lines, min_size=8, max_size=8))
        def begin(self, some):
            self.play(some)

        @rule(some=st.lists(lines, min_size=3, max_size=5))
        def play(self, some):
            for line in some:
                self.attempt(line)

        @rule(steps=back, line=lines)
        def amend_into_anything(self, steps, line):
            self.attempt(f"amend {self.recent(steps)} {line} --rejudge")

        @rule(steps=back, change=st.sampled_from([("Ana", "Bo"), ("Bo", "Ana"), (" vs", " +1 vs"), ("1", "4")]))
        def amend_a_slip(self, steps, change):
            entry = self.table.ledger.entry(self.recent(steps))
            self.attempt(f"amend {entry.number} {entry.said.line.replace(*change)} --rejudge")

        @rule(steps=back, line=st.sampled_from(["undo", "redo", "undo {} --rejudge", "undo --to {}", "cut Ana {}"]))
        def go_back(self, steps, line):
            self.attempt(line.format(self.recent(steps)))

        @rule(steps=back, line=st.sampled_from(["dispute {}", "ruling {} success", "chip Ana --on {} --rejudge"]))
        def argue(self, steps, line):
            rolls = [each.number for each in self.table.ledger.entries if draws_in(each.facts)] or [2]
            self.attempt(line.format(rolls[-1 - steps % len(rolls)]))

        @rule(choice=st.integers(0, 9))
        def reveal(self, choice):
            self.check_secrets()
            if secrets := list(self.table.ledger.secrets):
                self.revealed |= self.attempt(f"reveal {secrets[choice % len(secrets)]}")

        @rule()
        def undo_then_redo_changes_nothing(self):
            before = self.table.ledger.table
            if self.attempt("undo"):
                assert self.attempt("redo")
                assert self.table.ledger.table == before

        @invariant()
        def jokers_and_chips_are_accounted_for(self):
            if system == "athkri":
                state = self.table.state()
                cast = state["characters"].values()
                assert state["deck"]["size"] + sum(each["joker"] for each in cast) == 42 + len(state["deck"]["faces"])
                assert all(0 <= each["chips"] <= each["stats"].get("luck", 0) for each in cast)

        def check_secrets(self):
            if not self.revealed:
                views = [self.table.exported("--format", name) for name in ("jsonl", "csv", "markdown")]
                assert MARK not in "".join(views) + json.dumps(self.table.run("log --players"))

        def check_loaded_state(self):
            with Table(self.path) as loaded:
                assert loaded.ledger.table == self.table.ledger.table
            seen, whole = self.table.state(players=True), self.table.state()
            if whole["characters"].get("Ogre", {}).get("hidden"):
                assert seen["characters"].pop("Ogre")["removed"] == whole["characters"].pop("Ogre")["removed"]
            assert seen == whole

        def check_audits(self):
            assert self.table.when("verify", "findings") == self.table.when("verify --players", "findings") == []

        def check_addresses(self):
            entries = self.table.ledger.entries
            used = [each for entry in entries for each in {drawn.address for drawn in draws_in(entry.facts)} if each]
            assert len(used) == len(set(used))

        def check_typed_right_first_time(self):
            ledger = self.table.ledger
            with Table(self.path) as again:
                again.run(f"new two --system {system}")
                for entry in ledger.plays(1):
                    line = ledger.said(entry.number).line
                    if not ledger.is_voided(entry.number) and not line.startswith("ruling"):
                        line = re.sub(r" (= |--on |# ).*", "", line)
                        faces = " / ".join(map(as_typed, draws_in(ledger.facts(entry.number))))
                        again.run(f"{line} = {faces}" if faces else line)
                        if (now := current_result(ledger, entry.number)) and now.ruled_by:
                            again.run(f"ruling {again.ledger.last} {now.result.outcome}")
                assert on_the_table(again.state()) == on_the_table(self.table.state())

        def teardown(self):
            with self.folder, self.table:
                self.check_secrets()
                self.check_loaded_state()
                self.check_audits()
                self.check_addresses()
                self.check_typed_right_first_time()
                assert "</html>" in self.table.exported("--format", "html")
                self.table.given("end", "reveal all")
                self.check_audits()

    return Evening


@pytest.mark.slow
@pytest.mark.parametrize("system", LINES)
def test_random_evenings(system):
    done = set()
    run_state_machine_as_test(
        evening_of(system, done),
        settings=settings(max_examples=int(os.environ.get("ROLLBOOK_TEST_EVENINGS", 20)), stateful_step_count=25),
    )
    assert {"amend", "undo", "redo", "reveal", "ruling", LINES[system][0].split()[0]} <= done

"""Random evenings in every system, with seats, calls and joint dice among hidden sheets and corrections."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from rollbook import Refusal
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.refusal import MissingFace
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Request
from rollbook.domain.log.seats.calls import open_calls
from support import verifier
from support.evenings import HIDDEN, Evening
from support.forging import parsed, saved
from support.seats import Seat
from support.sweeps import sampled
from support.table import Table

EVENINGS = int(os.environ.get("ROLLBOOK_TEST_EVENINGS", 1))
STEPS = 110
OF_THE_GM = [
    *["ask {line}", "ask {line}", "ask --by {p} {line}", "ask roll {p} d20+@skill vs {m} ac"] * 4,
    *["answer", "answer all", "answer {p}", "answer {p} = {n}", "unseat {p}", "remove Bo", "return Bo", "return Bo"],
    *["rule phones=calls", "rule phones=free", "rule phones=free", "note --secret zanzibar"],
    *["whatif {back} {line}", "odds answer", "explain {back}", "state"],
    "ask check {p} skill hidden=-71505{n}:zanzibar vs 60",
]
OF_A_SEAT = ["roll d20", "roll 2d6! vs 7", "check skill", "roll d6 = {n}", "dispute {back}", "cut word{n}", "chip"]
OF_A_SEAT += ["reroll", "reroll spend slots", "reroll {last} 1", "push"]
ADDED = ["", "", "", "", "help=2", "guard", "= {n}", "= auto / sum 1", "+1", "vs {m} ac"]


class SeatedEvening(Evening):
    def __init__(self, table, system, seed):
        super().__init__(table, system, seed)
        self.seats, self.told, self.played = {}, [], Counter()

    def step(self):
        chance = self.random.random()
        if chance < 0.3:
            self.play(1)
        elif chance < 0.55:
            with suppress(Refusal):
                self.table.text(self.line(OF_THE_GM))
        else:
            try:
                self.from_a_seat()
            except Refusal as refusal:
                self.told.append(str(refusal))
                assert refusal.fields["code"] not in ("unavailable", "diverged")

    def from_a_seat(self):
        ledger = self.table.ledger
        who, line = self.random.choice([1, 2]), self.line(self.random.choice([OF_A_SEAT, self.lines]))
        if ledger.game.rules.open_rolls(ledger.table.game) and self.random.random() < 0.5:
            line = self.random.choice(["chip", "chip", "joker succeed", "joker fail"])
        if (waiting := [each for each in open_calls(ledger) if each[1].by in (1, 2)]) and self.random.random() < 0.6:
            number, call = self.random.choice(waiting)
            who, line = call.by, f"answer {number} {self.line(ADDED)}"
        if who not in ledger.seats.taken:
            self.seats[who] = Seat(self.table, ledger.names[who])
        # A seat that typed a planted number would be told it back.
        seat, line = self.seats[who], HIDDEN.sub("5", line)
        try:
            self.told.append(repr(trial := seat.tried(line)))
        except MissingFace as missing:
            self.told.append(repr((missing, missing.wanted, missing.keypad)))
            return
        bits = self.random.randbytes(32).hex() if trial.plan else ""
        receipt = self.table.when("receipt", "receipt")
        request = Request(self.random.randbytes(8).hex(), line, receipt, bits, trial.commitment, trial.plan)
        if self.random.random() < 0.2:
            self.play(1)
        else:
            request = self.accepted(seat, request)
        try:
            self.told.append(repr(answered := seat.send(request)))
        except MissingFace as missing:
            self.told.append(repr((missing, missing.wanted, missing.keypad)))
        else:
            self.played[answered.entry.logged.source] += 1

    def accepted(self, seat, request):
        """What was just tried is recorded, and alters no other player but by a gift, a call or a held condition."""
        before = self.table.ledger.table
        try:
            entry = seat.send(request).entry.logged
        except Refusal as refusal:
            pytest.fail(f"{request.line} was tried, and then refused: {refusal}")
        if not (entry.said.call or request.line.startswith(("give", "joker", "release", "answer", "reroll", "push"))):
            others = [who for who in before.cast if who != entry.said.actor]
            assert [self.table.ledger.table.cast[who] for who in others] == [before.cast[who] for who in others]
        return request

    def players_copy(self, table):
        with table.app.sessions.reading(replace(table._workspace.access("gm"), actor="players")) as session:
            ledger = session.ledger
            return list(ledger.entries), ledger.table, ledger.seats.taken, open_calls(ledger), list(ledger.secrets)

    def run(self, steps, path):
        for _ in range(steps):
            self.step()
        with Table(path) as anew:
            anew.run(f"use {self.table.ledger.start.name}")
            assert self.players_copy(self.table) == self.players_copy(anew)
        assert self.table.when("verify", "findings") == self.table.when("verify --players", "findings") == []
        for options in ("", "--gm"):
            verifier.verify(saved(parsed(self.table.exported(options))))


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("system", sampled(shipped_games().systems, "athkri", "zuria", "d20"))
def test_random_evenings_with_seats(tmp_path, monkeypatch, system, seed):
    salts = random.Random(f"salts {system} {seed}")
    monkeypatch.setattr("secrets.token_bytes", salts.randbytes)
    path = tmp_path / "book.db"
    with Table(path) as table:
        evening = SeatedEvening(table, system, seed)
        evening.run(STEPS, path)
        evening.check_nothing_shows()
        assert [text for text in evening.told if HIDDEN.search(text)] == []

        with suppress(Refusal):
            table.run("reveal Orc")
        evening.run(STEPS // 4, path)
        table.given("end", "new two --after one")
        evening.run(STEPS // 4, path)
        table.run("end")
        for name, sheet in table.state()["characters"].items():
            if sheet["hidden"]:
                table.run(f"reveal {name}")
        table.given("reveal all", "use one", "reveal all")
        for report in table.when("verify --players --campaign", "sessions"):
            assert (report["findings"], report["unchecked_entries"]) == ([], [])
        assert evening.played["joint"] > 0

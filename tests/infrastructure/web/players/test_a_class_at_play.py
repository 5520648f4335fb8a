"""Thirty seats play 3,000 entries through the real site and a real book, on a bad network, with a server that dies.

Every seat keeps its own chain, table and memory, and checks its own entries. To save time, a record is parsed and
hashed once, and two seats alone audit every entry and put it into words. The others reuse the audit of the same bytes.
"""

import random
import secrets
from collections import Counter
from contextlib import closing
from functools import cache

import pytest

import rollbook
from rollbook.domain.log.seats.calls import open_calls
from rollbook.infrastructure.application.sessions import collector_paused
from rollbook.infrastructure.audit.replay import Replay
from rollbook.infrastructure.joining import copy
from rollbook.infrastructure.joining.sending import NotRecorded
from rollbook.infrastructure.joining.transport import Unanswered
from support.joining import Player, Room, reply, silence

NAMES = [f"Kid{number}" for number in range(1, 31)]
ALONE = 2
ENTRIES = 3000
KILLS = ["before the commit", "after the commit"] * 3
OWN_LINES = ["check dex vs 12", "roll 2d6+1", "roll d20", "check dex vs 10 = 14", "roll 4d6kh3"]


class Sharing(Replay):
    """It skips the audit of an entry that another seat found sound. A link stands for all the bytes up to there."""

    sound = None

    def _step(self, number, stored, plain):
        if (entry := self.sound.get(stored.link)) is None or self.ledger is None:
            self.sound[stored.link] = entry = super()._step(number, stored, plain)
            assert self.findings == []
        else:
            self._before(self.ledger, entry)
            self.ledger.absorb(entry)
        return entry


class Lesson:
    def __init__(self, table, room, monkeypatch):
        self.table, self.room, self.monkeypatch, self.pick = table, room, monkeypatch, random.Random(13)
        self.mishaps, self.shown, self.refused, self.runs = Counter(), [], [], []
        self.kills, self.down_until, self.asleep = list(KILLS), 0.0, {}
        self.phones = {name: self.start(name) for name in NAMES}

    @property
    def count(self):
        return self.table.ledger.last

    def start(self, name, memory=None):
        with self.monkeypatch.context() as patch:
            if is_sharing := name in NAMES[ALONE:] or memory:
                patch.setattr(copy, "Replay", Sharing)
            phone = Player(self.room, name, memory) if memory else self.room.join(name)
        phone.wire.meddle = self.network
        if is_sharing:
            phone.watcher.tell_news = lambda: None
        self.runs.append(phone)
        return phone

    def network(self, route, fields, forward):
        luck = self.pick.random()
        if self.room.time < self.down_until:
            silence()
        if route == "play" and self.kills and self.count > ENTRIES * (1 - len(self.kills) / (len(KILLS) + 1)):
            if (when := self.kills.pop()) == "after the commit":
                forward()
            self.room.kill()
            self.down_until = self.room.time + (60 if len(self.kills) < 4 else 3)
            self.suffer(f"killed {when}")
        if luck < 0.02:
            self.suffer("lost request")
        if luck < 0.05:
            forward()
            self.suffer("lost reply" if route != "play" else "lost result")
        if route == "play" and luck < 0.06:
            self.mishaps["held back"] += 1
            return reply(429, "1", error="Wait a moment.", code="too-often")
        if route == "play" and luck < 0.07:
            self.mishaps["sent twice"] += 1
            forward()
        elif route == "play" and luck < 0.09:
            self.mishaps["crossed"] += 1
            self.table.given(f"damage {self.pick.choice(NAMES)} 1")
        return forward()

    def suffer(self, mishap):
        self.mishaps[mishap] += 1
        silence()

    def play(self, name, line):
        phone = self.phones[name]
        try:
            played = phone.play(line)
        except NotRecorded as lost:
            assert lost.pending
            self.mishaps["unanswered"] += 1
            self.room.time = self.down_until
            self.phones[name] = self.start(name, phone.memory)
        except Unanswered:
            self.room.time += 10
        else:
            assert played.checked
            view = played.recorded.entry
            self.shown.append((view.logged.said.request.id, view.receipt, view.text))

    def round(self):
        pick, now = self.pick, self.count
        if pick.random() < 0.5:
            self.asleep[pick.choice(NAMES)] = now + pick.randint(100, 900)
        awake = [name for name in NAMES if self.asleep.get(name, 0) <= now]
        self.table.given("ask check party dex vs 12" if pick.random() < 0.4 else "check party dex vs 10")
        calls = [(number, NAMES[call.by - 1]) for number, call in open_calls(self.table.ledger)]
        for number, name in pick.sample(calls, len(calls)):
            if name in awake:
                self.play(name, f"answer {number}")
        for number, _ in open_calls(self.table.ledger):
            self.table.given(f"answer {number}")
        for name in pick.sample(awake, 6):
            self.play(name, pick.choice(OWN_LINES))
        self.table.given("heal party d4", "roll d20 --secret", "note The bell rings.", "undo")


@pytest.mark.slow
def test_a_class_of_thirty_loses_no_roll_and_accuses_nobody(table, monkeypatch):
    bits = random.Random(13)
    monkeypatch.setattr(secrets, "token_bytes", bits.randbytes)
    monkeypatch.setattr(Sharing, "sound", {})
    for step in ("read_record", "check_link"):
        monkeypatch.setattr(copy, step, cache(getattr(copy, step)))
    table.given("new --system d20", f"add {' '.join(NAMES)} dex=2 hp=30")
    with closing(Room()) as room, collector_paused():
        lesson = Lesson(table, room, monkeypatch)
        while lesson.count < ENTRIES:
            lesson.round()
        for phone in lesson.phones.values():
            phone.wire.meddle = None
            phone.seat.resend()
            phone.caught_up()
        table.given("end")
        lesson.phones[NAMES[0]].caught_up()

        assert len(lesson.mishaps) == 9, lesson.mishaps
        alarms = [alarm for run in lesson.runs for alarm in run.alarms]
        assert [alarm for alarm in alarms if not alarm.startswith("The GM answered your call")] == []
        assert [each for phone in lesson.phones.values() for each in phone.witness.unrecorded] == []
        ledger, log = table.ledger, table.when("log", "entries")
        recorded = [(entry.said.request.id, entry.number) for entry in ledger.entries if entry.said.request]
        places = dict(recorded)
        assert len(places) == len(recorded)
        assert len(lesson.shown) > 600
        for request, receipt, text in lesson.shown:
            assert (log[places[request] - 1]["receipt"], log[places[request] - 1]["text"]) == (receipt, text)
        assert {each["id"] for run in lesson.runs for each in run.wire.played} <= places.keys()
        receipts = [phone.watcher.copy.receipt for phone in lesson.phones.values()]
        report = rollbook.verify(lesson.phones[NAMES[0]].saved(), receipts=receipts)
        assert (report["ok"], report["dice"], report["entries"]) == (True, "ok", ledger.last)

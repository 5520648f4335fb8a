"""A player's seat, speaking straight to the application."""

import secrets

import pytest

from rollbook import Refusal
from rollbook.domain.log.entry import Request
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.present.json.entries import entry_fields


class Seat:
    def __init__(self, table, name=None):
        self.table, self.secret = table, secrets.token_hex(16)
        if name:
            self.take(name)

    @property
    def access(self):
        return Access(self.table.app.find(self.table.when("state", "session")), actor="players")

    def take(self, name, request_id=None):
        return self.table.app.take_seat(self.access, name, self.secret, request_id or secrets.token_hex(8))

    def tried(self, line):
        return self.table.app.try_line(self.access, self.secret, line)

    def request(self, line, bits=None):
        """What a phone sends once its line is known to be acceptable."""
        trial = self.tried(line)
        bits = (bits or secrets.token_hex(32)) if trial.plan else ""
        receipt = self.table.when("receipt", "receipt")
        return Request(secrets.token_hex(8), line, receipt, bits, trial.commitment, trial.plan)

    def send(self, request):
        return self.table.app.play_line(self.access, self.secret, request)

    def play(self, line, bits=None):
        return entry_fields(self.send(self.request(line, bits)).entry)

    def refused(self, sent, saying=""):
        """A line is refused both when it is tried and when it is sent untried. Gives the refusal."""
        before = self.table.run("receipt")
        attempts = [lambda: self.send(sent)]
        if isinstance(sent, str):
            attempts = [lambda: self.send(Request(secrets.token_hex(8), sent)), lambda: self.tried(sent)]
        for attempt in attempts:
            with pytest.raises(Refusal) as refusal:
                attempt()
            assert saying in str(refusal.value)
        assert self.table.run("receipt") == before
        return refusal.value

import sys
from pathlib import Path

import pytest

import rollbook

PROGRAM = [sys.executable, "-m", "rollbook"]
ROOT = Path(__file__).parents[2]


class Table(rollbook.Book):
    """A book with a way of speaking that suits tests: given these lines, when this one, then that."""

    def given(self, *lines):
        return [self.run(line) for line in lines][-1]

    def when(self, line, *fields):
        reply = self.run(line)
        picked = tuple(look_up(reply, field) for field in fields)
        return picked[0] if len(picked) == 1 else picked or reply

    def sheet(self, name, *fields):
        return self.when("state", *(f"characters.{name}.{field}" for field in fields))

    def refuses(self, line, saying=""):
        before = self.run("receipt")
        with pytest.raises(rollbook.Refusal) as refusal:
            self.run(line)
        assert saying in str(refusal.value)
        assert self.run("receipt") == before

    def text(self, line):
        from rollbook.cli.language import run_line

        return "\n".join(run_line(self._desk, line).text())

    def exported(self, *options):
        return self.run(" ".join(["export", *options]))["content"]

    @property
    def ledger(self):
        return self._desk.book.evening(self._desk.listing()).ledger


def look_up(value, path):
    for key in path.split("."):
        value = len(value) if key == "#" else value[int(key) if isinstance(value, list) else key]
    return value

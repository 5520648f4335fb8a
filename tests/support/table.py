import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import rollbook
from rollbook.domain.features import FEATURES
from rollbook.domain.games.files.usage import SYSTEMS, USAGES
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.value import replace
from rollbook.domain.registry import DeferredFiles, Registry
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.text.lines import as_lines
from rollbook.infrastructure.results import NeedsConfirmation

PROGRAM = [sys.executable, "-m", "rollbook"]
ROOT = Path(__file__).parents[2]


class Table(rollbook.Book):
    """A book with a way of speaking that suits tests: given these lines, when this one, then that."""

    def __init__(self, location, *, games=None, **options):
        super().__init__(location, **options)
        if games:
            self._workspace = Workspace(Options(str(location)), remember=False, games=games)

    def given(self, *lines):
        return [self.run(line) for line in lines][-1]

    def when(self, line, *fields):
        reply = self.run(line)
        picked = tuple(look_up(reply, field) for field in fields)
        return picked[0] if len(picked) == 1 else picked or reply

    def sheet(self, name, *fields):
        return self.when("state", *(f"characters.{name}.{field}" for field in fields))

    def refuses(self, line, saying):
        before = self.run("receipt")
        with pytest.raises(rollbook.Refusal) as refusal:
            self.run(line)
        assert saying and saying in str(refusal.value)
        assert self.run("receipt") == before

    def text(self, line):
        with self._workspace.speaking():
            return "\n".join(as_lines(run_line(self._workspace, line)))

    @property
    def app(self):
        return self._workspace.app

    def exported(self, *options):
        return self.run(" ".join(["export", *options]))["content"]

    @property
    def ledger(self):
        with self.app.sessions.reading(self._workspace.access("gm")) as session:
            return session.ledger


def under_rules_version(version, location):
    """A book whose new sessions start as those of an earlier release did."""

    def older(game):
        return replace(game, rules=replace(game.rules, version=version))

    def begun(*arguments):
        system, file, *rest = arguments
        if file and file.is_shipped:  # Its check had only dice and a target.
            file = file._replace(
                text=re.sub(r"(?ms)^(tens|opposed|untrained|\[check\.grades\]).*?(?=^\[(?!check)|\Z)", "", file.text)
            )
        game, rules = shipped.files.begun(system, file, *rest)
        return older(game), rules

    shipped = shipped_games()
    files = SimpleNamespace(GAME=shipped.files.GAME, recorded=shipped.files.recorded, begun=begun)
    return Table(location, games=Registry(map(older, shipped), DeferredFiles(SYSTEMS, USAGES, lambda: files), FEATURES))


def look_up(value, path):
    for key in path.split("."):
        value = len(value) if key == "#" else value[int(key) if isinstance(value, list) else key]
    return value


def question_before(table, line):
    """What a GM at a terminal is asked, who then says no."""
    with pytest.raises(NeedsConfirmation) as asked:
        run_line(table._workspace, line, confirm=lambda _: False)
    return asked.value

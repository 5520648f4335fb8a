"""`run_line`, as each front end calls it."""

from pathlib import Path

import pytest

from rollbook.domain.kernel.refusal import MissingFace, Refusal
from rollbook.domain.syntax.usage import OTHER_VERBS
from rollbook.infrastructure.commands.declared import DECLARED
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.parsing import handler_of
from rollbook.infrastructure.files.sources import Uploads
from rollbook.infrastructure.results import NeedsConfirmation


@pytest.fixture
def workspace(table):
    table.given("new night --system dice", "add Ana")
    return table._workspace


def test_every_command_that_the_domain_leaves_is_declared_with_its_handler():
    assert tuple(DECLARED) == OTHER_VERBS
    assert all(callable(handler_of(command)) for command in DECLARED.values() if command.handler)


def test_a_line_and_its_words_record_the_same(workspace):
    typed, given = (run_line(workspace, line) for line in ("roll Ana d6 = 4", ["roll", "Ana", "d6", "=", "4"]))
    assert typed.entry.logged.said == given.entry.logged.said


def test_a_missing_face_is_a_refusal_that_says_which(table, workspace):
    with pytest.raises(MissingFace) as missing:
        run_line(workspace, "roll Ana 2d6 = 4")
    assert (missing.value.wanted, table.when("state", "entry")) == ("Ana's d6", 2)


def test_an_end_waits_for_a_yes(table, workspace):
    with pytest.raises(NeedsConfirmation, match="Nothing was written"):
        run_line(workspace, "end", confirm=lambda question: False)
    assert run_line(workspace, "end", confirm=lambda question: question.reason == "end").number == 3


def test_a_line_with_uploads_reads_them_and_not_the_disk(table, workspace):
    Path("party.csv").write_text("name\nDisk\n", "utf-8")
    with pytest.raises(Refusal, match="opens no file by its name"):
        run_line(workspace, "add --file party.csv", Uploads())
    run_line(workspace, "add --file party.csv", Uploads({"party.csv": b"name\nSent\n"}))
    assert list(table.when("state", "characters")) == ["Ana", "Sent"]


@pytest.mark.parametrize("verb", ["play", "serve", "screen", "demo"])
def test_only_the_shell_takes_over_a_terminal(table, workspace, verb):
    table.refuses(verb, "is for the shell")

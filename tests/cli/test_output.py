"""What reaches a pipe or a console, on each system."""

import io
import json
import os
import subprocess
import sys

import pytest

from rollbook.cli import terminal
from support.systems import WINDOWS
from support.table import PROGRAM


def piped(*arguments, **environment):
    usual = {name: value for name, value in os.environ.items() if name not in ("PYTHONIOENCODING", "PYTHONUTF8")}
    return subprocess.run([*PROGRAM, *arguments], capture_output=True, env=usual | environment, timeout=60)


@pytest.fixture(autouse=True)
def cast(table):
    table.given("new --system dice", "add Łukasz Иван")


def test_a_pipe_gets_every_letter_in_utf8():
    assert "added Łukasz; added Иван" in piped("log").stdout.decode("utf-8")
    assert "Żaneta" in piped("damage", "Żaneta", "1").stderr.decode("utf-8")


def test_json_on_windows_reads_the_same_in_any_code_page():
    output = piped("--json", "state").stdout
    assert (list(json.loads(output)["characters"]), output.isascii()) == (["Łukasz", "Иван"], WINDOWS)


def test_an_encoding_that_was_asked_for_is_kept_with_the_nearest_letters():
    assert b"added Lukasz" in piped("log", PYTHONIOENCODING="cp1252").stdout


def test_a_script_stops_before_the_first_roll_that_nobody_would_see(table):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "--json", "play"], **pipes) as play:
        play.stdin.write(b"roll d6\n")
        play.stdin.flush()
        assert json.loads(play.stdout.readline())["entry"] == 3
        play.stdout.close()
        play.stdin.write(b"roll d6\n")
        play.stdin.close()
        assert b"The output was closed" in play.stderr.read()
    assert (play.returncode, table.state()["entry"]) == (1, 3)


def test_colour_codes_go_only_to_a_terminal_that_obeys_them(monkeypatch):
    """Windows takes NUL for a terminal, and refuses it colour as an old console does."""
    with open(os.devnull, "w", encoding="utf-8") as nowhere:  # noqa: PTH123
        screen = io.StringIO()
        screen.isatty, screen.fileno = lambda: True, nowhere.fileno
        monkeypatch.setattr(sys, "stdout", screen)
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.delenv("NO_COLOR", raising=False)
        terminal.say(["success"])
    assert screen.getvalue() == ("success\n" if WINDOWS else "\x1b[32msuccess\x1b[0m\n")

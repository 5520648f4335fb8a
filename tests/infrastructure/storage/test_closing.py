"""The one file is the whole book at every pause, and after every end but a kill."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support.table import PROGRAM, Table

posix = pytest.mark.skipif(os.name != "posix", reason="signals and pseudo-terminals need POSIX")


def entries_in_the_one_file():
    shutil.copyfile("book.db", "copy.db")
    with Table("copy.db") as copy:
        return copy.state()["entry"]


def test_the_wal_is_checkpointed_at_a_pause(table, monkeypatch):
    monkeypatch.setattr("rollbook.infrastructure.storage.checkpoints.PAUSE", 0.05)
    table.given("new night --system dice", "roll d6")
    deadline = time.monotonic() + 20
    while b"d6" not in Path("book.db").read_bytes() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert entries_in_the_one_file() == 2


def test_the_wal_is_checkpointed_at_the_end_and_not_at_each_entry(table, monkeypatch):
    monkeypatch.setattr("rollbook.infrastructure.storage.checkpoints.PAUSE", 600)
    table.given("new night --system dice", "roll d6")
    assert Path("book.db-wal").stat().st_size > 0
    table.given("end")
    assert entries_in_the_one_file() == 3


def test_a_shell_command_checkpoints_its_entry_while_a_console_is_open(table, shell):
    shell("new", "night", "--system", "dice")
    table.given("state")
    shell("roll", "d6")
    assert entries_in_the_one_file() == 2


@posix
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_closes_the_book(name):
    with subprocess.Popen([*PROGRAM, "--json", "play"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as script:
        script.stdin.write(b"new night --system dice\n")
        script.stdin.flush()
        script.stdout.readline()
        script.send_signal(getattr(signal, name))
        assert script.wait(30) == 128 + getattr(signal, name)
    assert ([path.name for path in Path().glob("book.db*")], entries_in_the_one_file()) == (["book.db"], 1)


@posix
@pytest.mark.parametrize("stop", [lambda child: child.ptyproc.fileobj.close(), lambda child: child.kill(15)])
def test_closing_the_consoles_terminal_closes_the_book(shell, stop):
    import pexpect

    shell("new", "night", "--system", "dice")
    console = pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], "play"], env=os.environ | {"TERM": "xterm"})
    console.expect("> ?")
    console.send("roll d6 = 4\r")
    console.expect("d6: 4")
    console.expect(">")
    stop(console)
    deadline = time.monotonic() + 20
    while console.isalive() and time.monotonic() < deadline:
        time.sleep(0.02)
    console.close(force=True)
    assert ([path.name for path in Path().glob("book.db*")], entries_in_the_one_file()) == (["book.db"], 2)

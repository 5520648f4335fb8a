"""Kills a running script at 200 points, checking the book after each. It forks, so that a start costs little."""

import gc
import io
import json
import os
import random
import signal
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import rollbook
from rollbook.cli import main

LINES = ["add Ana Bo agility=1", *["attack Ana vs Bo", "heal Bo 9", "roll d6 --secret", "note x", "undo"] * 200]


def play_until_killed(book, lines_to_wait_for, delay):
    """The replies that were printed."""
    read, write = os.pipe()
    if (child := os.fork()) == 0:
        os.dup2(write, 1)
        os._exit(main.run(["--db", book, "--json", "play", "script.txt"]))
    os.close(write)
    with os.fdopen(read, "rb") as output:
        printed = [output.readline() for _ in range(lines_to_wait_for)]
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        printed += output.readlines()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return [json.loads(line) for line in printed if line.endswith(b"\n")]


def check(book, replies):
    """The book opens and passes its audit, with every entry that was printed and at most one more."""
    with rollbook.open_book(book) as opened:
        if not replies and not opened.run("sessions")["sessions"]:
            return 0
        report = opened.verify(receipts=[reply["receipt"] for reply in replies])
        assert report["ok"], report
        assert report["entries"] - len(replies) in (0, 1)
        opened.run("note and play goes on")
        return report["entries"]


def run():
    Path("script.txt").write_text("\n".join(["new --system zuria", *LINES]))
    with rollbook.open_book("warm.db") as warm:  # Have everything imported before the first fork.
        [warm.run(line) for line in ("new --system zuria", *LINES[:6], "verify")]
    with redirect_stdout(io.StringIO()):
        Path("warm.txt").write_text("\n".join(["new --system zuria", *LINES[:6]]))
        assert main.run(["--db", "warmer.db", "--json", "play", "warm.txt"]) == 0
    gc.freeze()  # Or each child's collector would copy every page.
    pick, lengths = random.Random(1), []
    for point in range(200):
        book = f"{point}.db"
        wait = 0 if point % 5 == 0 else pick.randint(1, 8)
        lengths.append(check(book, play_until_killed(book, wait, pick.uniform(0, 0.003 if wait else 0.04))))
    json.dump(lengths, sys.stdout)


if __name__ == "__main__":
    run()

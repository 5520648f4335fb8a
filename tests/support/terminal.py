"""The program in a pseudo-terminal of 80 columns, and what its screen shows."""

import multiprocessing
import os
import sys
import termios
import time
from contextlib import suppress
from functools import partial

import pexpect
import pyte
from pexpect.fdpexpect import fdspawn

from rollbook.cli.main import main
from support.table import PROGRAM

ROWS, COLUMNS = 70, 80

# Importing takes longer than most tests, so each program is forked from a process that has only done that.
_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(
    ["rollbook.cli.main", "rollbook.cli.console.console", "sqlalchemy.dialects.sqlite", "pytest", "pyte"]
)


def _run(device, arguments, environment, afresh):
    os.login_tty(os.open(device, os.O_RDWR))
    if afresh:
        os.execve(PROGRAM[0], [*PROGRAM, *arguments], environment)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    opened = partial(open, encoding="utf-8", closefd=False)
    sys.stdin, sys.stdout, sys.stderr = opened(0), opened(1, "w"), opened(2, "w")
    main()


class Terminal:
    def __init__(self, *arguments, **environment):
        """With variables of its own, the program gets a new interpreter, which reads them as it starts."""
        self.screen, self.raw = pyte.Screen(COLUMNS, ROWS), b""
        self.stream = pyte.ByteStream(self.screen)
        ours, self._theirs = os.openpty()
        termios.tcsetwinsize(ours, (ROWS, COLUMNS))
        self.keyboard = fdspawn(ours)
        started = os.ttyname(self._theirs), arguments, os.environ | {"TERM": "xterm"} | environment, bool(environment)
        self.program = _FORKING.Process(target=_run, args=started)
        self.program.start()

    def row(self, number):
        cells = self.screen.buffer[number]
        return "".join([cells[at].data for at in range(max(cells, default=-1) + 1)]).rstrip()

    @property
    def text(self):
        return "\n".join(map(self.row, range(ROWS))).strip()

    @property
    def last_line(self):
        return self.row(self.screen.cursor.y)

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, self.text
            with suppress(pexpect.TIMEOUT):
                self.raw += (data := self.keyboard.read_nonblocking(65536, 0.05))
                self.stream.feed(data)

    def type(self, keys, shows="", prompt=">"):
        """Type, then wait for these words on the screen and for this on the cursor's line."""
        self.keyboard.send(keys)
        self.until(lambda: self.last_line == prompt and shows in self.text)

    def wait_for_single_keys(self):
        self.until(lambda: not termios.tcgetattr(self._theirs)[3] & termios.ECHO)

    def leave(self, keys="\x04"):
        """Gives its exit status."""
        self.keyboard.send(keys)
        self.until(lambda: not self.program.is_alive())
        return self.program.exitcode

    def close(self):
        self.program.kill()
        self.program.join()
        self.keyboard.close()
        os.close(self._theirs)

"""`join` at a real prompt, through a pseudo-terminal."""

import os
import time
from contextlib import closing, suppress

import pytest

if os.name != "posix":
    pytest.skip("needs POSIX: a pseudo-terminal", allow_module_level=True)

import pexpect
import pyte

from support.serving import hosting
from support.table import PROGRAM


def test_an_evening_at_the_prompt(table):
    table.given("new crypt --system d20", "add Ana Bo stealth=2 hp=9")
    screen = pyte.Screen(80, 60)
    stream = pyte.ByteStream(screen)

    def shows(words, prompt="Ana>"):
        deadline = time.monotonic() + 30
        while not (words in (text := "\n".join(screen.display)) and screen.display[screen.cursor.y].rstrip() == prompt):
            assert time.monotonic() < deadline, text
            with suppress(pexpect.TIMEOUT):
                stream.feed(child.read_nonblocking(65536, 0.1))

    with hosting() as url:
        arguments, environment = [*PROGRAM[1:], "join", url, "--as", "Ana"], os.environ | {"TERM": "xterm"}
        with closing(pexpect.spawn(PROGRAM[0], arguments, env=environment, dimensions=(60, 80))) as child:
            shows("You play Ana.")
            child.send("check ste\t")
            shows("", "Ana> check stealth")
            table.given("ask check Ana stealth vs 14")
            shows("Waiting for you: Ana stealth vs 14", "Ana> check stealth")
            child.send("vs 3\r")
            shows("the key and the faces are ok")
            table.given("rule faces=entered")
            child.send("answer\r")
            shows("", "Ana's d20?")
            child.send("17\r")
            shows("real dice, typed by Ana")
            table.given("undo 5 --rejudge")
            shows("warning: Your entry 5 was undone at entry 8.")
            child.send("help\r")
            shows("To leave")
            child.sendeof()
            child.expect(pexpect.EOF)
            assert child.wait() == 1

"""`join` at a real prompt, through a pseudo-terminal."""

import os
from contextlib import closing

import pytest

if os.name != "posix":
    pytest.skip("needs POSIX: a pseudo-terminal", allow_module_level=True)


from support.serving import hosting
from support.terminal import Terminal


def test_an_evening_at_the_prompt(table):
    table.given("new crypt --system d20", "add Ana Bo stealth=2 hp=9")
    with hosting() as url, closing(Terminal("join", url, "--as", "Ana")) as ana:
        ana.type("", "You play Ana.", "Ana>")
        ana.type("check ste\t", "", "Ana> check stealth")
        table.given("ask check Ana stealth vs 14")
        ana.type("", "Waiting for you: Ana stealth vs 14", "Ana> check stealth")
        ana.type("vs 3\r", "the key and the faces are ok", "Ana>")
        table.given("rule faces=entered")
        ana.type("answer\r", "", "Ana's d20?")
        ana.type("17\r", "real dice, typed by Ana", "Ana>")
        table.given("undo 5 --rejudge")
        ana.type("", "warning: Your entry 5 was undone at entry 8.", "Ana>")
        ana.type("help\r", "To leave", "Ana>")
        assert ana.leave() == 1

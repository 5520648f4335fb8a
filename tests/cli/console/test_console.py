"""The real console, through a pseudo-terminal of 80 columns."""

import os
from pathlib import Path

import pytest

if os.name != "posix":
    pytest.skip("needs POSIX: a pseudo-terminal", allow_module_level=True)

from support.terminal import Terminal

UP, LEFT, RIGHT, CTRL_C = "\x1b[A", "\x1b[D", "\x1b[C", "\x03"


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **environment):
        opened.append(Terminal(*(arguments or ["play"]), **environment))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def athkri(table, terminal):
    table.given("new night --system athkri", "add Ana Iñaki luck=2 stealth=7")
    console = terminal()
    console.type("", "night: Athkri")
    return console


def test_with_no_session_it_asks_for_the_game_and_the_names(terminal, table):
    console = terminal()
    console.type("", prompt="ees, challenge, duality, sixes)?")
    console.type("zur\r", prompt="Names?")
    console.type("Malen agility=1, Andoni\r", "Andoni 1 help")
    assert (console.leave(), table.sheet("Malen", "stats.agility")) == (0, 1)


def test_the_command_typed_among_the_first_names_is_not_a_character(terminal, table):
    console = terminal()
    console.type("", prompt="ees, challenge, duality, sixes)?")
    console.type("d20\r", prompt="Names?")
    console.type("add Ana Bo hp=9\r", "Bo 9/9")
    assert (console.leave(), list(table.state()["characters"])) == (0, ["Ana", "Bo"])


def test_the_bar_shows_what_gets_argued_over(athkri, table):
    athkri.type("check Ana = joker 2 3\r", "Ana 2 chips Joker")
    athkri.type("joker Ana face\r", "faces J")
    assert table.when("receipt", "receipt") in athkri.text


def test_it_asks_for_a_missing_face_by_name(athkri):
    athkri.type("check Ana = 10 10 2 # leap\r", prompt="Ana's extra card for the critical?")
    athkri.type("77\r", "77 is not a card", prompt="Ana's extra card for the critical?")
    athkri.type("7\r", "= 17, critical  # leap")


def test_bare_dice_for_the_party_ask_for_each_face_by_name(terminal, table):
    table.given("new --system dice --rule faces=entered", "add Ana Bo")
    console = terminal()
    console.type("")
    console.type("r party d20\r", prompt="Ana's d20?")
    console.type("7\r", prompt="Bo's d20?")
    console.type("9\r", "4  Bo")
    console.type("d6+1 = 3\r", "5  d6+1")
    assert "elsewhere" not in console.text


def test_it_asks_for_initiative_name_by_name(terminal, table):
    table.given("new --system zuria --rule faces=entered", "add Malen Andoni")
    console = terminal()
    console.type("")
    console.type("initiative\r", prompt="Malen's four Fate dice?")
    console.type("0000\r", prompt="Andoni's four Fate dice?")
    console.type("3344\r", prompt="Malen's re-roll for the tie?")
    console.type("+000\r", prompt="Andoni's re-roll for the tie?")
    console.type("++00\r", "Andoni's turn, round 1")


def test_tab_completes_commands_names_and_stats(athkri):
    for keys, line in (("che\t", "> check"), ("in\t", "> check Iñaki"), ("st\t", "> check Iñaki stealth")):
        athkri.type(keys, prompt=line)


def test_a_refusal_leaves_the_line_to_fix_and_ctrl_c_drops_it(athkri):
    athkri.type("check Ana stelth\r", "Did you mean stealth?", prompt="> check Ana stelth")
    athkri.type(CTRL_C)
    athkri.type("note still here\r", "3  note: still here")


def test_a_new_line_typed_onto_an_unseen_refusal_is_offered_alone(athkri, table):
    athkri.type("check Ana stelth\r", prompt="> check Ana stelth")
    athkri.type("damage Ana 2\r", "nothing was run", prompt="> damage Ana 2")
    assert table.when("state", "entry") == 2
    athkri.type("\r", "3  Ana takes 2")


@pytest.mark.parametrize(
    ("refused", "left", "added", "shows"),
    [
        ("od\t", "> odds", "roll Ana d20", "The roller's total"),
        ("whatif 3 ", "> whatif 3", "damage Ana 9", "damage 1 -> 9"),
        ("re", "> re", "play", "Replayed entries"),
    ],
)
def test_what_is_on_the_screen_is_what_runs(athkri, table, refused, left, added, shows):
    athkri.type("damage Ana 1\r", "3  Ana takes 1")
    athkri.type(refused, prompt=left)
    athkri.type("\r", "Mend this line", prompt=left)
    athkri.type(f"{added}\r", shows)
    assert table.when("state", "entry") == 3


def test_a_correction_that_changes_later_results_is_confirmed_with_enter(athkri):
    athkri.type("check Ana stealth = 2 4 9\r", "= 11")
    athkri.type("amend 2 add Ana stealth=1\r", "total 11 -> 5", prompt="> amend 2 add Ana stealth=1 --rejudge")
    athkri.type("\r", "entry 2 is amended")


def test_amend_alone_offers_the_old_line(athkri):
    athkri.type("check Ana vs 5 = 2 4 9\r", "failure")
    athkri.type("amend #3\r", prompt="> amend 3 check Ana vs 5 = 2 4 9")
    athkri.type(f"{LEFT * 13} +1\r", "+1 = 5 vs 5, success")


def test_the_end_asks_first(athkri, table):
    athkri.type("end\r", "cannot be undone", prompt="End it? [y/N]")
    athkri.type("n\r", "Nothing was written", prompt="> end")
    athkri.type("\r", prompt="End it? [y/N]")
    athkri.type("y\r", "(ended)")


def test_entries_from_another_terminal_appear(athkri, table):
    table.given("note from the shell")
    athkri.type("", "3  note: from the shell  (from elsewhere)")


def test_history_lasts_and_holds_no_secret(athkri, terminal):
    athkri.type("note in the open\r", "3  note")
    athkri.type("note hush --secret\r", "4  note")
    athkri.type("dispute 4 --why hush\r", "To close the dispute")
    athkri.leave()
    assert "hush" not in "".join(path.read_text() for path in Path("home").rglob("history"))
    again = terminal()
    again.type("")
    again.type(UP, prompt="> note in the open")


def test_a_killed_terminal_loses_nothing_that_was_shown(athkri, table):
    athkri.type("damage Ana 3\r", "Ana takes 3")
    athkri.program.kill()
    assert table.sheet("Ana", "damage") == 3


def test_it_reads_with_no_colour_and_no_utf_8(terminal, table):
    table.given("new --system zuria", "add Iñaki Wolf")
    console = terminal(NO_COLOR="1", PYTHONIOENCODING="ascii", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    console.type("")
    console.type("attack inaki weapon=3 vs Wolf = ++++ / 0000\r", "Inaki attack")
    console.type("help\r", "initiative")
    assert console.raw.isascii() and b"\x1b[32m" not in console.raw
    assert "chip" not in console.text


def test_replay_steps_forward_and_back(terminal, table):
    table.given("new --system dice", "add Ana", "damage Ana 3")
    walk = terminal("replay", "--step")
    for keys, entry in (("", 1), (RIGHT, 2), ("n", 3), (LEFT, 2)):
        walk.wait_for_single_keys()
        walk.type(keys, f"Entry {entry} of 3", prompt="")
        assert ("Ana 3 damage" in walk.text) == (entry == 3)
    walk.wait_for_single_keys()
    assert walk.leave("q") == 0

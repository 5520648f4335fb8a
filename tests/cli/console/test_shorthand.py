"""What the console takes for a roll, and what it offers for several."""

import pytest

from rollbook.infrastructure.commands.completion import complete
from rollbook.infrastructure.commands.shorthand import spelt_out


@pytest.mark.parametrize("dice", ["d20+5", "2d6 vs 7 # why", "4dF", "D%", "5 + d20", "max(d8,d6)", "(@n)d6", "2w6"])
def test_dice_alone_are_a_roll(dice):
    assert spelt_out(dice) == f"roll {dice}"


@pytest.mark.parametrize("verb", ["r", "/r", "R", "/roll"])
def test_r_is_roll(verb):
    assert spelt_out(f"{verb} Ana d20") == "roll Ana d20"


@pytest.mark.parametrize("line", ["rol d20", "d", "dmg Ana d6", "dfeal 2", "12", "3 # d6", "Ana d20", "redo", "rr d6"])
def test_nothing_else_becomes_a_roll(line):
    assert spelt_out(line) == line


def test_tab_offers_party_where_several_names_fit(table):
    table.given("new --system athkri", "add Ana")
    offered = {verb: complete(table._workspace, f"{verb} pa")[1] for verb in ("check", "damage", "chip")}
    assert offered == {"check": ["party"], "damage": ["party"], "chip": []}

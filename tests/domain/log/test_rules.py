"""Cuts and the end: given entries, when a typed statement, then exactly these facts."""

from rollbook.domain.log.commands import Cut, End
from rollbook.domain.log.events import CutMade, SeedRevealed
from rollbook.domain.table.commands import Add, Newcomer, Note, Roll
from rollbook.domain.table.events import NoteTaken, SessionEnded
from support.log import SEEDS, Log, said

ANA = 1
ADD_ANA = Add((Newcomer(ANA, "Ana"),))
ROLL = said(Roll(ANA, "1d6", 4), "3")


def given(*entries):
    """Ana is added at entry 2, so these begin at 3."""
    return Log("dice", ADD_ANA, *entries)


def test_a_cut_is_folded_and_comes_from_a_player():
    assert given().when(Cut(ANA, "WALRUS")) == [CutMade(ANA, "walrus")]
    given().refuses(Cut(0, "walrus"), saying="must come from a player")


def test_the_end_gives_the_table_seed_and_stops_play():
    log = given()
    assert log.when(End()) == [SessionEnded(), SeedRevealed("table", SEEDS.table.hex())]
    log.refuses(ROLL, saying="has ended")
    assert log.when(Note("a good night")) == [NoteTaken("a good night")]

import pytest

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.rolls import read_roll
from rollbook.domain.resolution.writing_out import written_out
from rollbook.domain.syntax.line import split
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.decide import decide
from rollbook.domain.table.state import Character, SavedRoll, Stat, Table

GAME = shipped_games()["dice"]

SAVED = {"sword": "d20+@str", "dagger": "d4+1", "long-bow": "@sword+@dagger", "ping": "@pong", "pong": "1+@ping"}
ANA = Character(1, "Ana", False, {"str": Stat("str", 3)}, rolls={k: SavedRoll(k, v) for k, v in SAVED.items()})
TABLE = Table(None, {}, {1: ANA}, rules_version=2)


def rolled(line):
    reader = Reader(split(line), GAME.usage("roll"), GAME.rules, TABLE, {}, None, pytest.fail, {})
    command = read_roll(reader)
    reader.finish()
    return decide(GAME.rules, TABLE, command, Chance(OnRecord(()), reader.typed))[-1]


@pytest.mark.parametrize(
    ("typed", "faces", "stood_for", "total"),
    [
        ("sword", "8", "d20+@str", 11),
        ("swo + dagger", "8 2", "d20+@str + d4+1", 14),
        ("2*@dagger", "2", "2*(d4+1)", 6),
        ("@dagger*2", "2", "(d4+1)*2", 6),
        ("d6-@dagger", "6 2", "d6-(d4+1)", 3),
        ("long-bow-1", "8 2", "d20+@str+d4+1-1", 13),
        ("d6[@sword]+@str", "2", "", 5),
    ],
)
def test_the_entry_keeps_what_was_typed_and_what_it_stood_for(typed, faces, stood_for, total):
    result = rolled(f"roll Ana {typed} = {faces}")
    assert (result.label, result.stood_for, result.side.total) == (typed, stood_for, total)


def test_advantage_reaches_into_a_saved_roll():
    assert rolled("roll Ana sword+2 adv = 4 9").side.total == 14


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("ping", "ping -> pong -> ping"),
        ("swrod", "Did you mean sword"),
        ("@s", "str or sword"),
        ("d6 vs @sword", "no dice"),
    ],
)
def test_a_saved_roll_that_cannot_be_used_is_refused(typed, saying):
    with pytest.raises(Refusal, match=saying):
        rolled(f"roll Ana {typed}")


def test_rolls_that_double_at_each_step_are_cut_short():
    rolls = {f"a{n}": SavedRoll(f"a{n}", f"@a{n + 1}+@a{n + 1}") for n in range(18)}
    with pytest.raises(Refusal, match="Written out"):
        written_out("@a0", replace(ANA, rolls=rolls), {})


def test_plain_dice_read_no_sheet():
    assert written_out("d20+1", None, {}) == "d20+1"

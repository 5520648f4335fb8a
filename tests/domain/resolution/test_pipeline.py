"""What holds for an attempt in every game."""

from fractions import Fraction

import pytest

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.chance.tally import Term
from rollbook.domain.games.athkri.rules import checks as athkri
from rollbook.domain.games.files.rules import checks as files
from rollbook.domain.games.simbran.rules import manoeuvres as simbran
from rollbook.domain.games.zuria.rules import rolls as zuria
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.rolls import roll_odds
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.resolution.rolls import attempt_roll
from rollbook.domain.table.results import last_result
from rollbook.domain.table.state import THE_GM
from support.table import Table

BLESSING = Term("modifier", 2, "blessed")
ATTEMPTS = {
    "dice": lambda game, table, command: attempt_roll(game.rules, table, command),
    "d20": lambda game, table, command: files.attempt_check(game.definition[0].game, table, command),
    "athkri": lambda game, table, command: athkri.attempt_check(table, command),
    "zuria": lambda game, table, command: zuria.attempt_check(table, command),
    "simbran": lambda game, table, command: simbran.attempt_check(table, command),
}


@pytest.fixture
def attempt_of(tmp_path):
    def attempt(system, line):
        with Table(tmp_path / "book.db") as table:
            table.given(f"new one --system {system} --seed x", "add Ana skill=1")
            before = table.ledger.table
            table.given(line)
            return ATTEMPTS[system](table.ledger.game, before, table.ledger.entries[-1].said.command)

    return attempt


def result_of(attempt, faces):
    return last_result(resolve(attempt, Chance(OnRecord(()), (tuple(faces.split()),))))


@pytest.mark.parametrize(
    ("system", "line", "faces", "total"),
    [
        ("dice", "roll Ana d20+@skill vs 12", "9", 10),
        ("d20", "check Ana skill vs 12", "9", 10),
        ("athkri", "check Ana skill vs 8", "3 5 9", 6),
        ("zuria", "check Ana skill vs 4", "++-0", 2),
        ("simbran", "check Ana skill vs 53", "50", 51),
    ],
)
def test_a_term_from_outside_the_game_is_in_the_working_and_decides_the_roll(attempt_of, system, line, faces, total):
    attempt = attempt_of(system, line)
    plain = result_of(attempt, faces)
    blessed = result_of(replace(attempt, side=attempt.side.plus(BLESSING)), faces)
    assert (plain.side.total, plain.outcome) == (total, "failure")
    assert (blessed.side.total, blessed.outcome) == (total + 2, "success")
    assert blessed.side.terms == (*plain.side.terms, BLESSING)


@pytest.mark.parametrize(
    ("system", "line", "faces", "total"),
    [("dice", "roll Ana d20", "4 15", 15), ("d20", "check Ana skill", "4 15", 16), ("athkri", "check Ana", "3 5 9", 9)],
)
def test_advantage_from_outside_the_game_is_taken_the_games_way(attempt_of, system, line, faces, total):
    attempt = attempt_of(system, line)
    assert result_of(replace(attempt, side=attempt.side.with_edge("adv")), faces).side.total == total


def test_the_odds_of_dice_count_what_came_from_outside(attempt_of):
    attempt = attempt_of("dice", "roll Ana d20 vs 13")
    helped = replace(attempt, side=attempt.side.plus(BLESSING).with_edge("adv"))
    assert roll_odds(helped, lambda: None).success == Fraction(3, 4)


def test_advantage_and_disadvantage_cancel_and_do_not_stack():
    side = ReadySide(THE_GM).with_edge("adv")
    assert (side.with_edge("adv").edge, side.with_edge("dis").edge) == ("adv", "")

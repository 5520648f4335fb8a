"""The vectors in the manual, as Rollbook gives them and as the verifier does."""

import re

from rollbook.domain.chance.joint import Joint, key_in_series
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.seats.joint import plan_of, rehearse
from rollbook.domain.log.seats.keys import series
from rollbook.domain.table.commands import Add, Newcomer, Roll
from rollbook.domain.table.state import THE_GM
from rollbook.infrastructure.application.seats import holder_of
from support import verifier
from support.log import Log
from support.table import ROOT

SEED, BITS, SALT = bytes(range(32)), bytes(range(32, 64)), "00112233445566778899aabbccddeeff"
PAGE = (ROOT / "docs" / "format-seats.md").read_text("utf-8").partition("## Test vectors")[2]
HOLDER, KEY, COMMITMENT, NEXT_KEY, NEXT_COMMITMENT, NUMBER, FACES, PLANNED, PLAN = re.findall(
    r"`([^`]+)` \|$", PAGE, re.MULTILINE
)


def test_rollbook_gives_the_vectors():
    assert holder_of(SALT) == HOLDER
    assert [key_in_series(SEED, SALT, 1, place).hex() for place in (0, 1)] == [KEY, NEXT_KEY]
    assert series(SEED, 1, SALT, private=True).commitment == COMMITMENT
    joint = Joint(bytes.fromhex(KEY), BITS)
    assert " ".join(str(joint.draw(side, THE_GM).die(100)) for side in range(6)) == FACES
    roll = Statement(Roll(1, "d20"))
    ledger = Log("dice", Add((Newcomer(1, "Ana"),))).ledger
    assert plan_of(ledger, roll, rehearse(ledger, roll).facts, None) == PLAN


def test_the_vectors_follow_from_the_manual():
    keys = [verifier.key_at(SEED, SALT, 1, place) for place in (0, 1)]
    assert [key.hex() for key in keys] == [KEY, NEXT_KEY]
    assert list(map(verifier.commitment, [SALT.encode(), *keys])) == [HOLDER, COMMITMENT, NEXT_COMMITMENT]
    assert next(verifier.stream_of(keys[0], BITS)) == int(NUMBER, 16)
    stream = verifier.stream_of(keys[0], BITS)
    assert " ".join(str(verifier.pick(stream, range(1, 101))) for _ in range(6)) == FACES
    assert verifier.digest("rollbook plan", PLANNED).hex() == PLAN

"""What docs/format.md says is enough to check an export with none of Rollbook's code."""

import pytest

from support import verifier
from support.forging import event, parsed, relink, saved


@pytest.fixture
def lines(table):
    table.given("new one --system simbran --seed x", "add Ana climb=30", "add Orc --npc --open", "roll Ana 3d20")
    table.given(
        "amend 4 roll Ana 1d20", "amend 2 add Ana climb=30 --npc --open --rejudge", "roll Ana d20", "undo 6 --rejudge"
    )
    table.given("amend 3 add Orc --rejudge", "roll Orc d20", "roll Ana d20", "check Ana climb hidden=-5 vs 50")
    table.given("roll d20 --secret", "roll d20 --secret", "reveal 12", "reveal 14", "end")
    return parsed(table.exported())


def test_lanes_hidden_rolls_gaps_and_partial_restatements_all_check(lines):
    addresses = [event(lines, entry, "dice.rolled")["address"] for entry in (4, 7, 10, 11)]
    assert [(each["lane"], each["counter"]) for each in addresses] == [(1, 0), (0, 0), (2, 0), (1, 1)]
    assert verifier.verify(saved(lines)) == 6 + len(event(lines, 12, "dice.rolled")["faces"])


@pytest.mark.parametrize(
    ("entry", "name", "change", "problem"),
    [
        (10, "dice.rolled", {"address": {"seed": "table", "lane": 3, "counter": 0}}, "wrong lane"),
        (5, "dice.rolled", {"faces": [21]}, "never drawn"),
        (15, "seal.opened", {"salt": "0" * 32}, "fits no seal"),
        (13, "entry.opened", {"said": {"command": {"do": "secret"}, "secret": True}}, "skipped or reused"),
    ],
)
def test_a_forgery_is_found(lines, entry, name, change, problem):
    event(lines, entry, name).update(change)
    with pytest.raises(SystemExit, match=problem):
        verifier.verify(saved(relink(lines)))


def test_an_evening_must_link_to_the_end_of_the_one_before(table, lines):
    table.given("note later", "new two --after one")
    both = parsed(table.exported("--campaign"))
    assert verifier.verify(saved(both)) > 0
    event(both, len(both), "carried-over")["parent"].update(entry=18, link=both[17]["link"])
    with pytest.raises(SystemExit, match="wrong parent link"):
        verifier.verify(saved(both[:-1] + relink(both[-1:])))

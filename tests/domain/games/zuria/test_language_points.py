"""Waiting language modifiers, and the traits behind help and hindrance."""

import pytest

from support.table import under_rules_version

CAST = ("new --system zuria", "add Malen traits=Stubborn,maths", "add Wolf --npc")


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("initiative Malen Wolf = 0000 / +000", "total"),
        ("attack Wolf vs Malen = -000 / 0000", "against.total"),
        ("check Wolf vs Malen = -000 / 0000", "against.total"),
    ],
)
def test_language_waits_through_a_defence_or_initiative_but_did_not_in_version_1(table, tmp_path, line, field):
    table.given(*CAST, "language Malen 4/5")
    assert table.when(line, field) == 0
    assert table.when("attack Malen vs Wolf = 0000 / ++++", "total") == 3
    assert table.sheet("Malen", "language") == 0
    with under_rules_version(1, tmp_path / "old.db") as old:
        old.given(*CAST, "language Malen 4/5")
        assert old.when(line, field) == 3


@pytest.mark.parametrize(
    ("lots", "on_the_roll", "total", "in_version_1"),
    [(["0/5", "0/5"], "", -5, -10), (["5/5"], "language=4/5", 5, 8), (["5/5", "5/5"], "language=0/5", 5, 5)],
)
def test_language_moves_a_roll_by_five_at_most(table, tmp_path, lots, on_the_roll, total, in_version_1):
    lines = [*CAST, *(f"language Malen {lot}" for lot in lots), f"check Malen {on_the_roll} = 0000"]
    assert table.given(*lines)["total"] == total
    assert table.when("verify", "ok")
    with under_rules_version(1, tmp_path / "old.db") as old:
        assert old.given(*lines)["total"] == in_version_1


@pytest.mark.parametrize(
    "line", ["check Malen help=3:{}", "attack Wolf vs Malen hinder=1:{}", "initiative Malen help=2:{}"]
)
def test_a_trait_that_is_not_on_the_sheet_warns(table, line):
    table.given(*CAST, "grant Malen 1")
    assert table.when(line.format("stubborn"), "warnings") == []
    table.given("undo")
    assert table.when(line.format("flying"), "warnings") == ["flying is not among Malen's traits. It stands."]

"""Help fits a small terminal, and leaves no command out."""

import pytest


@pytest.mark.parametrize("system", ["dice", "athkri", "zuria", "simbran"])
def test_help_and_each_group_fit_80_by_24(table, system):
    table.given(f"new --system {system}")
    reply = table.run("help")
    assert sorted(verb for verbs in reply["groups"].values() for verb in verbs) == sorted(reply["commands"])
    assert not reply["groups"].keys() & reply["commands"].keys()
    for topic in ("", *reply["groups"]):
        lines = table.text(f"help {topic}").splitlines()
        assert len(lines) <= 22
        assert max(map(len, lines)) < 80

"""The worked tables in tests/cases, each run as a script."""

import json

import pytest

from support.cases import cases, script

READS = {"state", "log", "explain", "history", "replay", "whatif", "verify", "odds", "stats", "receipt", "use"}


@pytest.mark.parametrize("case", list(cases()), ids=str)
def test_case(case, shell):
    _, output, _ = shell("--json", "play", "--keep-going", script(step.line for step in case.steps))
    last = 0
    for step, reply in zip(case.steps, map(json.loads, output.splitlines()), strict=True):
        assert ("error" in reply) == step.refused, (step.line, reply)
        assert [want for want in step.wants if not want.is_met_by(reply)] == [], (step.line, reply)
        if not step.refused and step.line.split()[0] not in READS:
            last = 1 if step.line.startswith("new") else last + len(reply.get("each", [reply]))
            assert reply["entry"] == last
    assert shell.json("verify")["ok"]


def test_every_expected_refusal_names_what_it_must_say():
    refusals = [(str(case), step) for case in cases() for step in case.steps if step.refused]
    assert [(name, step.line) for name, step in refusals if all(want.path != "error" for want in step.wants)] == []

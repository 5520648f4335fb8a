"""The worked tables in tests/cases, each run as a script.

A case starts with `## its name`. An indented `->` line gives fields of the reply to the line above, or `refused`.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest

from support.table import ROOT, look_up

READS = {"state", "log", "explain", "history", "replay", "whatif", "verify", "odds", "stats", "receipt", "use"}


def cases():
    for path in sorted((ROOT / "tests" / "cases").glob("*.txt")):
        for block in re.split("^## ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            name, *lines = block.splitlines()
            steps = []
            for line in filter(None, map(str.strip, lines)):
                if line.startswith("->"):
                    steps[-1][1] += line[2:]
                else:
                    steps.append([line, ""])
            yield pytest.param(steps, id=f"{path.stem}: {name}")


@pytest.mark.parametrize("steps", list(cases()))
def test_case(steps, shell):
    Path("case.txt").write_text("".join(f"{line}\n" for line, _ in steps), "utf-8")
    _, output, _ = shell("--json", "play", "--keep-going", "case.txt")
    last = 0
    for (line, expected), reply in zip(steps, map(json.loads, output.splitlines()), strict=True):
        assert ("error" in reply) == (expected.strip() == "refused"), (line, reply)
        for path, text in re.findall(r'([^\s=]+)=("[^"]*"|\[[^\]]*\]|\S+)', expected):
            value = text
            with suppress(ValueError):
                value = json.loads(text)
            assert json.dumps(look_up(reply, path)) == json.dumps(value), (line, path)
        if "error" not in reply and line.split()[0] not in READS:
            last = 1 if line.startswith("new") else last + 1
            assert reply["entry"] == last
    assert shell.json("verify")["ok"]

"""All that Rollbook prints for a few of the cases, as text or as JSON, kept in tests/pinned.

After a change that is meant to show, rewrite the files and read their diff: python tests/support/pinned.py
"""

import json
import os
import re
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from rollbook.cli import main
from support.cases import cases, script
from support.table import ROOT

PINNED = ROOT / "tests" / "pinned"
FORMS = {"txt": (), "jsonl": ("--json",)}
TRANSCRIPTS = [("calls", "txt"), ("calls", "jsonl"), ("dice", "txt")]
_CLOSING = ("explain 3", "state", "verify")
_VARYING = re.compile(
    r"(-[0-9A-Z]{4}){4}|\b[0-9a-f]{64}\b|\b[0-9a-f]{32}\b"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9:]{8}(( UTC)?[+-][0-9:]{5})?)?"
)


def _seeded(line):
    return line.replace("new ", "new --seed pinned ", 1) if re.match("new (?!.*--seed)", line) else line


def _printed(case, form):
    lines = [*(_seeded(step.line) for step in case.steps), *_CLOSING]
    output = StringIO()
    with tempfile.TemporaryDirectory() as folder, chdir(folder), redirect_stdout(output), redirect_stderr(output):
        main.run(["--db", "pinned.db", *FORMS[form], "play", "--keep-going", script(lines)])
    title = json.dumps({"case": case.name}) if form == "jsonl" else f"## {case.name}"
    return f"{title}\n{_VARYING.sub('*', output.getvalue())}"


def printed(file, form):
    """Receipts, hashes and times, which differ from run to run, are a `*`."""
    return "".join(_printed(case, form) for case in cases() if case.file == file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:
        for file, form in TRANSCRIPTS:
            (PINNED / f"{file}.{form}").write_text(printed(file, form), "utf-8", newline="\n")

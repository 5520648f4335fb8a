"""Runs the transcripts in the manual, and generates its command reference.

In a `console` block, `$ ` starts a shell command and `> ` a console line. A page's blocks share one book.
To write the present output into the pages: python tests/support/manual.py
"""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from rollbook.cli import scripts
from rollbook.domain.games.shipped import SHIPPED_USAGES
from rollbook.infrastructure.commands.group import Commands
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
SHOWN_FOLDER = "/home/gm/.local/share/rollbook"
_VARYING = re.compile(r"(-[0-9A-Z]{4}){4}|[0-9a-f]{64}|[0-9-]{10}[ T][0-9:]{8}|(?<=The book: ).*")


def needs_posix_shell(page):
    """Whether a transcript does more in the shell than run Rollbook and redirect it, which cmd.exe does too."""
    lines = [line for block in BLOCK.findall(page) for line in block.splitlines() if line.startswith("$ ")]
    return not all(re.fullmatch(r"\$ rollbook [^'|;&$#*]*", line) for line in lines)


def _output(line):
    if line.startswith("$"):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        command = line[2:].replace("rollbook", f'"{sys.executable}" -m rollbook', 1) if os.name == "nt" else line[2:]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.run(command, shell=True, env=os.environ | {"PATH": path}, **streams).stdout
    with closing(Workspace(Options())) as workspace, redirect_stdout(output := StringIO()), redirect_stderr(output):
        scripts.run_script(workspace, [line[2:]], keep_going=False)
    return output.getvalue().replace("Line 1: ", "")


def played(page):
    """The page, with each command followed by what it now prints."""

    def play(block):
        return "".join(f"{line}\n{_output(line)}" for line in block[0].splitlines() if line[:2] in ("$ ", "> "))

    return BLOCK.sub(play, page)


def steady(text):
    """Less the receipts, hashes and times, which differ from run to run."""
    return _VARYING.sub("*", text)


def reference():
    commands = Commands(SHIPPED_USAGES)
    verbs = commands.list_commands(commands.root())
    parts = ["# Command reference\n\nGenerated from `--help`. [The command language](language.md) explains the words."]
    parts.append(f"```text\n{commands.help_text()}\n```")
    parts += [f"## {verb}\n\n```text\n{commands.help_text(verb)}\n```" for verb in verbs]
    return "\n\n".join(parts) + "\n"


def update():
    os.environ["COLUMNS"] = "80"
    (ROOT / "docs" / "reference.md").write_text(reference(), "utf-8")
    for path in PAGES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ.update(ROLLBOOK_DB=f"{folder}/book.db", XDG_STATE_HOME=folder)
            old = path.read_text("utf-8")
            if steady(new := played(old)) != steady(old):
                path.write_text(new.replace(folder, SHOWN_FOLDER), "utf-8")


if __name__ == "__main__":
    update()

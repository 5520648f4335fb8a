"""Runs the transcripts in the manual, and generates its command reference.

In a `console` block, `$ ` starts a shell command and `> ` a console line. A page's blocks share one book.
The receipt and hash under an entry are left out, and a line of `...` cuts a command's output short there.
To write the present output into the pages: python tests/support/manual.py [PAGE...]
"""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import click

from rollbook.cli import scripts
from rollbook.domain.games.shipped import SHIPPED_USAGES
from rollbook.infrastructure.commands.group import Commands
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.topics import grouped
from rollbook.infrastructure.commands.workspace import Workspace

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
SHOWN_FOLDER = "/home/gm/.local/share/rollbook"
_STEP = re.compile(r"^([$>] .*)\n((?:(?![$>] ).*\n)*)", re.MULTILINE)
_PROOF = re.compile(r"^ +(receipt \S+, for the players to keep|hash [0-9a-f]{64})\n", re.MULTILINE)
_VARYING = re.compile(r"(-[0-9A-Z]{4}){4}|[0-9-]{10}[ T][0-9:]{8}|(?<=The book: ).*")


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


def _played_step(step):
    line, shown = step[1], step[2].splitlines()
    printed = _PROOF.sub("", _output(line)).splitlines()
    if shown[-1:] == ["..."] and len(printed) >= len(shown):
        printed = [*printed[: len(shown) - 1], "..."]
    return "\n".join([line, *printed, ""])


def played(page):
    """The page, with each command followed by what it now prints."""
    return BLOCK.sub(lambda block: _STEP.sub(_played_step, block[0]), page)


def steady(text):
    """Less the receipts, times and folders, which differ from run to run."""
    return _VARYING.sub("*", text)


def _option(option):
    value = "|".join(getattr(option.type, "choices", ())) or option.metavar or option.type.name.upper()
    return "|".join(option.opts) + ("" if option.is_flag else f" {value}")


def _forms(command, context):
    """A line for each way to type the command, with the games that type it so."""
    if not hasattr(command, "forms"):
        words = [
            f"[{_option(param)}]" if isinstance(param, click.Option) else param.make_metavar(context)
            for param in command.params
        ]
        return [f"- `{' '.join([command.name, *words])}` {command.help}"]
    return [f"- `{form.shape}` {f'In {game}: ' if game else ''}{form.does}" for game, form in command.forms.items()]


def reference():
    commands = Commands(SHIPPED_USAGES)
    root = commands.root()
    options = [param for param in commands.params if param.name != "help"]
    parts = [
        "# Command reference",
        "Generated from `--help`. For more on a command, with an example, type `rollbook COMMAND --help`.",
        "## Options for any command",
        "\n".join(f"- `{_option(option)}` {option.help}" for option in options),
        "Lines of play also take [`--why TEXT`](console.md#how-to-write-a-line), "
        "and [`--after N` and `--rejudge`](disputes.md#corrections).",
    ]
    for group, verbs in grouped(commands.list_commands(root), SHIPPED_USAGES[""]).items():
        lines = [line for verb in verbs for line in _forms(commands.find(verb), root)]
        parts += [f"## {group.capitalize()}", "\n".join(lines)]
    return "\n\n".join(parts) + "\n"


def update(paths):
    (ROOT / "docs" / "reference.md").write_text(reference(), "utf-8")
    for path in paths:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ.update(ROLLBOOK_DB=f"{folder}/book.db", XDG_STATE_HOME=folder)
            old = path.read_text("utf-8")
            if steady(new := played(old)) != steady(old):
                path.write_text(new.replace(folder, SHOWN_FOLDER), "utf-8")


if __name__ == "__main__":
    update([Path(name).resolve() for name in sys.argv[1:]] or PAGES)

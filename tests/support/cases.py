"""Reads the worked tables in tests/cases.

A case starts with `## its name` and holds console lines. An indented `->` line says what the JSON reply to the line
above must hold; a line without one must only not be refused.

    -> total=12 order=["Malen","Andoni"]     JSON values, or bare words
    -> warnings.#=1 changes.0.entry=4        a list's length; an item of it
    -> text~Joker *!~butler                  a field holds this text; the whole reply does not
    -> refused error~"holds no Joker"        a refusal that says this, and uses no entry number
"""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from support.table import ROOT, look_up

CASES = ROOT / "tests" / "cases"
_WANT = re.compile(r'([^\s=~!]+)(=|~|!~)("[^"]*"|\[[^\]]*\]|\S+)')


class Want(NamedTuple):
    path: str
    sign: str
    value: object

    def is_met_by(self, reply):
        found = json.dumps(reply if self.path == "*" else look_up(reply, self.path), ensure_ascii=False)
        if self.sign == "=":
            return found == json.dumps(self.value, ensure_ascii=False)
        return (str(self.value).casefold() in found.casefold()) == (self.sign == "~")


class Step(NamedTuple):
    line: str
    refused: bool = False
    wants: tuple[Want, ...] = ()


class Case(NamedTuple):
    file: str
    name: str
    steps: list[Step]

    def __str__(self):
        return f"{self.file}: {self.name}"


def _literal(text):
    with suppress(ValueError):
        return json.loads(text)
    return text


def _expecting(step, text):
    wants = text.removeprefix("refused")
    assert not _WANT.sub("", wants).strip(), f"cannot read: {text}"
    more = tuple(Want(path, sign, _literal(value)) for path, sign, value in _WANT.findall(wants))
    return Step(step.line, step.refused or wants != text, step.wants + more)


def cases():
    for path in sorted(CASES.glob("*.txt")):
        for block in re.split("^## ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            name, *lines = block.splitlines()
            steps = []
            for line in filter(None, map(str.strip, lines)):
                if line.startswith("->"):
                    steps[-1] = _expecting(steps[-1], line[2:].strip())
                elif not line.startswith("#"):
                    steps.append(Step(line))
            yield Case(path.stem, name, steps)


def script(lines):
    """Puts these lines, and the files that cases load, in the current folder. Gives the script's name."""
    if (CASES / "files").exists():
        shutil.copytree(CASES / "files", "files", dirs_exist_ok=True)
    Path("case.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return "case.txt"

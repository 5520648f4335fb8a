"""Finding every message in the Python sources and the templates."""

import ast
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from babel.messages.catalog import Catalog
from jinja2 import Environment, nodes

from rollbook.domain.kernel.value import Value

_LAYERS = ("cli", "domain", "infrastructure")
_LITERALS = {"tr": 1, "translatable": 1, "trn": 2, "meaning": 2}
"""How many literals each function that marks a message starts with."""
_COMMENT = re.compile(r"\s*(?:#|\{#-?) *Translators: *(.*?)(?: *-?#\})?\s*")


class Marked(Value):
    function: str
    literals: tuple[str, ...]
    line: int


def template() -> Catalog:
    """A comment that starts with `Translators:`, on the line above a message, goes with it."""
    found = Catalog()
    for name, path in _sources():
        text = path.read_text("utf-8")
        lines = ["", "", *text.split("\n")]
        for marked in sorted(_in_python(text) if path.suffix == ".py" else _in_template(text), key=lambda m: m.line):
            first, *others = marked.literals
            comment = _COMMENT.fullmatch(lines[marked.line])
            if first != "en":
                found.add(
                    others[0] if marked.function == "meaning" else marked.literals if others else first,
                    context=first if marked.function == "meaning" else None,
                    locations=[(name, 0)],
                    auto_comments=[comment[1]] if comment else [],
                )
    return found


def _sources() -> Iterator[tuple[str, Path]]:
    for layer in _LAYERS:
        folder = Path(str(files(f"rollbook.{layer}")))
        paths = [*folder.rglob("*.py"), *folder.rglob("*.html")]
        yield from sorted((f"{layer}/{path.relative_to(folder).as_posix()}", path) for path in paths)


def _in_python(text: str) -> Iterator[Marked]:
    """Babel's own reader misses a message inside an f-string before Python 3.12."""
    for call in ast.walk(ast.parse(text)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            values = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            yield from _marked(call.func.id, values, call.lineno)


def _in_template(text: str) -> Iterator[Marked]:
    for call in Environment().parse(text).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            values = [each.value if isinstance(each, nodes.Const) else None for each in call.args]
            yield from _marked(call.node.name, values, call.lineno)


def _marked(function: str, values: Sequence[object], line: int) -> Iterator[Marked]:
    wanted = _LITERALS.get(function, 0)
    literals = tuple(value for value in values[:wanted] if isinstance(value, str))
    if wanted and len(literals) == wanted:
        yield Marked(function, literals, line)

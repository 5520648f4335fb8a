"""A page's style and script, made ready to go inline, so that the page loads nothing from anywhere."""

import base64
import hashlib
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from markupsafe import Markup

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_TYPES = re.compile(r"^ */\*\*.*?\*/\n", re.MULTILINE | re.DOTALL)


@cache
def inlined(module: str, *own_styles: str) -> Mapping[str, str]:
    """The style, script and policy of the page whose main module this is."""
    style = _style(own_styles)
    script = Markup("\n".join(['"use strict";', "const modules = {};", *_with_imports(module, {}).values()]))
    return {"style": style, "script": script, "policy": _policy(style, script)}


@cache
def without_script(*own_styles: str) -> Mapping[str, str]:
    """The style and policy of a page in which nothing runs."""
    style = _style(own_styles)
    policy = (
        f"default-src 'none'; style-src 'sha256-{_digest(style)}'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": style, "policy": policy}


def _style(own_styles: tuple[str, ...]) -> Markup:
    return Markup("\n".join(map(_static, ("page.css", *own_styles))))


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text("utf-8")


def _with_imports(module: str, done: dict[str, str]) -> dict[str, str]:
    """Each module in a scope of its own, after those that it imports. Imports and exports must be named ones."""
    text = _TYPES.sub("", _static(f"{module}.js"))
    for _, imported in _IMPORT.findall(text):
        if imported not in done:
            _with_imports(imported, done)
    exports = ", ".join(name for _, name in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', text))
    done[module] = f'modules["{module}"] = (() => {{\n{body}return {{ {exports} }};\n}})();'
    return done


def _policy(style: str, script: str) -> str:
    """A content security policy that lets these two run, and nothing else."""
    return (
        f"default-src 'none'; style-src 'sha256-{_digest(style)}'; script-src 'sha256-{_digest(script)}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )

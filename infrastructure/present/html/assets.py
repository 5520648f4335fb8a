"""A page's style and script, made ready to go inline, so that the page loads nothing from anywhere."""

import base64
import hashlib
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from markupsafe import Markup

_SHARED = Path(__file__).parent
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_TYPES = re.compile(r"^ */\*\*.*?\*/\n", re.MULTILINE | re.DOTALL)


@cache
def inlined(module: str, *own_styles: str, site: Path = _SHARED) -> Mapping[str, str]:
    """The style, script and policy of the page whose main module this is, from the `static` folder of its site."""
    style = _style(site, own_styles)
    modules = _with_imports((site / "static" / f"{module}.js").resolve(), {})
    script = Markup("\n".join(['"use strict";', "const modules = {};", *modules.values()]))
    return {"style": style, "script": script, "policy": _policy(style, script)}


@cache
def without_script(*own_styles: str) -> Mapping[str, str]:
    """The style and policy of a page in which nothing runs."""
    style = _style(_SHARED, own_styles)
    policy = (
        f"default-src 'none'; style-src 'sha256-{_digest(style)}'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": style, "policy": policy}


def _style(site: Path, own_styles: tuple[str, ...]) -> Markup:
    paths = [_SHARED / "static" / "page.css", *(site / "static" / name for name in own_styles)]
    return Markup("\n".join(path.read_text("utf-8") for path in paths))


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _with_imports(module: Path, done: dict[Path, str]) -> dict[Path, str]:
    """Each module in a scope of its own, after those that it imports. Imports and exports must be named ones."""

    def bound(found: re.Match[str]) -> str:
        imported = (module.parent / found[2]).resolve()
        if imported not in done:
            _with_imports(imported, done)
        return f"const {found[1]} = {_scope(imported)};"

    text = _TYPES.sub("", module.read_text("utf-8"))
    exports = ", ".join(name for _, name in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(bound, text))
    done[module] = f"{_scope(module)} = (() => {{\n{body}return {{ {exports} }};\n}})();"
    return done


def _scope(module: Path) -> str:
    return f'modules["{module.parents[1].name}/{module.stem}"]'


def _policy(style: str, script: str) -> str:
    """A content security policy that lets these two run, and nothing else."""
    return (
        f"default-src 'none'; style-src 'sha256-{_digest(style)}'; script-src 'sha256-{_digest(script)}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )

"""A story names the command that made it, which is the same in every language. That is how one is known again."""

import re
from pathlib import Path
from typing import Literal

from rollbook.infrastructure.files.reading import encoding_of

_OPENING = 200_000
_MARK = re.compile(r'(?:(?<!\\)`|<meta name="generator" content=")rollbook export --story( --gm)?[`"]')


def story_command(for_gm: bool) -> str:
    return "rollbook export --story --gm" if for_gm else "rollbook export --story"


def whose_story(path: Path) -> Literal["gm", "players"] | None:
    """None for any other file. In a full history the users' text is escaped, and so cannot pass for the mark."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        opening = file.read(_OPENING)
    text = opening.decode(encoding_of(opening[:200]) or "utf-8", "replace").lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        text = text.partition("<title>")[0]
    elif not text.startswith("# "):
        return None
    found = _MARK.search(text)
    return None if found is None else "gm" if found[1] else "players"

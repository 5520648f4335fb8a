"""A TOML file's keys and values, with each mistake named by its key."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import suggestion
from rollbook.domain.syntax.line import plain_signs
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.validity import check_numbers

MOST_KEYS = 200
Section = Mapping[str, Any]

_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}"""
"""tomllib's time and memory grow with the square of a dotted key's length."""


class Mistake(Refusal):
    """One that already names its key."""


def parsed(file: str, text: str) -> Section:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ") + "\n"
    text = re.sub(r"(?m)^```(?:toml)?$", "", text)  # As it is copied from a page.
    too_much = tr("{file} nests too deep, or holds a number too long, to be a game. Make it plainer.", file=file)
    if re.search(_DEEP_KEY, text):
        raise Refusal(too_much)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(file, text, str(error)) from None
    except (RecursionError, ValueError):
        raise Refusal(too_much) from None


def _not_toml(file: str, text: str, error: str) -> Refusal:
    problem, _, place = error.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[0]), len(lines)) if (found := re.search("[0-9]+", place)) else len(lines)
    line = lines[number - 1].strip()
    if problem.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        advice = tr("Give each key and each [section] once.")
    elif "\\" in line:
        advice = tr("Write / in place of a backslash.")
    elif not line.partition("=")[0].isascii() and "=" in line:
        advice = tr('Put a key with accents in straight quotes, as in "daño" = 2.')
    else:
        advice = tr('Write key = value, with any text in straight quotes, as in roll = "2d6".')
    return Refusal(
        tr(
            "{file}, line {number}: {line} is not TOML ({problem}). {advice}",
            file=file,
            number=number,
            line=shown(line),
            problem=problem[:80],
            advice=advice,
        )
    )


def shown(text: str) -> str:
    return short("".join(letter if letter.isprintable() else "?" for letter in text[:50])) or '""'


@contextmanager
def at(*path: str) -> Iterator[None]:
    try:
        check_printable(*path)
        yield
    except Mistake:
        raise
    except Refusal as refusal:
        raise Mistake(tr("{key}: {problem}", key=".".join(map(shown, path)), problem=refusal)) from None


def section(data: Section, name: str, within: Sequence[str] = ()) -> Section:
    found, most = data.get(name, {}), MOST_KEYS
    with at(*within, name):
        if not isinstance(found, dict):
            raise Refusal(
                tr(
                    "It must be a section. Write [{name}] on a line, with its keys below.",
                    name=".".join([*within, name]),
                )
            )
        if len(found) > most:
            raise Refusal(tr("It holds at most {most} keys.", most=most))
    return found


def text_of(value: object, example: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Refusal(tr("It must be some text in quotes, as in {example}.", example=example))
    text = tidy_name(value)
    check_printable(text)
    return text


def number_or_text(value: object, example: str) -> str:
    """As it would be typed on a line."""
    if isinstance(value, int) and not isinstance(value, bool):
        check_numbers(value)
        return str(value)
    if not isinstance(value, str) or not value.strip():
        raise Refusal(tr("It must be a whole number, or some text in quotes, as in {example}.", example=example))
    return plain_signs(text_of(value, example))


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal(tr("It must be true or false, without quotes."))
    return value


def list_of(value: object) -> list[object]:
    """One thing needs no brackets."""
    if isinstance(value, list) and len(value) > MOST_KEYS:
        raise Refusal(tr("It holds at most {most} keys.", most=MOST_KEYS))
    return value if isinstance(value, list) else [value]


def check_known(keys: Iterable[str], known: Sequence[str], within: Sequence[str]) -> None:
    for key in keys:
        with at(*within, key):
            if key not in known:
                raise Refusal(tr("There is no such key. {hint}", hint=suggestion(key, known)))

"""The languages that Rollbook speaks. Each but English has a gettext catalogue here, which is read when first used."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from rollbook.domain.kernel.messages import ENGLISH, Catalogue, alternatives, short, speaking, tr
from rollbook.domain.kernel.refusal import Misuse

LANGUAGES = {"en": "English", "eu": "Euskara", "es": "Español", "it": "Italiano"}
"""Each language's name for itself, by its code."""


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Messages made inside are in this language, or in English if it is unknown. A new thread must enter it anew."""
    with speaking(catalogue_of(code)):
        yield


def catalogue_of(code: str | None) -> Catalogue:
    return _read(code) if code in LANGUAGES and code != "en" else ENGLISH


def language_code(typed: str, given_as: str) -> str:
    """A code, a locale such as `eu_ES.UTF-8`, or the language's own name. `given_as` is the option or variable."""
    word = typed.strip().casefold()
    for code, name in LANGUAGES.items():
        if word in (code, name.casefold()) or word.startswith((f"{code}_", f"{code}-", f"{code}.")):
            return code
    choices = alternatives(f"{code} ({name})" for code, name in LANGUAGES.items())
    raise Misuse(tr("{option} takes {choices}, not {typed}.", option=given_as, choices=choices, typed=short(typed)))


@cache
def catalogue_bytes(code: str) -> bytes:
    """Empty for English, and for a catalogue that cannot be read."""
    from pathlib import Path

    try:
        return Path(__file__).with_name(f"{code}.po").read_bytes() if code in LANGUAGES else b""
    except OSError:
        return b""


@cache
def _read(code: str) -> Catalogue:
    from rollbook.infrastructure.locales.translations import Translations

    return Translations(code, catalogue_bytes(code))

"""The mark that says which Rollbook made a page."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from rollbook.domain.kernel.messages import language_now
from rollbook.infrastructure.locales import catalogue_bytes

_SOURCES = (
    "rollbook.domain",
    "rollbook.infrastructure.present.html",
    "rollbook.infrastructure.locales",
)


def edition() -> str:
    """Two Rollbooks with the same edition give the same page for the same record."""
    language = language_now()
    return f"Rollbook {_fingerprint(language)} {language}"


@cache
def _fingerprint(language: str) -> str:
    """A hash of all that words a page, since that can change while the version's number stays."""
    found = sha256(catalogue_bytes(language).replace(b"\r\n", b"\n"))
    for package in _SOURCES:
        for source in _sources(files(package)):
            found.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:16]


def _sources(folder: Traversable) -> Iterator[Traversable]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from _sources(each)
        elif each.name.endswith((".py", ".html", ".css", ".js")) and not each.name.startswith("."):
            yield each

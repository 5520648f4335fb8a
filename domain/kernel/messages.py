"""Text for people. Every sentence passes through `tr` or `trn`, so a gettext catalogue can reword it.

A message is a whole sentence or phrase with named arguments. Its words never decide anything and are never stored.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from rollbook.domain.kernel.text import as_text, filled, joined


class Catalogue(Protocol):
    """What `gettext.GNUTranslations` offers."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...


class _English:
    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return one if count == 1 else many


ENGLISH: Catalogue = _English()
CONTEXT_END = "\x04"
"""What gettext puts between a message's context and the message."""

_catalogue: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def is_speaking() -> bool:
    """Whether a catalogue has been chosen, be it the English one."""
    return _catalogue.get() is not None


def tr(message: str, /, **arguments: object) -> str:
    catalogue = _catalogue.get()
    text = catalogue.gettext(message) if catalogue else message
    if CONTEXT_END in text:
        text = text.partition(CONTEXT_END)[2]
    return filled(text, arguments) if "{" in text or "}" in text else text


def trn(one: str, many: str, count: int, /, **arguments: object) -> str:
    """The form of a message that suits `count`, which it may name as `{count}`."""
    return filled((_catalogue.get() or ENGLISH).ngettext(one, many, count), {"count": count, **arguments})


def language_now() -> str:
    """The code of the language being spoken. Every catalogue gives its own for the message `en`."""
    return tr("en")


def translatable(message: str) -> str:
    """Marks a message in a table of them, for `tr` to translate when it is looked up."""
    return message


def meaning(context: str, message: str) -> str:
    """Marks an English word that has several senses, for `tr` to translate in this one."""
    return f"{context}{CONTEXT_END}{message}"


def short(text: str) -> str:
    """A typed word, cut to fit in a one-line message."""
    return text if len(text) <= 40 else f"{text[:37]}..."


_AND_BEFORE_I = meaning("when the last word begins with the sound i", "{most} and {last}")
_OR_BEFORE_O = meaning("when the last word begins with the sound o", "{most} or {last}")


def listed(words: Iterable[object]) -> str:
    *most, last = [as_text(word) for word in words] or [""]
    message = _AND_BEFORE_I if _begins(last, "i") else translatable("{most} and {last}")
    return tr(message, most=joined(", ", most), last=last) if most else last


def alternatives(words: Iterable[object]) -> str:
    *most, last = [as_text(word) for word in words] or [""]
    message = _OR_BEFORE_O if _begins(last, "o") else translatable("{most} or {last}")
    return tr(message, most=joined(", ", most), last=last) if most else last


def _begins(word: str, vowel: str) -> bool:
    """Spanish changes its conjunction before the same sound: Ana e Iker, siete u ocho."""
    sound = word[:3].lower().replace("í", "i").replace("ó", "o").removeprefix("h")
    return sound.startswith(vowel) and not (vowel == "i" and sound[1:2] in ("a", "e", "o"))

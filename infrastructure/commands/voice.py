"""The language that one user is answered in, which can change from line to line."""

import os

from rollbook.domain.kernel.messages import ENGLISH, Catalogue
from rollbook.infrastructure.locales import catalogue_of, language_code

VARIABLE = "ROLLBOOK_LANG"


class Voice:
    """A catalogue that stands for whichever is due, so that a reply is shown in the language it was made in."""

    def __init__(self) -> None:
        self.code = "en"
        self._catalogue: Catalogue = ENGLISH

    def turn_to(self, code: str | None) -> None:
        self.code, self._catalogue = code or "en", catalogue_of(code)

    def gettext(self, message: str, /) -> str:
        return self._catalogue.gettext(message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._catalogue.ngettext(one, many, count)


def language_of_environment() -> str | None:
    typed = os.environ.get(VARIABLE, "").strip()
    return language_code(typed, VARIABLE) if typed else None

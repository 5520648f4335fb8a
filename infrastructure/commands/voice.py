"""The language that one user is answered in, which can change from line to line."""

import os

from rollbook.infrastructure.locales import catalogue_of, language_code

VARIABLE = "ROLLBOOK_LANG"


class Voice:
    """A catalogue that stands for whichever is due, so that a reply is shown in the language it was made in."""

    def __init__(self) -> None:
        self.turn_to(None)

    def turn_to(self, code: str | None) -> None:
        catalogue = catalogue_of(code)
        self.code, self.gettext, self.ngettext = code or "en", catalogue.gettext, catalogue.ngettext


def language_of_environment() -> str | None:
    typed = os.environ.get(VARIABLE, "").strip()
    return language_code(typed, VARIABLE) if typed else None

"""Reading `show`."""

from typing import Any

from rollbook.domain.features.hidden_sheets.rules import Show
from rollbook.domain.protocol.game import Language
from rollbook.domain.table.state import AnyTable


def _after_word(table: AnyTable, verb: str, word: str) -> list[str] | None:
    return [each.name for each in table.known if each.unseen] if verb == "show" else None


LANGUAGE: Language[Any] = Language(verbs={"show": lambda reader: Show(reader.several())}, after_word=_after_word)

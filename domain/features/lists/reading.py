"""Reading `resist=fire,cold` and `gear+=rope`."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.lists.rules import LISTED, LISTS, list_setting
from rollbook.domain.protocol.game import Language
from rollbook.domain.table.state import AnyTable


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    if verb == "unset":
        return [name for each in table.cast.values() for name in LISTED.of(each)]
    return [f"{name}=" for name in LISTS] if verb in ("add", "set") else ()


LANGUAGE: Language[Any] = Language(read_entry=list_setting, completions=_completions)

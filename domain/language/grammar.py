"""How a mechanism's lines are read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.kernel.value import Value
from rollbook.domain.language.reader import Reader
from rollbook.domain.table.commands import Command
from rollbook.domain.table.state import AnyTable


class Grammar(Value):
    verbs: Mapping[str, Callable[[Reader[Any], AnyGame], Command]] = {}
    completions: Callable[[AnyTable, str], Iterable[str]] = lambda table, verb: ()
    """Its words that could follow a verb, its own or another."""

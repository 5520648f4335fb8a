"""All that chance knows of whoever rolls."""

from typing import Protocol


class Roller(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...

    @property
    def is_player(self) -> bool: ...

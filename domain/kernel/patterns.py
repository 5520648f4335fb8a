"""Regular expressions that are compiled when first used. A shell command imports a hundred, and uses a few."""

import re
from typing import AnyStr, cast


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile` for a constant. Use its own methods: the functions of `re` do not take it."""
    return cast(re.Pattern[AnyStr], _Waiting(source, flags))


class _Waiting:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        """Each attribute is kept, so only its first use comes here."""
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found

"""The console's history, which lasts between evenings and holds no secret."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.history import FileHistory

from rollbook.infrastructure.files.writing import PRIVATE, make_private

_TELLING = re.compile(r"[-–—]secret|hidden\s*=|[-–—]seed|/webhooks/", re.IGNORECASE)


class DiscreetHistory(FileHistory):
    """A line is kept only once it has run, since only then is it known to be no secret."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(PRIVATE)
            make_private(path)

    def append_string(self, string: str) -> None:
        pass

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def keep(self, line: str) -> None:
        if not _TELLING.search(line) and self.get_strings()[-1:] != [line]:
            with suppress(OSError):
                super().append_string(line)

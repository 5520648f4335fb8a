"""The options that work before or after any command."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.infrastructure.locales import language_code

_FLAGS = {"--json": "json", "--players": "players"}
_VALUES = {"--db": "db", "--session": "session", "--from": "export", "--lang": "lang"}
_OPAQUE = ("--why", "--seed")


class Options(NamedTuple):
    db: str | None = None
    session: str | None = None
    export: str | None = None
    json: bool = False
    players: bool = False
    lang: str | None = None

    def over(self, usual: "Options") -> "Options":
        return Options._make(own or other for own, other in zip(self, usual, strict=True))

    def taking(self, words: Sequence[str]) -> tuple["Options", list[int]]:
        """These options with any among `words` laid over them, and the places of the other words."""
        found: dict[str, Any] = {}
        others: list[int] = []
        places = iter(range(len(words)))
        for at in places:
            name, joined, value = words[at].partition("=")
            if words[at].lower() in _FLAGS:
                found[_FLAGS[words[at].lower()]] = True
            elif name.lower() in _VALUES:
                if not joined and at + 1 < len(words):
                    value = words[next(places)]
                if not value:
                    raise Misuse(tr("{option} needs a value. See: rollbook --help", option=name))
                found[_VALUES[name.lower()]] = language_code(value, "--lang") if name.lower() == "--lang" else value
            else:
                others += [at, next(places)] if words[at] in _OPAQUE and at + 1 < len(words) else [at]
        return self._replace(**found), others

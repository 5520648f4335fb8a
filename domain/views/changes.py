"""What a correction changed, or would change, in words."""

from collections.abc import Iterator

from rollbook.domain.event import Whom
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.log.consequence import Consequence
from rollbook.domain.log.rejudge import ChangedResult
from rollbook.domain.table.results import Names

Part = int | str | bool | tuple[int, ...] | None


def parts(result: Consequence) -> Iterator[tuple[str, Part]]:
    """Each part that a result has, under its code."""
    yield from (("total", result.total), ("outcome", result.outcome), ("damage", result.damage))
    if result.damages:
        yield "damages", result.damages
    if result.marks:
        yield from (("critical", result.marks.critical), ("fumble", result.marks.fumble))
    if result.against is not None:
        yield "against", result.against
    yield from ((detail.name, detail.value) for detail in result.own)


def change_text(game: AnyGame, change: ChangedResult, names: Names) -> str:
    if change.now is None:
        return f"entry {change.entry} becomes impossible. {change.refusal}"
    was, now = dict(parts(change.was)), dict(parts(change.now))
    moved = [key for key in was | now if was.get(key) != now.get(key)]
    words = [f"{key} {_shown(was.get(key), names)} -> {_shown(now.get(key), names)}" for key in moved]
    return f"entry {change.entry}: {', '.join(words)}"


def _shown(value: Part, names: Names) -> str:
    if isinstance(value, Whom):
        return " ".join(names.get(who, "someone new") for who in value)
    return value_text(list(value) if isinstance(value, tuple) else value)


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = [f"{key} {each}" for key, each in value.items() if not isinstance(each, list)] or list(value)
    if isinstance(value, list):
        return ("/" if all(isinstance(each, int) for each in value) else ", ").join(map(str, value)) or "none"
    return "none" if value is None else str(value)

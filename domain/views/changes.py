"""What a correction changed, or would change, in words."""

from collections.abc import Callable, Iterator
from functools import partial

from rollbook.domain.kernel.event import Whom
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.text import worded
from rollbook.domain.log.corrections.consequence import Consequence
from rollbook.domain.log.corrections.rejudge import ChangedResult
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.results import Names
from rollbook.domain.views.grades import grade_word
from rollbook.domain.views.phrases import game_word

Part = int | str | bool | tuple[int, ...] | None
_PARTS = {
    "total": translatable("total"),
    "outcome": translatable("outcome"),
    "grade": translatable("grade"),
    "damage": translatable("damage"),
    "damages": translatable("damages"),
    "critical": translatable("critical"),
    "fumble": translatable("fumble"),
    "against": translatable("against"),
}
_FLAGS = ("critical", "fumble")


def parts(result: Consequence) -> Iterator[tuple[str, Part]]:
    """Each part that a result has, under its code."""
    yield from (("total", result.total), ("outcome", result.outcome), ("damage", result.damage))
    if result.damages:
        yield "damages", result.damages
    if result.marks:
        yield from (("critical", result.marks.critical), ("fumble", result.marks.fumble))
    if result.against is not None:
        yield "against", result.against
    own: dict[str, Part] = {}
    for detail in result.own:
        own[detail.name] = _together(own.get(detail.name), detail.value)
    yield from own.items()


def _together(first: Part, second: Part) -> Part:
    """An entry has a detail more than once when several go down, or several draw cards."""
    if isinstance(first, Whom) and isinstance(second, Whom):
        return Whom(first + second)
    return f"{first} / {second}" if isinstance(first, str) and isinstance(second, str) else second


def change_text(game: AnyGame, change: ChangedResult, names: Names) -> str:
    if change.now is None:
        return tr("entry {entry} becomes impossible. {reason}", entry=change.entry, reason=change.refusal)
    was, now = dict(parts(change.was)), dict(parts(change.now))
    moved = [
        moved_text(
            tr(_PARTS[code]) if code in _PARTS else game_word(game, code),
            _shown(game, code, was.get(code), names),
            _shown(game, code, now.get(code), names),
        )
        for code in was | now
        if was.get(code) != now.get(code) and (code not in _FLAGS or was.get(code) or now.get(code))
        if not (code in (*_FLAGS, "outcome") and "grade" in was and "grade" in now and was["grade"] != now["grade"])
    ]
    return tr("entry {entry}: {changes}", entry=change.entry, changes=", ".join(moved))


def moved_text(label: str, before: str, after: str) -> str:
    return tr("{label} {before} {arrow} {after}", label=label, before=before, arrow=worded("->", "→"), after=after)


def _shown(game: AnyGame, code: str, value: Part, names: Names) -> str:
    if isinstance(value, Whom):
        return " ".join(names[who] if who in names else tr("someone new") for who in value)
    if code == "outcomes" and isinstance(value, str):
        return " / ".join(map(grade_word, value.split(" / ")))
    word = grade_word if code in ("outcome", "grade") else partial(game_word, game)
    return value_text(list(value) if isinstance(value, tuple) else value, word)


def value_text(value: object, word: Callable[[str], str] = str) -> str:
    """A value as JSON would hold it. `word` puts the codes in it into words."""
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, dict):
        pairs = [f"{word(key)} {each}" for key, each in value.items() if not isinstance(each, list)]
        return ", ".join(pairs or map(word, value)) or tr("none")
    if isinstance(value, list):
        separator = "/" if all(isinstance(each, int) for each in value) else ", "
        return separator.join(word(each) if isinstance(each, str) else str(each) for each in value) or tr("none")
    if value is None:
        return tr("none")
    return word(value) if isinstance(value, str) else str(value)

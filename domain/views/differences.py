"""Everything on a sheet that can change, and what differs between two moments."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, assert_never

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.text import worded
from rollbook.domain.kernel.value import Value, json_data
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.quiz import QuestionsAsked
from rollbook.domain.protocol.wording import View
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import GM, THE_GM, AnyTable
from rollbook.domain.views.changes import moved_text, value_text
from rollbook.domain.views.phrases import game_word
from rollbook.domain.views.settings import rule_words
from rollbook.domain.views.sheets import damage_of, stats_of

_SHARED = {
    "name": translatable("name"),
    "npc": translatable("npc"),
    "removed": translatable("removed"),
    "damage": translatable("damage"),
    "scene": translatable("scene"),
}


class Subject(Value):
    """What a thing on a sheet is. It keeps codes apart from the names that people chose, which are shown as typed."""

    kind: Literal["shared", "own", "stat", "namesake", "rule"]
    """`own` is a field of the game's, and a `namesake` is a stat with the name of a field."""
    code: str = ""
    name: str = ""
    group: str = ""
    """The code of the field that holds this one, if any."""


class Thing(Value):
    subject: Subject
    value: object
    """As JSON would hold it."""


Things = Mapping[str, Thing]
"""By the word that `history` takes and gives in JSON."""


class Shift(Value):
    who: int
    thing: str
    before: object
    after: object
    subject: Subject
    questioned: QuestionsAsked | None = None
    """The questions that the entry put, as it now stands. They make a step even where nothing moved."""
    amended_at: int | None = None


def shift_text(game: AnyGame, shift: Shift) -> str:
    return moved_text(
        _label(game, shift), _value(game, shift.subject, shift.before), _value(game, shift.subject, shift.after)
    )


def _value(game: AnyGame, subject: Subject, value: object) -> str:
    if subject.kind == "rule" and isinstance(value, int | str):
        return worded(str(value), rule_words(game, subject.name, value))
    for wording in game.wordings if subject.kind == "own" and value else ():
        if own := wording.values.get(subject.group or subject.code):
            return own(value)
    return value_text(value, partial(game_word, game) if subject.kind in ("own", "stat") else str)


def _label(game: AnyGame, shift: Shift) -> str:
    subject = shift.subject
    match subject.kind:
        case "shared":
            return tr(_SHARED[subject.code])
        case "stat":
            return game.stat_word(subject.name)
        case "namesake":
            return tr("{name} stat", name=subject.name)
        case "rule":
            return worded(tr("rule {name}", name=subject.name), tr("house rule"))
        case "own":
            if legend := game.wording.things.get(f"{shift.thing}/"):  # It names the parts of a list such as 3/1/0.
                return worded(game_word(game, shift.thing), tr(legend))
            if not subject.group or (subject.code and shift.thing in game.wording.things):
                return game_word(game, shift.thing)
            part = subject.name or game_word(game, subject.code)
            if word := game.thing(shift.thing):
                part = worded(part, tr(word))
            return tr("{group} {part}", group=game_word(game, subject.group), part=part)
        case _:
            assert_never(subject.kind)


def things_of(game: AnyGame, table: AnyTable, who: int) -> Things:
    """Everything about one character, or the table, that can change: one flat name each."""
    if who == GM:
        return _table_things(game, table)
    if who not in table.cast:
        return {}
    character = table.cast[who]
    views = game.views(table, character)
    shared = {"npc": character.npc, "removed": character.removed, "damage": damage_of(character, views)}
    fields = {code: Thing(Subject("shared", code), value) for code, value in shared.items()}
    fields |= {code: Thing(Subject("own", code), value) for code, value in json_data(views[0].fields).items()}
    found = {"name": Thing(Subject("shared", "name"), character.called), **fields}
    for name, value in stats_of(character, views).items():
        if name in fields:
            found[f"{name} stat"] = Thing(Subject("namesake", name=name), value)
        else:
            found[name] = Thing(Subject("stat", name=name), value)
    # A stat keeps its name, even one that a feature has a field of.
    return found | {thing: held for thing, held in _flat(views[1:], {}).items() if thing not in found}


def _table_things(game: AnyGame, table: AnyTable) -> Things:
    scene = {"scene": Thing(Subject("shared", "scene"), table.scene or None)}
    rules = {f"rule {name}": Thing(Subject("rule", name=name), value) for name, value in table.rules.items()}
    own, *shared = game.views(table, THE_GM)
    return _flat([*shared, own], scene) | rules


def _flat(views: Sequence[View], more: Things) -> dict[str, Thing]:
    """A thing for each field, and for each part of a field that has parts."""
    single, grouped = {}, {}
    for fields in (view.fields for view in views):
        for code, value in json_data(fields).items():
            if not isinstance(value, dict):
                single[code] = Thing(Subject("own", code), value)
                continue
            has_codes = isinstance(getattr(fields, code, None), Value)
            for part, each in value.items():
                if code == "gm":
                    grouped[part] = Thing(Subject("own", part), each)
                else:
                    subject = (
                        Subject("own", code=part, group=code) if has_codes else Subject("own", name=part, group=code)
                    )
                    # A part that is null must not read as one that is missing.
                    grouped[f"{code} {part}"] = Thing(subject, True if each is None and not has_codes else each)
    return {**single, **more, **grouped}


def shifts(who: int, before: Things, after: Things) -> Iterator[Shift]:
    for thing, held in {**before, **after}.items():
        was = before[thing].value if thing in before else None
        now = after[thing].value if thing in after else None
        if was != now and (was or now or (before and after)):
            yield Shift(who, thing, was, now, held.subject)


def differences(game: AnyGame, before: AnyTable, after: AnyTable) -> Iterator[Shift]:
    """All that differs between two tables. Of someone who is at only one of them, just the name."""
    for who in (*{**before.cast, **after.cast}, GM):
        if who == GM or before.cast.get(who) != after.cast.get(who) or before.game != after.game:
            was, now = things_of(game, before, who), things_of(game, after, who)
            moved = [shift for shift in shifts(who, was, now) if (was and now) or shift.thing == "name"]
            # Damage that comes off a stat is told once, by the stat.
            is_told = any(fold(shift.thing) == health_stat(after) for shift in moved)
            yield from (shift for shift in moved if not (is_told and shift.thing == "damage"))

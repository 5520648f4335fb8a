"""How a game goes on from one evening to the next, and what has changed in it."""

from collections.abc import Sequence

from rollbook.domain.dice.doubts import plainly
from rollbook.domain.games.files.definition import CheckRule, Definition, GameDefined, KeyChanged
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.effects import NO_FIGHTS
from rollbook.domain.table.results import Names

CHANGES_SINCE = 3
"""The rules version from which entry 1 says what changed."""


def in_plain_spelling(game: Definition) -> Definition:
    check = game.check and replace(game.check, roll=plainly(game.check.roll), no_dice=plainly(game.check.no_dice))
    return replace(
        game,
        rules={name: plainly(str(value)) if name == "initiative" else value for name, value in game.rules.items()},
        check=check,
        sheet=tuple(
            replace(each, value=plainly(each.value)) if isinstance(each.value, str) and not each.tag else each
            for each in game.sheet
        ),
        tables=tuple(replace(each, dice=plainly(each.dice)) for each in game.tables),
    )


def brought_up_to_date(old: Definition, shipped: Definition) -> Definition:
    """A shipped game gains what rules version 3 added to its file, unless the GM has made it their own."""
    rules = {name: value for name, value in shipped.rules.items() if name != "division"}
    check = shipped.check and CheckRule(shipped.check.roll, shipped.check.goal, shipped.check.no_dice)
    return shipped if old == replace(shipped, rules=rules, check=check, stats={}, fights=NO_FIGHTS, checks={}) else old


def defined_after(old: Definition | None, game: Definition) -> GameDefined:
    """Only the decks and tables that have changed are put on record again."""
    before = old or Definition("")
    return GameDefined(
        game,
        tuple(deck.name for deck in game.decks if deck not in before.decks),
        tuple(table.name for table in game.tables if table not in before.tables),
        _changes(old, game) if old else (),
    )


def follows(defined: GameDefined, before: Sequence[Event]) -> bool:
    old = next((in_plain_spelling(fact.game) for fact in before if isinstance(fact, GameDefined)), None)
    return defined == defined_after(old, defined.game)


def _changes(old: Definition, game: Definition) -> tuple[KeyChanged, ...]:
    was, now = _by_key(old), _by_key(game)
    return tuple(
        KeyChanged(key, was[key][0] if key in was else None, now[key][0] if key in now else None)
        for key in sorted(was | now)
        if was.get(key) != now.get(key)
    )


def _by_key(game: Definition) -> dict[str, tuple[str, object]]:
    """What is shown for each key, and what it holds beyond that."""
    check = game.check or CheckRule("")
    shown = {"title": game.title, "check.roll": check.roll, "check.no-dice": check.no_dice}
    shown["check.abilities"] = " ".join(check.abilities)
    if goal := check.goal:
        bands = "" if goal.success_at is None else f"/{goal.success_at}"
        shown["check.under" if goal.under else "check.vs"] = goal.amount + bands
    shown |= {f"rules.{name}": str(value) for name, value in game.rules.items()}
    shown |= {f"sheet.{each.name}": str(each.value) for each in game.sheet}
    fights = game.fights
    shown |= {"fights.defence": fights.defence, "fights.hold": fights.hold}
    shown["fights.death-saves"] = "true" if fights.death_saves else ""
    for key, shares in (("on-hit", fights.on_hit), ("on-save", fights.on_save)):
        shown[f"fights.{key}"] = " ".join(f"{grade}={share}" for grade, share in shares.items())
    shown |= {"check.against": check.against, "check.opposed": check.opposed, "check.fixed": " ".join(check.fixed)}
    shown |= {"check.up": check.grading.up, "check.down": check.grading.down}
    shown |= {"check.tens": "true" * check.tens}
    shown["check.untrained"] = "true" if check.untrained is True else " ".join(check.untrained or ())
    shown["check.most"] = "" if check.most is None else str(check.most)
    lists = {"grades": check.grading.grades, "flags": check.grading.flags, "instead": check.instead, "push": check.push}
    shown |= {f"conditions.{name}": " ".join(words) for name, words in fights.conditions.items()}
    shown |= {f"actions.{name}": steps for name, steps in fights.actions.items()}
    spellings: dict[str, list[str]] = {}
    for spelling, stat in sorted(game.stats.items()):
        spellings.setdefault(stat, []).append(spelling)
    return {
        **{key: (text, None) for key, text in shown.items() if text},
        **{f"check.{key}": ("", held) for key, held in lists.items() if held},
        **{f"checks.{name}": ("", rule) for name, rule in game.checks.items()},
        **{f"stats.{stat}": (" ".join(each), each) for stat, each in spellings.items()},
        **{f"decks.{deck.name}": (str(len(deck.cards)), deck) for deck in game.decks},
        **{f"tables.{table.name}": (str(len(table.rows)), table) for table in game.tables},
    }


def tell(event: Event, names: Names) -> str | None:
    if not (isinstance(event, GameDefined) and event.changes):
        return None
    return tr("the game has changed: {changes}", changes=", ".join(map(_change_text, event.changes)))


def _change_text(change: KeyChanged) -> str:
    key, is_listed = change.key, change.key.startswith(("stats.", "decks.", "tables.", "conditions.", "actions."))
    is_listed = is_listed or change.now == ""
    if change.now is None:
        return tr("{key} is gone", key=key)
    if change.was is None:
        return tr("{key} is new", key=key if is_listed else f"{key}={change.now}")
    if is_listed:
        return tr("{key} is different", key=key)
    return tr("{key} was {was} and is {now}", key=key, was=change.was, now=change.now)

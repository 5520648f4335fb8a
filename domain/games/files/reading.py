"""From a game file's text to its definition. Each part is checked by the rules that will use it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from rollbook.domain.chance.joint import blank_chance
from rollbook.domain.features.saved_rolls.rules import names_in
from rollbook.domain.features.turns.initiative import BY_CARDS
from rollbook.domain.games.files.check_keys import CHECK_KEYS, read_checks
from rollbook.domain.games.files.contents import Contents
from rollbook.domain.games.files.definition import (
    Definition,
    NamedDeck,
)
from rollbook.domain.games.files.fights import FIGHT_KEYS, check_fights, read_fights
from rollbook.domain.games.files.keys import (
    MOST_KEYS,
    Mistake,
    Section,
    at,
    check_known,
    number_or_text,
    parsed,
    section,
    text_of,
)
from rollbook.domain.games.files.rules.setting_up import putting
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, nearly_spells
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.settings import read_setting
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.registry import GameFile
from rollbook.domain.table.commands import Newcomer, Setting
from rollbook.domain.table.decide import Deciding
from rollbook.domain.table.house_rules import house_rules
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.names import check_stat_name, tidy_name
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.rules import OFF, RULES_VERSION
from rollbook.domain.table.state import Table

_TOP_KEYS = (
    "title",
    "rules",
    "check",
    "checks",
    "stats",
    "sheet",
    "decks",
    "tables",
    "fights",
    "conditions",
    "actions",
)

Thing = TypeVar("Thing", NamedDeck, ResultTable)


def read_definition(file: GameFile, game_of: Callable[[Definition], AnyGame]) -> Definition:
    data = parsed(file.name, file.text)
    try:
        return _definition(file, data, game_of)
    except Mistake as mistake:
        raise Refusal(tr("{file}, {mistake}", file=file.name, mistake=mistake)) from None


def _definition(file: GameFile, data: Section, game_of: Callable[[Definition], AnyGame]) -> Definition:
    _check_keys(data, game_of(Definition("")))
    with at("title"):
        if "title" not in data:
            raise Refusal(tr('It is missing. Start the file with a line such as title = "My game".'))
        check_label(title := text_of(data["title"], '"My game"'))
    stats = _stats(section(data, "stats"))
    checks = read_checks(data, stats)
    draft = Definition(title, check=checks.pop("", None), stats=stats, fights=read_fights(data, stats), checks=checks)
    game = game_of(draft)
    trial: Deciding[Any] = Deciding(game.rules, Table(game.rules.blank, {}, {}, RULES_VERSION), blank_chance())
    rules = _rules(section(data, "rules"), game, trial)
    sheet = _sheet(file, section(data, "sheet"), game, trial)
    check_fights(trial)
    _check_stats_named(rules, [*stats, *(fold(each.name) for each in sheet)])
    contents = Contents(file)
    decks, tables = _things(data, "decks", contents.deck, trial), _things(data, "tables", contents.table, trial)
    return replace(draft, rules=rules, sheet=sheet, decks=decks, tables=tables)


def _check_stats_named(rules: Mapping[str, int | str], names: Collection[str]) -> None:
    """Someone who lacks the stat that a house rule names gets no error, so a slip would pass unseen."""
    health, initiative = (str(rules.get(name, OFF)) for name in ("health", "initiative"))
    words = [] if initiative in (OFF, BY_CARDS) else [fold(word) for word in names_in(initiative)]
    unknown = [
        ("initiative", word) for word in words if not any(name.replace(" ", "_").startswith(word) for name in names)
    ]
    for rule, word in [("health", health), *unknown] if health not in (OFF, *names) else unknown:
        if close := nearly_spells(word, names):
            with at("rules", rule):
                raise Refusal(
                    tr(
                        "{word} nearly spells {close}. Write {close}, or list {word} under [stats] as another stat.",
                        word=word,
                        close=close,
                    )
                )


def _check_keys(data: Section, game: AnyGame) -> None:
    """A key that is known elsewhere has most likely lost its section's heading."""
    places = {"": _TOP_KEYS, "rules": tuple(house_rules(game.rules)), "check": CHECK_KEYS, "fights": FIGHT_KEYS}
    for place, known in places.items():
        for key in section(data, place) if place else data:
            if key in known:
                continue
            with at(*filter(None, [place]), key):
                home = next((other for other, keys in places.items() if key in keys), None)
                if home:
                    raise Refusal(tr("It belongs under [{section}]. Move it there.", section=home))
                if key == "title":
                    raise Refusal(tr("It belongs at the top of the file, before any section. Move it there."))
            check_known([key], known, [place] if place else [])


def _stats(data: Section) -> dict[str, str]:
    stats: dict[str, str] = {}
    for name, others in data.items():
        with at("stats", name):
            spellings = others if isinstance(others, list) else [others]
            if len(spellings) > MOST_KEYS:
                raise Refusal(tr("A stat has at most {most} spellings.", most=MOST_KEYS))
            stored = fold(tidy_name(name))
            for spelling in (stored, *(fold(text_of(each, '["dexterity", "agility"]')) for each in spellings)):
                check_stat_name(spelling, ())
                if stats.setdefault(spelling, stored) != stored:
                    raise Refusal(
                        tr("{word} already stands for {stat}. Keep one.", word=spelling, stat=stats[spelling])
                    )
    return stats


def _rules(data: Section, game: AnyGame, trial: Deciding[Any]) -> dict[str, int | str]:
    rules: dict[str, int | str] = {}
    for name, value in data.items():
        with at("rules", name):
            text = number_or_text(value, f'"{house_rules(game.rules)[name].words[0]}"')
            if name == "health":
                text = game.rules.stats.get(fold(text), text)
            rules |= read_rules(game, [f"{name}={text}"])
            trial.set_rule(name, rules[name])
    return rules


def _sheet(file: GameFile, data: Section, game: AnyGame, trial: Deciding[Any]) -> tuple[Setting, ...]:
    trial.add(Newcomer(1, tr("a character")), hidden=False)
    sheet: dict[str, Setting] = {}
    for key, value in data.items():
        with at("sheet", key):
            name = game.rules.stats.get(fold(key), tidy_name(key))
            check_stat_name(name, sheet)
            setting = read_setting(game, name, number_or_text(value, '"3/4" or "d20+@str"'))
            trial.fill_in(1, [setting])
            sheet[fold(name)] = setting
    return tuple(sheet.values())


def _things(data: Section, kind: str, read: Callable[[str, object], Thing], trial: Deciding[Any]) -> tuple[Thing, ...]:
    things: dict[str, Thing] = {}
    for name, value in section(data, kind).items():
        with at(kind, name):
            thing = read(name, value)
            if fold(thing.name) in things:
                raise Refusal(tr("That name is given twice. Keep one."))
            putting(thing, trial.rules, trial.table)
            things[fold(thing.name)] = thing
    return tuple(things.values())

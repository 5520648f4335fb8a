"""The game that a definition makes, and which definition a session goes by."""

from collections.abc import Iterator
from functools import partial

from rollbook.domain.chance.chance import Chance
from rollbook.domain.games.files import changes
from rollbook.domain.games.files.commands import Check
from rollbook.domain.games.files.definition import Definition, GameDefined, check_definition
from rollbook.domain.games.files.language import completions, offers, plain_value, read_check, read_die_size
from rollbook.domain.games.files.rules.checks import DIE_AS_STAT_SINCE, attempt_check, attempt_save, attempt_step
from rollbook.domain.games.files.rules.grades import graded_attack, kept_by_a_push
from rollbook.domain.games.files.rules.setting_up import opening, with_default_sheet
from rollbook.domain.games.files.usage import USAGES
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import Start
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.protocol.buttons import Buttons
from rollbook.domain.protocol.game import AnyGame, Game, Language
from rollbook.domain.protocol.wording import Wording
from rollbook.domain.registry import FILE, Equip, GameFile
from rollbook.domain.resolution.graded_rolls import NO_GRADING
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.table.abilities import check_no_score
from rollbook.domain.table.commands import Command, Setting
from rollbook.domain.table.events import DIE, StatSet
from rollbook.domain.table.results import RollResolved
from rollbook.domain.table.rules import Rules, check_newer_rules
from rollbook.domain.table.state import AnyTable, Character, Table
from rollbook.domain.views.grades import grade_word


def game_from(system: str, defined: GameDefined) -> Game[None]:
    game = defined.game
    abilities = game.check.abilities if game.check else ()

    def decide(table: Table[None], command: Command, chance: Chance) -> list[Event] | None:
        return resolve(attempt_check(game, table, command), chance) if isinstance(command, Check) else None

    rules: Rules[None] = Rules(
        title=game.title.replace("{", "{{").replace("}", "}}"),  # A title is shown as a message is.
        commands=(Check,),
        events=(GameDefined,),
        blank=None,
        house={},
        decide=decide,
        evolve=lambda own, event, entry: own,
        fill_in=partial(_fill_in, game),
        stats={name: name for name in abilities} | dict(sorted(game.stats.items())),
        abilities=abilities,
        opening=partial(opening, defined),
        player_of=lambda table, command: (
            command.side.who if isinstance(command, Check) and not command.against else None
        ),
        new_sheet=partial(with_default_sheet, game),
        fights=game.fights,
        save=partial(attempt_save, game) if game.check else None,
        check=partial(attempt_step, game) if game.check else None,
        graded=partial(graded_attack, game),
        grades={
            name: {each.name: each.outcome for each in rule.grading.grades} for name, rule in game.every_check.items()
        },
        push=partial(kept_by_a_push, game) if any(rule.push for rule in game.every_check.values()) else None,
    )
    language: Language[None] = Language(
        USAGES,
        {"check": partial(read_check, game)},
        read_setting=read_die_size,
        completions=lambda table, verb: game.fights.actions if verb == "act" else completions(game, table, verb),
        plain_value=partial(plain_value, game),
    )
    follows = partial(changes.follows, defined)
    return Game(
        system,
        rules,
        language,
        Wording(tell=changes.tell, grade_rules=partial(_grade_rules, game)),
        partial(_odds, game),
        definition=(defined,),
        follows=follows,
        buttons=Buttons(partial(offers, game)),
    )


def _fill_in(game: Definition, table: AnyTable, character: Character, setting: Setting) -> list[Event] | None:
    check_no_score(game.check.abilities if game.check else (), setting.name, setting.value)
    if setting.tag != DIE or isinstance(setting.value, str):
        return None
    check_newer_rules(table, DIE_AS_STAT_SINCE)
    return [StatSet(character.id, setting.name, setting.value, DIE)]


def _grade_rules(game: Definition, result: RollResolved) -> Iterator[str]:
    grading = game.every_check[result.check].grading if result.check in game.every_check else NO_GRADING
    if moved := {"graded-up": grading.up, "graded-down": grading.down}.get(result.rule):
        yield moved
    elif result.rule == "graded":
        when = next((each.when for each in grading.grades if each.name == result.grade), "")
        yield f"{grade_word(result.grade)}: " + (when or tr("no other grade's condition holds"))


def _odds(game: Definition, table: Table[None], command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, Check):
        return None
    from rollbook.domain.odds.rolls import roll_odds

    return roll_odds(attempt_check(game, table, command), patience)


GAME = game_from(FILE, GameDefined(Definition("a game file")))
"""What all file games share: their stored types, and how their lines are typed."""


def _defined_in(first: Entry) -> GameDefined | None:
    return next((fact for fact in first.facts if isinstance(fact, GameDefined)), None)


def recorded(system: str, first: Entry) -> AnyGame:
    defined = _defined_in(first)
    if defined is None:
        raise Refusal(tr("Entry 1 does not hold the game that it names."))
    check_definition(defined.game)
    game, start = game_from(system, defined), first.said.command
    if isinstance(start, Start) and start.rules_version < changes.CHANGES_SINCE:
        return replace(game, follows=lambda before: True, language=replace(game.language, plain_value=str))
    return game


def begun(
    system: str | None, file: GameFile | None, before: Ledger | None, equip: Equip
) -> tuple[AnyGame, dict[str, int | str]]:
    """After an evening, only what the file has changed since then is put in force. The rest carries over."""
    from rollbook.domain.games.files.reading import read_definition

    was = _defined_in(before.entries[0]) if before else None
    old = changes.in_plain_spelling(was.game) if was else Definition("")
    game = read_definition(file, lambda draft: equip(game_from(FILE, GameDefined(draft)))) if file else old
    if before and file and file.is_shipped:
        game = changes.brought_up_to_date(old, game)
    elif before and file:
        _check_spellings(game, before.table)
    if before and fold(game.title) != fold(old.title):
        raise Refusal(
            tr(
                "That file is of {title}, and a campaign keeps its game, {game}. "
                "Leave out --game, or give the file the same title.",
                title=game.title,
                game=old.title,
            )
        )
    defined = changes.defined_after(old if before else None, game)
    rules = {name: value for name, value in game.rules.items() if old.rules.get(name) != value}
    return game_from(system or f"{FILE}:{game.title}", defined), rules


def _check_spellings(game: Definition, table: AnyTable) -> None:
    for character in table.cast.values():
        for key in character.stats:
            if game.stats.get(key, key) != key:
                raise Refusal(
                    tr(
                        "{name}'s sheet has {stat}, which the file now makes a spelling of {other}. "
                        "Under [stats], put {stat} first.",
                        name=character.name,
                        stat=key,
                        other=game.stats[key],
                    )
                )

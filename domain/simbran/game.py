"""Simbran, put together."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.commands import Command
from rollbook.domain.events import Event
from rollbook.domain.game import Game, HouseRule, Language, Rules, Wording
from rollbook.domain.simbran import grammar, manoeuvres, model, sheets, words
from rollbook.domain.simbran.odds import odds


def decide(table: model.SimbranTable, command: Command, chance: Chance) -> list[Event] | None:
    match command:
        case model.Check():
            return manoeuvres.check(table, command, chance)
        case model.Improve():
            return sheets.improve(table, command, chance)
        case model.SetTable():
            return sheets.set_table(command)
    return None


GAME: Game[model.Lore] = Game(
    name="simbran",
    title="Simbran",
    commands=model.COMMANDS,
    events=model.EVENTS,
    rules=Rules(
        blank=model.Lore({}, {}),
        house={"improve-at": HouseRule("off", ("off",), takes_number=True)},
        decide=decide,
        evolve=sheets.evolve,
        follow=sheets.follow,
        fill_in=sheets.fill_in,
        carry=sheets.carry,
        odds=odds,
    ),
    language=Language(grammar.VERBS, {}, model.RANGES, grammar.read_setting, grammar.completions),
    wording=Wording(words.tell, words.RULES, words.view, words.warnings),
)

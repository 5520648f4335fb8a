"""Jaun Zuria, put together. Numbers in brackets in this package are sections of the game's text."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.commands import Command, Grant, Heal
from rollbook.domain.events import Event
from rollbook.domain.game import Game, HouseRule, Language, Rules, Wording
from rollbook.domain.odds import Odds, Patience, every_way, summed
from rollbook.domain.zuria import grammar, help, initiative, model, rolls, sheets, words, wounds
from rollbook.domain.zuria.evolve import evolve
from rollbook.domain.zuria.lore import STATS


def decide(table: model.ZuriaTable, command: Command, chance: Chance) -> list[Event] | None:
    match command:
        case model.Check():
            return rolls.check(table, command, chance)
        case model.Attack():
            return rolls.attack(table, command, chance)
        case model.Initiative():
            return initiative.initiative(table, command, chance)
        case model.NextTurn():
            return initiative.next_turn(table)
        case model.EndOrder():
            return initiative.end_order(table)
        case model.Hurt():
            return wounds.hurt(table, command)
        case Heal():
            return wounds.heal(table, command)
        case model.Revive(who):
            return wounds.revive(table, who)
        case model.Wake(who):
            return wounds.wake(table, who)
        case model.AskLanguage():
            return help.ask_language(table, command)
        case Grant():
            return help.grant(table, command)
        case model.EquipWeapon():
            return sheets.equip_weapon(table, command)
        case model.EquipArmour():
            return sheets.equip_armour(table, command)
    return None


def odds(table: model.ZuriaTable, command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, model.Check | model.Attack):
        return None
    return summed(every_way(lambda chance: decide(table, command, chance) or []))


GAME: Game[model.Party] = Game(
    name="zuria",
    title="Jaun Zuria",
    commands=model.COMMANDS,
    events=model.EVENTS,
    rules=Rules(
        blank=model.Party({}),
        house={
            "help": HouseRule(1, takes_number=True),
            "penalties": HouseRule("worst", ("worst", "sum")),
            "counterblow": HouseRule("off", ("on", "off")),
        },
        decide=decide,
        evolve=evolve,
        follow=sheets.follow,
        fill_in=sheets.fill_in,
        carry=sheets.carry,
        odds=odds,
    ),
    language=Language(grammar.VERBS, STATS, sheets.SETTINGS, grammar.read_setting, grammar.completions),
    wording=Wording(words.tell, words.RULES, words.view, words.warnings, words.after_ruling),
)

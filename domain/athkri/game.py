"""Athkri, put together."""

from rollbook.domain.athkri import checks, grammar, model, plays, words
from rollbook.domain.athkri.evolve import evolve
from rollbook.domain.athkri.odds import odds
from rollbook.domain.chance.chance import Chance
from rollbook.domain.commands import Command, Grant
from rollbook.domain.events import Event
from rollbook.domain.game import Game, HouseRule, Language, Rules, Wording


def decide(table: model.AthkriTable, command: Command, chance: Chance) -> list[Event] | None:
    match command:
        case model.Check():
            return checks.check(table, command, chance)
        case model.DrawDamage():
            return checks.damage(table, command, chance)
        case model.PlayChip():
            return plays.play_chip(table, command, chance)
        case model.SpendJoker():
            return plays.spend_joker(table, command)
        case Grant():
            return plays.grant(table, command)
    return None


GAME: Game[model.Felt] = Game(
    name="athkri",
    title="Athkri",
    commands=model.COMMANDS,
    events=model.EVENTS,
    rules=Rules(
        blank=model.BLANK,
        house={
            "chips": HouseRule("on", ("on", "off")),
            "critical": HouseRule("deck-max", ("deck-max", "ten-or-more")),
        },
        decide=decide,
        evolve=evolve,
        follow=plays.follow,
        open_roll=lambda felt: felt.check.roll if felt.check else None,
        odds=odds,
    ),
    language=Language(verbs=grammar.VERBS, stats=model.STATS, completions=grammar.completions),
    wording=Wording(tell=words.tell, rules=words.RULES, view=words.view, warnings=words.warnings),
)

"""Athkri, put together."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.games.athkri import language, phrases, spanish
from rollbook.domain.games.athkri.commands import COMMANDS, Check, DrawDamage, DrawDamageBy, PlayChip, SpendJoker
from rollbook.domain.games.athkri.events import EVENTS
from rollbook.domain.games.athkri.offers import forms, offers
from rollbook.domain.games.athkri.rules import checks, damage, plays
from rollbook.domain.games.athkri.rules.evolve import evolve
from rollbook.domain.games.athkri.rules.odds import odds
from rollbook.domain.games.athkri.rules.validity import check_command
from rollbook.domain.games.athkri.state import BLANK, STATS, AthkriState, AthkriTable
from rollbook.domain.games.athkri.usage import USAGES
from rollbook.domain.games.athkri.view import THINGS, view
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import translatable
from rollbook.domain.protocol.buttons import Buttons
from rollbook.domain.protocol.game import Game, Language
from rollbook.domain.protocol.wording import Wording
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.table.commands import Command, Grant
from rollbook.domain.table.rules import HouseRule, Rules


def decide(table: AthkriTable, command: Command, chance: Chance) -> list[Event] | None:
    check_command(command)
    match command:
        case Check():
            return resolve(checks.attempt_check(table, command), chance)
        case DrawDamage() | DrawDamageBy():
            return resolve(damage.attempt_damage(table, command), chance)
        case PlayChip():
            return plays.play_chip(table, command, chance)
        case SpendJoker():
            return plays.spend_joker(table, command)
        case Grant():
            return plays.grant(table, command)
    return None


def player_of(table: AthkriTable, command: Command) -> int | None:
    match command:
        case Check(side):
            return side.who
        case PlayChip(who) | SpendJoker(who):
            return who
    return None


GAME: Game[AthkriState] = Game(
    name="athkri",
    rules=Rules(
        title=translatable("Athkri"),
        commands=COMMANDS,
        events=EVENTS,
        blank=BLANK,
        house={
            "chips": HouseRule("on", ("on", "off")),
            "critical": HouseRule("deck-max", ("deck-max", "ten-or-more")),
        },
        decide=decide,
        evolve=evolve,
        follow=plays.follow,
        open_rolls=lambda state: state.checks.keys(),
        together=checks.together,
        stats=STATS,
        player_of=player_of,
        own_rolls="cards",
    ),
    language=Language(USAGES, language.VERBS, completions=language.completions, own_words=spanish.OWN_WORDS),
    wording=Wording(
        tell=phrases.tell,
        rules=phrases.RULES,
        things=THINGS,
        stats=phrases.STAT_NAMES,
        view=view,
        label=phrases.label,
        term=phrases.term,
        warnings=phrases.warnings,
        arrange=phrases.arrange,
    ),
    buttons=Buttons(offers, forms),
    odds=odds,
)

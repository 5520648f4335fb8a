"""Simbran, put together."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.result_tables.wording import rows_text
from rollbook.domain.games.simbran import italian, language, phrases
from rollbook.domain.games.simbran.commands import COMMANDS, Check, Improve, SetTable
from rollbook.domain.games.simbran.events import EVENTS
from rollbook.domain.games.simbran.lists import RANGES
from rollbook.domain.games.simbran.offers import forms, offers
from rollbook.domain.games.simbran.rules import manoeuvres, sheets
from rollbook.domain.games.simbran.rules.evolve import evolve
from rollbook.domain.games.simbran.rules.odds import odds
from rollbook.domain.games.simbran.rules.validity import check_command
from rollbook.domain.games.simbran.state import SimbranState, SimbranTable
from rollbook.domain.games.simbran.usage import USAGES
from rollbook.domain.games.simbran.view import STAT_NAMES, THINGS, view
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import translatable
from rollbook.domain.protocol.buttons import Buttons
from rollbook.domain.protocol.game import Game, Language
from rollbook.domain.protocol.wording import Wording
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.table.commands import Command
from rollbook.domain.table.rules import HouseRule, Rules


def decide(table: SimbranTable, command: Command, chance: Chance) -> list[Event] | None:
    check_command(command)
    match command:
        case Check():
            return resolve(manoeuvres.attempt_check(table, command), chance)
        case Improve():
            return sheets.improve(table, command, chance)
        case SetTable():
            return sheets.set_table(command)
    return None


GAME: Game[SimbranState] = Game(
    name="simbran",
    rules=Rules(
        title=translatable("Simbran"),
        commands=COMMANDS,
        events=EVENTS,
        blank=SimbranState({}, {}),
        house={"improve-at": HouseRule("off", ("off",), takes_number=True)},
        decide=decide,
        evolve=evolve,
        follow=sheets.follow,
        fill_in=sheets.fill_in,
        carry=sheets.carry,
        settings=RANGES,
        own_rolls="dice",
        player_of=lambda table, command: command.side.who if isinstance(command, Check) else None,
        replaces=frozenset({"result_tables"}),
        tables=sheets.result_tables,
    ),
    language=Language(USAGES, language.VERBS, language.read_setting, language.completions, italian.OWN_WORDS),
    wording=Wording(
        tell=phrases.tell,
        rules=phrases.RULES,
        things=THINGS,
        values={"tables": rows_text},
        stats=STAT_NAMES,
        view=view,
        label=phrases.label,
        term=phrases.term,
        warnings=phrases.warnings,
    ),
    buttons=Buttons(offers, forms),
    odds=odds,
)

"""Jaun Zuria, put together."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.turns.wording import ORDER_CALLS
from rollbook.domain.games.zuria import basque, language, phrases, view, vocabulary
from rollbook.domain.games.zuria.commands import (
    COMMANDS,
    AskLanguage,
    Attack,
    Check,
    EndOrder,
    EquipArmour,
    EquipWeapon,
    Hurt,
    Initiative,
    NextTurn,
    Revive,
    Wake,
)
from rollbook.domain.games.zuria.events import EVENTS, ArmourWorn, TrackSet, WeaponEquipped
from rollbook.domain.games.zuria.lists import STATS
from rollbook.domain.games.zuria.offers import forms, offers
from rollbook.domain.games.zuria.quiz import QUIZ
from rollbook.domain.games.zuria.rules import attacks, equipment, help, hidden, initiative, rolls, seats, sheets, wounds
from rollbook.domain.games.zuria.rules.evolve import evolve
from rollbook.domain.games.zuria.state import ZuriaState, ZuriaTable
from rollbook.domain.games.zuria.usage import USAGES
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.odds.every_way import walked
from rollbook.domain.protocol.buttons import Buttons
from rollbook.domain.protocol.game import Game, Language
from rollbook.domain.protocol.wording import Wording
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.table.commands import Command, Damage, Grant, Heal
from rollbook.domain.table.rules import HouseRule, Rules


def decide(table: ZuriaTable, command: Command, chance: Chance) -> list[Event] | None:
    match command:
        case Check():
            return resolve(rolls.attempt_check(table, command), chance)
        case Attack():
            return resolve(attacks.attempt_attack(table, command), chance)
        case Initiative():
            return initiative.initiative(table, command, chance)
        case NextTurn():
            return initiative.next_turn(table)
        case EndOrder():
            return initiative.end_order(table)
        case Hurt():
            return hidden.with_wounds_hidden(table, wounds.hurt(table, command))
        case Damage():
            raise Refusal(tr("Damage in this game is a blow that marks boxes. Type: damage WHO N"))
        case Heal():
            return hidden.with_wounds_hidden(table, wounds.heal(table, command), healed=command.amount)
        case Revive(who):
            return hidden.with_wounds_hidden(table, wounds.revive(table, who))
        case Wake(who):
            return wounds.wake(table, who)
        case AskLanguage():
            return help.ask_language(table, command)
        case Grant():
            return help.grant(table, command)
        case EquipWeapon():
            return equipment.equip_weapon(table, command)
        case EquipArmour():
            return equipment.equip_armour(table, command)
    return None


def odds(table: ZuriaTable, command: Command, patience: Patience) -> Odds | None:
    match command:
        case Check():
            return walked(rolls.attempt_check(table, command))
        case Attack():
            return walked(attacks.attempt_attack(table, command))
    return None


GAME: Game[ZuriaState] = Game(
    name="zuria",
    rules=Rules(
        title=translatable("Jaun Zuria"),
        commands=COMMANDS,
        events=EVENTS,
        blank=ZuriaState({}),
        house={
            "help": HouseRule(1, takes_number=True),
            "penalties": HouseRule("worst", ("worst", "sum")),
            "counterblow": HouseRule("off", ("on", "off")),
        },
        decide=decide,
        evolve=evolve,
        replaces=frozenset({"health", "turns"}),
        turn=lambda state: state.order.turn if state.order else None,
        has_fallen=lambda state, who: bool(state.sheet(who).marks[wounds.DYING]),
        player_of=seats.player_of,
        uncalled=seats.uncalled,
        adds_own=seats.adds_own,
        follow=sheets.follow,
        fill_in=sheets.fill_in,
        carry=sheets.carry,
        written=sheets.written,
        copied=(TrackSet, WeaponEquipped, ArmourWorn),
        stats=STATS,
        settings=sheets.SETTINGS,
        own_rolls="dice",
        blow=lambda who, amount: Hurt((who,), amount),
    ),
    language=Language(USAGES, language.VERBS, language.read_setting, language.completions, basque.OWN_WORDS),
    wording=Wording(
        tell=phrases.tell,
        rules=phrases.RULES,
        things=vocabulary.THINGS,
        stats=vocabulary.ATTRIBUTE_NAMES,
        view=view.view,
        label=phrases.label,
        calls=ORDER_CALLS,
        asked=phrases.attack_words,
        warnings=phrases.warnings,
        term=phrases.term,
    ),
    buttons=Buttons(offers, forms),
    odds=odds,
    quiz=QUIZ,
)

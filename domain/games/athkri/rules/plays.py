"""Chips and Jokers: who holds them, and what they do to the open check."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.faces import FACE_RANKS
from rollbook.domain.games.athkri.commands import Keep, PlayChip, SpendJoker
from rollbook.domain.games.athkri.events import (
    CheckResolved,
    ChipPaid,
    ChipsDealt,
    ChipsDiscarded,
    FaceCardAdded,
    FaceCardsRemoved,
    JokerKept,
    JokerReturned,
    JokerSpent,
)
from rollbook.domain.games.athkri.rules.checks import judge_again
from rollbook.domain.games.athkri.state import AthkriTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Grant
from rollbook.domain.table.events import CharacterSeated, RuleSet, SessionEnded, StatSet, StatUnset
from rollbook.domain.table.state import GM, Character

FACE_CARDS = FACE_RANKS * 4
_OTHER_CARD = {
    "high": translatable("On {roller}'s check, a chip from {payer} keeps the high card, not the low."),
    "low": translatable("On {roller}'s check, a chip from {payer} keeps the low card, not the high."),
}
_ALREADY_CALLED = {
    "high": translatable("The high card has already been called on this check, and it does not stack."),
    "low": translatable("The low card has already been called on this check, and it does not stack."),
}


def chips_on(table: AthkriTable) -> bool:
    return table.rules["chips"] == "on"


def chips(table: AthkriTable, who: int) -> int:
    return table.game.chips.get(who, 0)


def luck(character: Character) -> int:
    return max(0, character.number("luck"))


def check_room(table: AthkriTable, character: Character, more: int) -> None:
    if character.id != GM and chips(table, character.id) + more > luck(character):
        raise Refusal(
            trn(
                "{name} holds {count} chip, and can hold no more than their luck, {luck}.",
                "{name} holds {count} chips, and can hold no more than their luck, {luck}.",
                chips(table, character.id),
                name=character.name,
                luck=luck(character),
            )
        )


def check_chips(table: AthkriTable, character: Character) -> None:
    if not chips_on(table):
        raise Refusal(tr("Chips are off at this table. To use them: rule chips=on"))
    if character.npc and character.id != GM:
        raise Refusal(
            tr("{name} is the GM's character and has no chips. The GM's own are under gm.", name=character.name)
        )


def open_check(table: AthkriTable, entry: int | None) -> CheckResolved:
    check = table.game.checks.get(entry or 0)
    if check is None:
        raise Refusal(tr("It was played on the check at entry {entry}, which is not open.", entry=entry))
    if table.character(check.side.who).npc:
        raise Refusal(tr("The check at entry {entry} is the GM's, and takes no chip or Joker.", entry=entry))
    if check.settled:
        raise Refusal(
            tr("A Joker settled the check at entry {entry}, so nothing more can be played on it.", entry=entry)
        )
    return check


def play_chip(table: AthkriTable, command: PlayChip, chance: Chance) -> list[Event]:
    payer = table.present(command.payer)
    check_chips(table, payer)
    check = open_check(table, command.check)
    roller = table.character(check.side.who)
    keep: Keep = "high" if payer.id == roller.id else "low"
    if command.keep not in (None, keep):
        raise Refusal(tr(_OTHER_CARD[keep], roller=roller.name, payer=payer.name))
    if check.hand.advantage if keep == "high" else check.hand.disadvantage:
        raise Refusal(tr(_ALREADY_CALLED[keep]))
    if not chips(table, payer.id):
        raise Refusal(tr("{name} has no chips. To see where they went: history {name} chips", name=payer.name))
    payee = roller if payer.id == GM else table.character(GM)
    check_room(table, payee, 1)
    hand = replace(check.hand, advantage=True) if keep == "high" else replace(check.hand, disadvantage=True)
    return [ChipPaid(payer.id, payee.id, keep), *judge_again(table, check, hand, chance)]


def spend_joker(table: AthkriTable, command: SpendJoker) -> list[Event]:
    player = table.present(command.who)
    if player.id not in table.game.holders:
        if entry := table.game.spent_at.get(player.id):
            raise Refusal(tr("{name} holds no Joker: it was spent at entry {entry}.", name=player.name, entry=entry))
        raise Refusal(tr("{name} holds no Joker.", name=player.name))
    spent = JokerSpent(player.id, command.use)
    if command.use == "face":
        return [spent, *face_card(table, player)]
    check = open_check(table, command.check)
    roller = table.character(check.side.who)
    if command.use == "succeed":
        if roller.id != player.id:
            raise Refusal(
                tr("The open check is {name}'s. A Joker makes only its holder's check succeed.", name=roller.name)
            )
        return [spent, replace(check, outcome="success", rule="joker-succeed", settled=True)]
    if roller.id == player.id:
        raise Refusal(
            tr("The open check is {name}'s own. A Joker makes only another player's check fail.", name=player.name)
        )
    failed = replace(check, outcome="failure", rule="joker-fail", settled=True)
    return [spent, failed] if roller.id in table.game.holders else [spent, failed, JokerKept(roller.id)]


def face_card(table: AthkriTable, player: Character) -> list[Event]:
    added = len(table.game.deck.faces)
    if added < len(FACE_CARDS):
        return [FaceCardAdded(FACE_CARDS[added])]
    if not chips_on(table):
        return []
    check_room(table, player, 1)
    return [ChipsDealt(player.id, 1)]


def grant(table: AthkriTable, command: Grant) -> list[Event]:
    character = table.present(command.who)
    check_chips(table, character)
    check_room(table, character, command.amount)
    held = chips(table, character.id)
    if not command.amount or held + command.amount < 0:
        raise Refusal(
            trn(
                "{name} holds {count} chip. Give some (1), or take no more than that (-1).",
                "{name} holds {count} chips. Give some (1), or take no more than that (-1).",
                held,
                name=character.name,
            )
        )
    return _bring_to(table, character.id, held + command.amount)


def follow(table: AthkriTable, event: Event) -> list[Event]:
    match event:
        case CharacterSeated(who):
            return _deal(table, who)
        case RuleSet("chips"):
            return [fact for who in (*table.cast, GM) for fact in _deal(table, who)]
        case StatSet(who, "luck") | StatUnset(who, "luck"):
            return _bring_to(table, who, min(chips(table, who), luck(table.cast[who])))
        case SessionEnded():
            facts: list[Event] = [JokerReturned(who) for who in sorted(table.game.holders)]
            facts += [FaceCardsRemoved()] if table.game.deck.faces else []
            return facts + _bring_to(table, GM, 0)
    return []


def _deal(table: AthkriTable, who: int) -> list[Event]:
    character = table.character(who)
    return _bring_to(table, who, luck(character) if character.is_player and chips_on(table) else 0)


def _bring_to(table: AthkriTable, who: int, count: int) -> list[Event]:
    more = count - chips(table, who)
    if not more:
        return []
    return [ChipsDealt(who, more) if more > 0 else ChipsDiscarded(who, -more)]

"""The order of turns, in every game that has none of its own."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Self

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.decks.piles import Pile
from rollbook.domain.features.decks.rules import pile_of
from rollbook.domain.features.tags.rules import end_turn
from rollbook.domain.features.turns.initiative import (
    BY_CARDS,
    InitiativeRolled,
    check_initiative_rule,
    check_rule_is_known,
    deal_places,
    gather_cards,
    roll_places,
)
from rollbook.domain.kernel.event import Detail, Event, Whom
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.events import RuleSet, SceneOpened, SessionEnded
from rollbook.domain.table.order import Turn, as_played, check_once_each, no_order, turn_after
from rollbook.domain.table.rules import OFF, EntryFacts, FeatureRules, HouseRule
from rollbook.domain.table.state import AnyTable, FeatureState
from rollbook.domain.table.validity import check_numbers


class Entrant(Value):
    who: int
    total: int | None = None
    """Given where it is not rolled here."""


class Turns(Value):
    order: tuple[int, ...]
    totals: Mapping[int, int | None]
    by: str = ""
    deck: str = ""
    """How the order was made, which is how a latecomer joins it."""
    turn: int | None = None
    round: int = 0


TURNS: FeatureState[Turns | None] = FeatureState("turns", None)


class SetTurns(NewerCommand, tag="turns.initiative"):
    entrants: tuple[Entrant, ...]
    by: str | None = None
    """An expression, or `cards`. None leaves it to the order being joined, or to the house rule."""
    deck: str | None = None
    join: bool = False


class EndTurns(NewerCommand, tag="turns.initiative.end"):
    pass


class PassTurn(NewerCommand, tag="turns.next"):
    pass


class TurnsSet(Event):
    topic = "order.set/1"
    since = 2
    order: tuple[int, ...]
    """Everyone in it, first to last."""
    totals: tuple[Entrant, ...]
    """Only of those who enter it now, so that joining repeats nobody's. None where players may not see one."""
    by: str = ""
    deck: str = ""
    joined: bool = False

    @property
    def is_well_formed(self) -> bool:
        return 0 < len(self.order) == len(set(self.order))

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("order", Whom(self.order)),)

    def holds(self) -> tuple[int, ...]:
        """A latecomer's place rests on everyone's total."""
        return self.order if self.joined and not self.deck else ()

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(self, totals=tuple(Entrant(each.who) if each.who in sheets else each for each in self.totals))

    def concerns(self) -> tuple[int, ...]:
        return self.order


class TurnPassed(Turn):
    topic = "turn.begun/1"
    since = 2

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("turn", Whom([self.who])), Detail("round", self.round))


class TurnsEnded(Event):
    topic = "order.ended/1"
    since = 2


def _running(table: AnyTable) -> Turns:
    if turns := TURNS.of(table):
        return turns
    raise no_order()


def _can_act(table: AnyTable, who: int) -> bool:
    """A player who is down keeps their turn, to roll against death or be helped up."""
    character = table.cast[who]
    return not (character.removed or (character.npc and character.down))


def _following(table: AnyTable, turns: Turns) -> tuple[int, int] | None:
    return turn_after(turns.order, turns.turn or turns.order[0], turns.round, partial(_can_act, table))


def way_of(table: AnyTable, command: SetTurns) -> tuple[str, str | None]:
    """What those without a total go by, and the deck if one is known."""
    joined = _running(table) if command.join else Turns((), {})
    if all(entrant.total is not None for entrant in command.entrants):
        return command.by or "", command.deck
    rule = str(table.rules.get("initiative", OFF))
    return command.by or joined.by or ("" if rule == OFF else rule), command.deck or joined.deck or None


def _set_order(facts: EntryFacts, command: SetTurns, chance: Chance) -> None:
    table = facts.table
    before = _running(table) if command.join else Turns((), {})
    entering = [table.sheet(entrant.who) for entrant in command.entrants]
    check_once_each(before.order, entering)
    check_numbers(*(entrant.total for entrant in command.entrants))
    totals = {entrant.who: entrant.total for entrant in command.entrants if entrant.total is not None}
    sides = {side: character for side, character in enumerate(entering) if character.id not in totals}
    by, deck = way_of(table, command)
    pile = pile_of(table, deck) if by == BY_CARDS else None
    _check_way(command, before, by, pile, given=bool(totals))
    if not command.join:
        if pile:
            _end_round(facts)
        gather_cards(facts)
    if pile:
        totals = deal_places(facts, pile, entering, chance)
    elif sides:
        totals |= roll_places(facts, by, sides, chance)
    places = tuple(Entrant(character.id, totals[character.id]) for character in entering)
    order = _placed(before, {character.id: totals[character.id] for character in entering})
    facts.state(TurnsSet(order, places, by, pile.name if pile else "", command.join))
    if not command.join:
        first = next((who for who in order if _can_act(table, who)), order[0])
        facts.state(TurnPassed(*as_played(table, order) or (first, 1)))


def _check_way(command: SetTurns, before: Turns, by: str, pile: Pile | None, *, given: bool) -> None:
    check_printable(by)
    to_roll = any(entrant.total is None for entrant in command.entrants)
    if to_roll and not by:
        raise Refusal(
            tr("Say what to roll, as in: initiative with d20+@dex. To say it once for all: rule initiative=d20+@dex")
        )
    if pile and given:
        raise Refusal(tr("Cards and totals cannot be compared. Deal everyone a card, or give everyone a total."))
    if command.deck is not None and not pile:
        raise Refusal(tr("Only cards come from a deck. Type: initiative with cards from DECK"))
    if command.join and fold(before.deck) != fold(pile.name if pile else ""):
        if before.deck:
            raise Refusal(tr("This order was dealt from {deck}. Type: initiative --join WHO", deck=before.deck))
        raise Refusal(tr("This order goes by totals, not cards. Type: initiative --join WHO=N"))


def _placed(before: Turns, entering: Mapping[int, int]) -> tuple[int, ...]:
    """Highest first. Each goes in after anyone they tie with, so ties keep the order named."""
    order, totals = list(before.order), {**before.totals, **entering}
    for who, total in entering.items():
        slower = (at for at, other in enumerate(order) if (theirs := totals[other]) is not None and theirs < total)
        order.insert(next(slower, len(order)), who)
    return tuple(order)


def _end_round(facts: EntryFacts) -> None:
    """Where cards are dealt every round, the new deal is what ends the round's last turn."""
    turns = TURNS.of(facts.table)
    if turns and turns.deck and turns.turn and (after := _following(facts.table, turns)) and after[1] > turns.round:
        end_turn(facts, turns.turn)


def _pass_turn(facts: EntryFacts, command: PassTurn, chance: Chance) -> None:
    turns = _running(facts.table)
    after = as_played(facts.table, turns.order, (turns.turn, turns.round)) or _following(facts.table, turns)
    if after is None:
        raise Refusal(tr("Nobody in the order can act. End it with: initiative --end"))
    facts.state(TurnPassed(*after))


def _end_order(facts: EntryFacts, command: EndTurns, chance: Chance) -> None:
    _running(facts.table)
    facts.state(TurnsEnded())
    gather_cards(facts)


def _end_with(facts: EntryFacts, before: AnyTable, fact: SceneOpened | SessionEnded) -> None:
    if TURNS.of(before):
        facts.state(TurnsEnded())
        gather_cards(facts)


def _order_set(table: AnyTable, event: TurnsSet) -> AnyTable:
    totals = {entrant.who: entrant.total for entrant in event.totals}
    if event.joined and (turns := TURNS.of(table)):
        joined = replace(turns, order=event.order, totals={**turns.totals, **totals}, by=turns.by or event.by)
        return TURNS.on(table, joined)
    return TURNS.on(table, Turns(event.order, totals, event.by, event.deck))


def _turn_passed(table: AnyTable, event: TurnPassed) -> AnyTable:
    turns = TURNS.of(table)
    return TURNS.on(table, turns and replace(turns, turn=event.who, round=event.round))


RULES = FeatureRules(
    decide={SetTurns: _set_order, EndTurns: _end_order, PassTurn: _pass_turn},
    evolve={
        InitiativeRolled: lambda table, event: table,
        TurnsSet: _order_set,
        TurnPassed: _turn_passed,
        TurnsEnded: lambda table, event: TURNS.on(table, None),
    },
    follow={SceneOpened: _end_with, SessionEnded: _end_with, RuleSet: check_rule_is_known},
    turn=lambda table: turns.turn if (turns := TURNS.of(table)) else None,
    house={"initiative": HouseRule(None, (BY_CARDS, OFF), check=check_initiative_rule, since=2)},
)

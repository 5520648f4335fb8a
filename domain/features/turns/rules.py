"""The order of turns, in every game that has none of its own."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Self

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.decks.piles import Pile
from rollbook.domain.features.decks.rules import pile_of
from rollbook.domain.features.tags.rules import end_turn
from rollbook.domain.features.tags.state import TagCleared, tags_where
from rollbook.domain.features.turns.initiative import (
    BY_CARDS,
    InitiativeRolled,
    check_initiative_rule,
    check_rule_is_known,
    deal_places,
    gather_cards,
    roll_places,
    tie_break,
)
from rollbook.domain.kernel.event import Detail, Event, Whom
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import NewerCommand
from rollbook.domain.table.events import RuleSet, SceneOpened, SessionEnded
from rollbook.domain.table.order import Turn, TurnEnded, as_played, can_act, check_once_each, no_order, turn_after
from rollbook.domain.table.owed import let_off
from rollbook.domain.table.rules import OFF, EntryFacts, FeatureRules, HouseRule
from rollbook.domain.table.state import AnyTable, FeatureState
from rollbook.domain.table.validity import check_numbers
from rollbook.domain.table.versions import ACTIONS_SINCE


class Entrant(Value):
    who: int
    total: int | None = None
    """Given where it is not rolled here."""
    leader: int = 0
    """Whose roll and turn they share, if not their own."""


class Turns(Value):
    order: tuple[int, ...]
    totals: Mapping[int, int | None]
    by: str = ""
    deck: str = ""
    """How the order was made, which is how a latecomer joins it."""
    turn: int | None = None
    round: int = 0
    leaders: Mapping[int, int] = {}
    """For each who shares another's turn."""

    def with_whom(self, who: int) -> list[int]:
        leader = self.leaders.get(who, who)
        return [each for each in self.order if self.leaders.get(each, each) == leader]


TURNS: FeatureState[Turns | None] = FeatureState("turns", None)


class SetTurns(NewerCommand, tag="turns.initiative"):
    entrants: tuple[Entrant, ...]
    by: str | None = None
    """An expression, or `cards`. None leaves it to the order being joined, or to the house rule."""
    deck: str | None = None
    join: bool = False
    called: bool = False
    """Whether it answers a call, and so enters whatever order the other answers are making."""

    @property
    def since(self) -> int:
        return ACTIONS_SINCE if self.called or any(each.leader for each in self.entrants) else 2

    @property
    def called_on(self) -> tuple[int, ...]:
        return tuple(each.who for each in self.entrants) if self.called else ()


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
    anew: bool = False
    """Whether it takes back the first turn, which had been given before everyone had rolled."""

    @property
    def is_well_formed(self) -> bool:
        return 0 < len(self.order) == len(set(self.order))

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("order", Whom(self.order)),)

    def holds(self) -> tuple[int, ...]:
        """A latecomer's place rests on everyone's total."""
        return self.order if self.joined and not self.deck else ()

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(
            self, totals=tuple(replace(each, total=None) if each.who in sheets else each for each in self.totals)
        )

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


def _following(table: AnyTable, turns: Turns) -> tuple[int, int] | None:
    last = turns.with_whom(turns.turn or turns.order[0])[-1]
    return turn_after(turns.order, last, turns.round, partial(can_act, table))


def _keeps_order(table: AnyTable, command: SetTurns) -> Turns | None:
    """The order that a line adds to, or that it moves some of those in."""
    if command.join:
        return _running(table)
    turns = TURNS.of(table)
    if turns is None or command.called or table.rules_version < ACTIONS_SINCE:
        return turns if command.called else None
    named = {each.who for each in command.entrants}
    present = {who for who in turns.order if not table.cast[who].removed}
    # With newcomers it is a new fight, unless that would leave a player out.
    is_some = named < present or (named & present and any(table.cast[who].is_player for who in present - named))
    return turns if named and is_some and not turns.deck and command.by != BY_CARDS else None


def way_of(table: AnyTable, command: SetTurns) -> tuple[str, str | None]:
    """What those without a total go by, and the deck if one is known."""
    joined = _keeps_order(table, command) or Turns((), {})
    if all(entrant.total is not None for entrant in command.entrants):
        return command.by or "", command.deck
    rule = str(table.rules.get("initiative", OFF))
    return command.by or joined.by or ("" if rule == OFF else rule), command.deck or joined.deck or None


def _set_order(facts: EntryFacts, command: SetTurns, chance: Chance) -> None:
    table, kept = facts.table, _keeps_order(facts.table, command)
    entering = [table.sheet(entrant.who) for entrant in command.entrants]
    before = kept or Turns((), {})
    if not command.join:
        before = replace(before, order=tuple(who for who in before.order if all(who != each.id for each in entering)))
    check_once_each(before.order, entering)
    check_numbers(*(entrant.total for entrant in command.entrants))
    leaders = {each.who: each.leader for each in command.entrants if each.leader}
    if not {*leaders.values()} <= {each.id for each in entering} - leaders.keys():
        raise Refusal(tr("Those who go together are named together, as in: initiative Goblin1-4 together"))
    totals = {entrant.who: entrant.total for entrant in command.entrants if entrant.total is not None}
    sides = {side: each for side, each in enumerate(entering) if each.id not in totals and each.id not in leaders}
    by, deck = way_of(table, command)
    pile = pile_of(table, deck) if by == BY_CARDS else None
    _check_way(replace(command, join=kept is not None), before, by, pile, given=bool(totals))
    round = 1 if kept else _end_round(facts, is_dealt=pile is not None)
    if not kept:
        gather_cards(facts)
    if pile:
        totals = deal_places(facts, pile, list(sides.values()), chance)
    elif sides:
        totals |= roll_places(facts, by, sides, chance)
    places = tuple(
        Entrant(each.id, totals[leaders.get(each.id, each.id)], leaders.get(each.id, 0)) for each in entering
    )
    order = _placed(before, places, partial(tie_break, facts, by or before.by))
    first = next((who for who in order if can_act(table, who)), order[0])
    anew = command.called and kept is not None and _is_unplayed(table, kept) and first != kept.turn
    facts.state(TurnsSet(order, places, by, pile.name if pile else "", kept is not None, anew))
    if anew and kept and kept.turn:
        let_off(facts, kept.turn, ("turn", "death"))
    if anew or not kept:
        facts.state(TurnPassed(*as_played(table, order) or (first, round)))


def _is_unplayed(table: AnyTable, turns: Turns) -> bool:
    return (turns.round, turns.turn) == (1, next((who for who in turns.order if can_act(table, who)), None))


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


def _placed(before: Turns, entering: Sequence[Entrant], modifier: Callable[[int], int]) -> tuple[int, ...]:
    """Highest first. Ties go to the higher modifier, and then keep the order named. A group stays in one piece."""
    order, totals = list(before.order), {**before.totals, **{each.who: each.total for each in entering}}
    leaders = {**before.leaders, **{each.who: each.leader or each.who for each in entering}}

    def is_ahead(who: int, other: int) -> bool:
        mine, theirs = totals[who], totals[other]
        if mine is None or theirs is None or mine != theirs:
            return mine is not None and theirs is not None and mine > theirs
        return modifier(who) > modifier(leaders.get(other, other))

    for each in entering:
        if each.leader:
            order.insert(max(at for at, other in enumerate(order) if leaders.get(other) == each.leader) + 1, each.who)
        else:
            order.insert(
                next((at for at, other in enumerate(order) if is_ahead(each.who, other)), len(order)), each.who
            )
    return tuple(order)


def _end_round(facts: EntryFacts, *, is_dealt: bool) -> int:
    """A new order on a round's last turn ends that turn. Gives the round that it begins."""
    turns = TURNS.of(facts.table)
    if not (turns and turns.turn and (after := _following(facts.table, turns)) and after[1] > turns.round):
        return 1
    if facts.table.rules_version >= ACTIONS_SINCE:
        for who in turns.with_whom(turns.turn):
            facts.state(TurnEnded(who))
        return after[1]
    if is_dealt and turns.deck:
        end_turn(facts, turns.turn)
    return 1


def _pass_turn(facts: EntryFacts, command: PassTurn, chance: Chance) -> None:
    turns = _running(facts.table)
    after = as_played(facts.table, turns.order, (turns.turn, turns.round)) or _following(facts.table, turns)
    if after is None:
        raise Refusal(tr("Nobody in the order can act. End it with: initiative --end"))
    facts.state(TurnPassed(*after))


def _end_order(facts: EntryFacts, command: EndTurns, chance: Chance) -> None:
    _running(facts.table)
    _close(facts)


def _end_with(facts: EntryFacts, before: AnyTable, fact: SceneOpened | SessionEnded) -> None:
    if TURNS.of(before):
        _close(facts)


def _close(facts: EntryFacts) -> None:
    facts.state(TurnsEnded())
    gather_cards(facts)
    for who, tag in tags_where(facts.table, lambda tag: tag.until):
        facts.state(TagCleared(who, tag.name))


def _order_set(table: AnyTable, event: TurnsSet) -> AnyTable:
    totals = {entrant.who: entrant.total for entrant in event.totals}
    leaders = {each.who: each.leader for each in event.totals if each.leader}
    if not (event.joined and (turns := TURNS.of(table))):
        return TURNS.on(table, Turns(event.order, totals, event.by, event.deck, leaders=leaders))
    turns = replace(turns, order=event.order, totals={**turns.totals, **totals}, by=turns.by or event.by)
    leaders |= _regrouped(turns, totals.keys())
    return TURNS.on(table, replace(turns, leaders=leaders, turn=None if event.anew else turns.turn))


def _regrouped(turns: Turns, moved: Collection[int]) -> dict[int, int]:
    """The groups that are left. The first of each leads it."""
    groups = {who: [each for each in turns.with_whom(who) if each not in moved] for who in turns.leaders}
    return {who: group[0] for who, group in groups.items() if who in group[1:]}


def _turn_passed(table: AnyTable, event: TurnPassed) -> AnyTable:
    turns = TURNS.of(table)
    return TURNS.on(table, turns and replace(turns, turn=event.who, round=event.round))


RULES = FeatureRules(
    decide={SetTurns: _set_order, EndTurns: _end_order, PassTurn: _pass_turn},
    evolve={
        InitiativeRolled: lambda table, event: table,
        TurnsSet: _order_set,
        TurnPassed: _turn_passed,
        TurnEnded: lambda table, event: table,
        TurnsEnded: lambda table, event: TURNS.on(table, None),
    },
    follow={SceneOpened: _end_with, SessionEnded: _end_with, RuleSet: check_rule_is_known},
    sharing_turn=lambda table, who: turns.with_whom(who) if (turns := TURNS.of(table)) and turns.leaders else (),
    turn=lambda table: turns.turn if (turns := TURNS.of(table)) else None,
    house={"initiative": HouseRule(None, (BY_CARDS, OFF), check=check_initiative_rule, since=2)},
)

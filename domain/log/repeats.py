"""Re-rolls: which faces one keeps, what it costs, and when it may be made."""

from collections import Counter
from typing import cast

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.faces import DiceRolled, Drawn
from rollbook.domain.chance.keeping import Kept
from rollbook.domain.dice.expression import dice_in, may_go_on
from rollbook.domain.dice.parser import parse, parses
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import OutOfSight, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Ruling, SealedLine, SecretLine
from rollbook.domain.log.entry import Facts, Repeat, Statement, draws_in, has_no_dice, is_spoiled
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.commands import Command
from rollbook.domain.table.decide import Deciding, decide
from rollbook.domain.table.owed import RollOwed, RollSettled
from rollbook.domain.table.results import OUTCOMES, FurtherRoll, Resolved, RollResolved, last_result
from rollbook.domain.table.rules import check_newer_rules
from rollbook.domain.table.state import AnyTable

MOST_TRIES = 20
KINDS = ("attack", "save", "damage")
"""The words that pick one of an action's rolls."""
_FURTHEST_BACK = 100
_IDLE = frozenset({"roll", "check", "note", "scene", "secret", "ask", "propose", "decline"})
"""The verbs that leave a seat free to roll again. No sheet decides this, so every copy of the log agrees."""


def tries_before(ledger: Ledger, repeat: Repeat) -> list[Repeat]:
    """The re-rolls that lead to this one, oldest first, and then itself."""
    found = [repeat]
    while earlier := repeat_in(ledger, found[0].entry):
        found.insert(0, earlier)
    return found


def repeat_in(ledger: Ledger, number: int) -> Repeat | None:
    return ledger.said(number).repeat or ledger.entry(number).said.repeat


def dice_lying(ledger: Ledger, number: int) -> list[Kept]:
    """Each side's, as an entry left them."""
    repeat = repeat_in(ledger, number)
    lying, new = kept_by(ledger, repeat) if repeat else [], list[Kept]()
    waiting = list(range(len(lying)))
    for drawn in (fact for fact in ledger.facts(number) if isinstance(fact, DiceRolled)):
        if (at := next((at for at in waiting if lying[at].side == drawn.side), None)) is None:
            new.append(Kept.of(drawn))
        else:
            waiting.remove(at)
            lying[at] = lying[at].with_new(drawn)
    return lying + new


def kept_by(ledger: Ledger, repeat: Repeat) -> list[Kept]:
    lying = dice_lying(ledger, repeat.entry)
    at = next((at for at, each in enumerate(lying) if each.side == repeat.side), None)
    return [each.picked_up(repeat.places) if place == at else each for place, each in enumerate(lying)]


def result_on(ledger: Ledger, number: int, side: int) -> Resolved | None:
    """The roll that a side's dice are part of."""
    facts = ledger.facts(number)
    further = (fact.result for fact in facts if isinstance(fact, FurtherRoll) and fact.place == side)
    return next(further, last_result(facts))


def decide_again(ledger: Ledger, table: AnyTable, command: Command, repeat: Repeat, chance: Chance) -> Facts:
    """It pays for the earlier re-rolls too, since those are void. What it calls for is owed to the first entry."""
    rules, costs = ledger.game.rules, Counter[tuple[int, str]]()
    for each in tries_before(ledger, repeat):
        costs[each.who, each.counter] += each.cost
    paying = Deciding(rules, table)
    for (who, counter), cost in (+costs).items():
        paying.play(rules.features.cost(who, counter, cost))
    chance.keep(kept_by(ledger, repeat))
    first, facts = ledger.first_try(repeat.entry), list[Event]()
    for fact in decide(rules, paying.table, command, chance):
        if isinstance(fact, RollOwed) or (isinstance(fact, RollSettled) and fact.entry == table.entry):
            facts.append(replace(fact, entry=first))
        elif not (isinstance(fact, Drawn) and has_no_dice(fact)):
            facts.append(fact)
    return (*paying.facts, *facts)


def places_pushed(ledger: Ledger, number: int, side: Kept) -> tuple[int, ...]:
    push, result = ledger.game.rules.push, result_on(ledger, number, side.side)
    if push is None or not isinstance(result, RollResolved) or result.side.who != side.who:
        raise Refusal(tr("That roll cannot be pushed. To roll its dice again, type: reroll {entry}", entry=number))
    if (earlier := repeat_in(ledger, number)) and any(each.push for each in tries_before(ledger, earlier)):
        raise Refusal(tr("A roll is pushed only once."))
    if ledger.sheets.is_closed(number):
        raise OutOfSight(tr("That is only what players see of a secret. Give the line in full."))
    if not (keep := push(result)):
        return ()
    if not (places := tuple(at for at, (_, face) in enumerate(side.dice, 1) if face not in keep)):
        raise Refusal(tr("Every die of that roll stays, so there is none to push."))
    return places


def check_repeat(ledger: Ledger, said: Statement, repeat: Repeat) -> None:
    check_newer_rules(ledger.table, versions.REPEATS_SINCE)
    number, before = repeat.entry, ledger.said(repeat.entry)
    if not ledger.is_play(number) or ledger.is_voided(number) or is_spoiled(ledger.entry(number)):
        raise no_dice_in(number)
    was_tied = ledger.entry(number).said.tie
    is_placed = (said.on, said.after, said.call, said.batch) != (None,) * 4
    if (
        is_placed
        or (said.tie and said.tie.entry) != (was_tied and ledger.latest_try(was_tied.entry))
        or not _is_same(said, before)
    ):
        raise Refusal(tr("A re-roll is the same line as the entry that it repeats."))
    if len(tries_before(ledger, repeat)) > MOST_TRIES:
        raise Refusal(tr("A roll is rolled again at most {limit} times.", limit=MOST_TRIES))
    if SecretLine not in (type(said.command), type(before.command)):
        check_dice(ledger, said, repeat)
    if not said.secret:
        _check_no_ruling_lost(ledger, repeat)
    if said.actor:
        _check_own(ledger, said.actor, repeat)


def _check_no_ruling_lost(ledger: Ledger, repeat: Repeat) -> None:
    further = {fact.place for fact in ledger.facts(repeat.entry) if isinstance(fact, FurtherRoll)}
    amended = max((each.number for each in ledger.amendments(repeat.entry)), default=0)
    for number in ledger.rulings_on(repeat.entry):
        ruling = cast(Ruling, ledger.entry(number).said.command)
        is_on_another = ruling.place != (repeat.side if repeat.side in further else None)
        if is_on_another and ruling.verdict in OUTCOMES and number > amended and not ledger.is_voided(number):
            raise Refusal(
                tr("The ruling at entry {entry} would be lost. Undo it, roll again, and give it anew.", entry=number)
            )


def no_dice_in(number: int) -> Refusal:
    return Refusal(tr("Entry {entry} has no such dice to roll again.", entry=number))


def _is_same(said: Statement, before: Statement) -> bool:
    """As far as this copy can see both."""
    one, other = said.command, before.command
    if said.secret != before.secret or one.is_sealed or other.is_sealed:
        return said.secret == before.secret and (said.secret or one.verb == other.verb)
    return one.public() == other.public()


def check_dice(ledger: Ledger, said: Statement, repeat: Repeat) -> None:
    number, facts = repeat.entry, ledger.facts(repeat.entry)
    side = next((each for each in dice_lying(ledger, number) if each.side == repeat.side), None)
    has_cards = any(not isinstance(drawn, DiceRolled) for drawn in draws_in(facts))
    if (
        side is None
        or side.who != repeat.who
        or has_cards
        or ((result := last_result(facts)) and result.roll != number)
    ):
        raise no_dice_in(number)
    if repeat.counter or repeat.cost:
        _check_cost(ledger, repeat)
    if isinstance(said.command, SealedLine):
        return
    if repeat.push and repeat.places != places_pushed(ledger, number, side):
        raise Refusal(tr("A push rolls the dice that the game says."))
    if repeat.places:
        _check_places(ledger, repeat, side)


def _check_cost(ledger: Ledger, repeat: Repeat) -> None:
    paying = Deciding(ledger.game.rules, ledger.table_for(repeat.entry))
    for each in tries_before(ledger, repeat):
        if each.counter or each.cost:
            paying.play(ledger.game.rules.features.cost(each.who, each.counter, each.cost))


def _check_places(ledger: Ledger, repeat: Repeat, side: Kept) -> None:
    if [*repeat.places] != sorted({*repeat.places} & {*range(1, len(side.dice) + 1)}):
        raise Refusal(
            tr("Name each die once, by its place from 1 to {count}. Real faces follow a lone =.", count=len(side.dice))
        )
    if goes_on(ledger, repeat.entry, side):
        raise Refusal(tr("Dice that explode or are re-rolled can only be rolled again all together."))
    if side.sum is not None:
        raise Refusal(tr("Only their sum is on record, so they are rolled again all together."))


def goes_on(ledger: Ledger, number: int, side: Kept) -> bool:
    """Whether one of a side's faces could call for another, so that a place would not name a die."""
    result = result_on(ledger, number, side.side)
    if not isinstance(result, RollResolved):
        return any(die == 100 for die, _ in side.dice)
    text = result.stood_for or result.label
    return parses(text) and any(map(may_go_on, dice_in(parse(text))))


def is_open_to_seats(ledger: Ledger, number: int, who: int) -> bool:
    """Until something happens that could follow from it, or the seat rolls again."""
    for later in ledger.plays(ledger.position(number) + 1):
        if not ledger.is_voided(later.number):
            facts = ledger.facts(later.number)
            if ledger.said(later.number).command.verb not in _IDLE or any(each.who == who for each in draws_in(facts)):
                return False
    return True


def _check_own(ledger: Ledger, who: int, repeat: Repeat) -> None:
    if repeat.who != who:
        raise Refusal(tr("A seat rolls again only its own dice."))
    if not is_open_to_seats(ledger, repeat.entry, who):
        raise Refusal(tr("Play has gone on since entry {entry}. Ask the GM to play it for you.", entry=repeat.entry))
    if repeat.counter:
        # The players' copy may not show what the earlier tries cost, but it shows what is left.
        Deciding(ledger.game.rules, ledger.table).play(
            ledger.game.rules.features.cost(who, repeat.counter, repeat.cost)
        )


def could_keep(ledger: Ledger, said: Statement) -> list[Kept]:
    """For a copy that cannot see which dice were picked up."""
    return dice_lying(ledger, said.repeat.entry) if said.repeat else []


def latest_rolls(ledger: Ledger) -> dict[int, int]:
    """The one that each seat could still roll again."""
    found: dict[int, int] = {}
    since: set[int] = set()
    for position in range(ledger.play_count - 1, max(0, ledger.play_count - _FURTHEST_BACK), -1):
        number = ledger.played_at(position).number
        if not ledger.is_voided(number):
            rollers = {each.who for each in dice_lying(ledger, number) if each.dice}
            found |= dict.fromkeys(rollers - since, number)
            since |= rollers | {each.who for each in draws_in(ledger.facts(number))}
            if ledger.said(number).command.verb not in _IDLE:
                break
    return found

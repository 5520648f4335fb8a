"""Reading `reroll` and `push`."""

from typing import Any

from rollbook.domain.chance.keeping import Kept
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.log.corrections.rulings import current_result, on_whom, roll_behind
from rollbook.domain.log.entry import Repeat, Statement, Tie
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.repeats import KINDS, dice_lying, latest_rolls, no_dice_in, places_pushed, result_on
from rollbook.domain.log.versions import REPEATS_SINCE
from rollbook.domain.syntax.reader import Reader, entry_number
from rollbook.domain.syntax.words import is_option
from rollbook.domain.table.results import PLACES
from rollbook.domain.table.rules import check_newer_rules
from rollbook.domain.table.state import GM


def read_repeat(ledger: Ledger, reader: Reader[Any], actor: int = GM, amended: int | None = None) -> Statement:
    """It is stored with the command of the entry that it rolls again. A seat may leave out the number."""
    check_newer_rules(ledger.table, REPEATS_SINCE)
    reader.faces()
    line, draw, push = reader.line, reader.flag("--draw"), reader.line.verb == "push"
    if reader.peek().removeprefix("#").isdecimal() or not actor:
        number = ledger.entry(entry_number(reader.take(tr("an entry number")))).subject
    else:
        number = latest_rolls(ledger).get(actor) or reader.misuse(tr("There is no roll of yours to roll again"))
    was = ledger.entry(amended).said.repeat if amended else None
    number = was.entry if was and ledger.first_try(number) == ledger.first_try(was.entry) else ledger.latest_try(number)
    side = _side(ledger, reader, number, actor)
    places = []
    while not push and WHOLE.fullmatch(reader.peek()):
        places.append(reader.number(tr("a die's place")))
    counter, cost = "", 0
    if reader.accept("spend"):
        word = reader.take(tr("a counter"))
        counter, cost = reader.own_stats.get(fold(word), word), reader.number(tr("the amount")) if reader else 1
    reader.finish()
    picked = places_pushed(ledger, number, side) if push else tuple(sorted(places))
    is_whole = picked == tuple(range(1, len(side.dice) + 1)) and not push
    repeat = Repeat(number, side.who, side.side, () if is_whole else picked, counter, cost, push)
    before, tie = ledger.said(amended or number), None if amended else ledger.entry(number).said.tie
    tie = tie and tie_to(ledger, tie.entry)
    return Statement(
        before.command, line.text, reader.typed, line.why, before.secret, tie=tie, draw=draw, repeat=repeat
    )


def tie_to(ledger: Ledger, entry: int) -> Tie:
    now = current_result(ledger, roll := ledger.latest_try(roll_behind(ledger, entry)))
    return Tie(roll, now.result.outcome if now else None)


def _side(ledger: Ledger, reader: Reader[Any], number: int, actor: int) -> Kept:
    """The first roll that fits the name and the kind. A name is the roller's, or that of an attack's target."""
    sides = [each for each in dice_lying(ledger, number) if actor in (GM, each.who)]
    while reader and not WHOLE.fullmatch(word := reader.peek()) and word != "spend" and not is_option(reader.words[0]):
        results = [(each, result_on(ledger, number, each.side)) for each in sides]
        if word in KINDS:
            reader.take("")
            sides = [each for each, result in results if getattr(result, "kind", "") == word]
        else:
            who = reader.who().id
            places = {each.side % PLACES for each, result in results if result and on_whom(result) == who != each.who}
            sides = [each for each in sides if each.who == who] or [
                each for each in sides if each.side % PLACES in places
            ]
    if not sides:
        raise no_dice_in(number)
    return sides[0]

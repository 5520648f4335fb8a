"""Reading `ruling`."""

from collections.abc import Mapping
from typing import Any, cast

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.log.commands import Ruling, Verdict
from rollbook.domain.log.corrections.rulings import grades_for, judged_rolls, on_whom, roll_behind
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.results import Outcome, RollResolved

_VERDICTS: dict[str, Verdict] = {"stands": "stands", "success": "success", "partial": "partial", "failure": "failure"}


def read_ruling(ledger: Ledger, reader: Reader[Any], entry: int) -> Ruling:
    number, word = ledger.latest_try(roll_behind(ledger, entry)), reader.take(tr("a verdict"))
    if fold(word) == "stands":
        return Ruling(number, "stands")
    place = _place_ruled(ledger, reader, number)
    roll = dict(judged_rolls(ledger.facts(number))).get(place)
    grades = grades_for(ledger, roll)
    word = keyword(word, {**_VERDICTS, **grades}, tr("a ruling"))
    if word in grades:
        return Ruling(number, grades[word], place, word)
    return Ruling(
        number, _VERDICTS[word], place, _plainest(grades, word, cast(RollResolved, roll).grade) if grades else ""
    )


def _plainest(grades: Mapping[str, Outcome], outcome: str, was: str) -> str:
    """The grade for a ruling that gives only the outcome. A `failure-fear` becomes a `success-fear`."""
    fitting = [name for name, its in grades.items() if its == outcome]
    alike = [name for name in fitting if name == was or name.partition("-")[1:] == ("-", was.partition("-")[2])]
    return next(iter(alike or (fitting[::-1] if outcome == "success" else fitting)), "")


def _place_ruled(ledger: Ledger, reader: Reader[Any], number: int) -> int | None:
    """Of an action's rolls, the first that fits the name and the kind, if either is given."""
    rolls = judged_rolls(ledger.facts(number))
    if len(rolls) > 1 and not reader and len({on_whom(roll) for _, roll in rolls}) > 1:
        name = ledger.names[on_whom(rolls[0][1])]
        reader.warn(
            tr("That ruling is on the roll for {name}. For another's, put their name after the outcome.", name=name)
        )
    is_narrowed = bool(reader)
    while reader:
        if (kind := reader.peek()) in ("attack", "save"):
            rolls = [each for each in rolls if getattr(each[1], "kind", "") == kind]
            reader.take("")
        else:
            who = reader.who().id
            rolls = [each for each in rolls if on_whom(each[1]) == who]
    if is_narrowed and not rolls:
        raise Refusal(tr("Entry {entry} has no such roll to rule on.", entry=number))
    return rolls[0][0] if rolls else None

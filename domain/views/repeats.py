"""The forms by which a page rolls an entry's dice again."""

from collections.abc import Sequence
from contextlib import suppress

from rollbook.domain.chance.keeping import Kept
from rollbook.domain.chance.tally import Face
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import OutOfSight, Refusal
from rollbook.domain.kernel.text import joined
from rollbook.domain.log.corrections.rulings import on_whom
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.repeats import KINDS, dice_lying, goes_on, places_pushed, result_on
from rollbook.domain.log.versions import REPEATS_SINCE
from rollbook.domain.protocol.buttons import Blank, Button, Choice, Form, Place
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import GM
from rollbook.domain.views.phrases import face_text
from rollbook.domain.views.rolls import roll_view

_MOST_TICKS = 12


def repeat_forms(ledger: Ledger, number: int, seat: int = GM) -> list[Form]:
    """For a seat, only of its own dice."""
    table, sides = ledger.table, [each for each in dice_lying(ledger, number) if seat in (GM, each.who) and each.dice]
    if not sides or table.ended or table.rules_version < REPEATS_SINCE or ledger.is_voided(number):
        return []
    payers = [table.cast[each.who] for each in sides if each.who in table.cast]
    counters = dict.fromkeys(
        stat.name
        for each in payers
        for key, stat in each.stats.items()
        if stat.maximum and stat.value and key != health_stat(table)
    )
    blanks = [_which(ledger, number, sides)] if len(sides) > 1 else _dice(ledger, number, sides[0])
    paying = (
        [Blank("choice", tr("Pay with"), "spend ", tuple(Choice(name, quote(name)) for name in counters))]
        if counters
        else []
    )
    place: Place = "plays" if seat == GM else "seat"
    forms = [Form(place, (*blanks, *paying, Button(tr("Roll again"), f"reroll {number}", "*", "real")), id="rerolling")]
    with suppress(Refusal):
        with suppress(OutOfSight):
            places_pushed(ledger, number, sides[0])
        forms.insert(0, Form(place, (Button(tr("Push the roll"), f"push {number}", "*", "real"),), id="pushing"))
    return forms


def _which(ledger: Ledger, number: int, sides: Sequence[Kept]) -> Blank:
    names, choices = ledger.names, dict[str, str]()
    for side in sides:
        result = result_on(ledger, number, side.side)
        if result and result.side.who == side.who:
            view, kind = roll_view(ledger.game, result, names), getattr(result, "kind", "")
            words = f"{quote(names[on_whom(result)])} {kind if kind in KINDS else ''}"
            choices.setdefault(words.strip(), joined(" ", [view.heading, view.target]))
        else:
            choices.setdefault(quote(names[side.who]), names[side.who])
    return Blank(
        "choice", tr("Which roll"), choices=tuple(Choice(label, words) for words, label in choices.items()), needed=True
    )


def _dice(ledger: Ledger, number: int, side: Kept) -> list[Blank]:
    if not 1 < len(side.dice) <= _MOST_TICKS or side.sum is not None or goes_on(ledger, number, side):
        return []
    faces = (face_text(Face(die, face or 0)) for die, face in side.dice)
    return [
        Blank("tick", tr("only die {place}: {face}", place=at, face=face), str(at)) for at, face in enumerate(faces, 1)
    ]

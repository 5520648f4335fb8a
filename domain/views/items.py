"""An entry in the parts that a page lays out."""

from collections.abc import Sequence

from rollbook.domain.chance.decks import as_poker
from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.log.rulings import current_result
from rollbook.domain.messages import tr
from rollbook.domain.table.mechanisms.initiative import InitiativeRolled
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.value import Value
from rollbook.domain.views import phrases
from rollbook.domain.views.story import Teller, Told, note_text, people_in, scene_title


class Item(Value):
    """One entry of the story."""

    told: Told
    people: Sequence[str]
    scene: str | None
    note: str | None
    result: Resolved | None
    heading: str
    remarks: Sequence[phrases.Remark]
    ruled: str | None
    """The outcome that a ruling put in place of the roll's own."""
    rest: str
    """What else the entry did."""
    dealt: Sequence[CardsPicked]
    """Its draws of poker cards, which a page can picture."""


def item(teller: Teller, told: Told) -> Item:
    ledger, names = teller.ledger, teller.names
    result = last_result(told.facts)
    now = current_result(ledger, told.entry.number) if result else None
    rest = told.text
    if result:
        rest = teller.say(tuple(fact for fact in told.facts if fact is not result))
        if result.roll != told.entry.number:
            rest = (
                tr("on entry {entry}: {text}", entry=result.roll, text=rest)
                if rest
                else tr("on entry {entry}", entry=result.roll)
            )
        elif after := told.entry.said.after:
            rest = (
                tr("after entry {entry}: {text}", entry=after, text=rest)
                if rest
                else tr("after entry {entry}", entry=after)
            )
    heading = phrases.heading(ledger.game, result, names) if result else ""
    return Item(
        told,
        people=sorted(names[who] for who in people_in(told, ledger)),
        scene=scene_title(told),
        note=note_text(told),
        result=result,
        heading=tr("initiative with {roll}", roll=heading) if isinstance(result, InitiativeRolled) else heading,
        remarks=phrases.remarks(ledger.game, result, names) if result else (),
        ruled=now.result.outcome if now and now.ruled_by else None,
        rest=rest,
        dealt=[
            fact
            for fact in told.facts
            if isinstance(fact, CardsPicked) and all(as_poker(card) == card for card in fact.cards)
        ],
    )

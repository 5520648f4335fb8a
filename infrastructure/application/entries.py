"""Entries and changes, taken out of a ledger with their names and words."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.turns.rules import TurnsSet
from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.corrections.rejudge import ChangedResult
from rollbook.domain.log.corrections.rulings import current_result
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.views.changes import change_text
from rollbook.domain.views.story import Teller, Told
from rollbook.infrastructure.application.results import ChangeView, EntryView, Explanation, RollView, SheetChange


def entry_view(teller: Teller, told: Told) -> EntryView:
    """Its roll is given as it now stands, whether the entry is that roll or is about it."""
    ledger, names, entry = teller.ledger, teller.names, told.entry
    facts = ledger.facts(entry.subject) if entry.number > 1 else ()
    damages = tuple([(names[fact.who], fact.amount) for fact in facts if isinstance(fact, DamageMarked)])
    roll = None
    if now := current_result(ledger, entry.number):
        rollers = tuple([names[tally.who] for tally in now.result.tallies])
        roll = RollView(now.result, rollers, now.ruled_by, now.result.details(names))
    cards = tuple([card for fact in facts if isinstance(fact, CardsPicked) for card in fact.cards])
    order = tuple([names[who] for fact in facts if isinstance(fact, TurnsSet) for who in fact.order])
    actor, line = names[entry.said.actor], ledger.said(entry.number).line
    return EntryView(told, receipt_of(entry), roll, damages, cards, order, actor, line)


def change_views(ledger: Ledger, changes: Sequence[ChangedResult]) -> tuple[ChangeView, ...]:
    names = ledger.names if changes else {}
    return tuple([ChangeView(change, change_text(ledger.game, change, names)) for change in changes])


def sheet_changes(ledger: Ledger, before: AnyTable, after: AnyTable) -> tuple[SheetChange, ...]:
    from rollbook.domain.views.differences import Shift, differences, shift_text

    names = ledger.names | {who: each.called for who, each in after.cast.items()}

    def text(shift: Shift) -> str:
        name = names[shift.who]
        if shift.who == GM:
            return shift_text(ledger.game, shift)
        if shift.who not in before.cast:
            return tr("{name} is in the game", name=name)
        if shift.who not in after.cast:
            return tr("{name} is not in the game", name=name)
        return f"{name}: {shift_text(ledger.game, shift)}"

    return tuple(
        SheetChange(
            names[shift.who],
            shift.thing,
            shift.before,
            shift.after,
            text(shift),
        )
        for shift in differences(ledger.game, before, after)
    )


def explanation(ledger: Ledger, number: int, latest: int | None = None) -> Explanation:
    from rollbook.domain.views.explanation import explain

    teller = Teller(ledger)
    return Explanation(entry_view(teller, teller.tell(ledger.entry(number))), tuple(explain(teller, number, latest)))

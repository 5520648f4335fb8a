"""Changes and explanations, taken out of a ledger with their names and words."""

from collections.abc import Mapping, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.corrections.rejudge import ChangedResult
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.views.changes import change_text
from rollbook.domain.views.entries import Teller
from rollbook.infrastructure.results import ChangeView, Explanation, SheetChange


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


def explanation(
    ledger: Ledger, number: int, latest: int | None = None, mended: Mapping[int, Sequence[str]] = {}
) -> Explanation:
    from rollbook.domain.views.explanation import explain

    teller = Teller(ledger, mended=mended)
    view = teller.tell(ledger.entry(number))
    return Explanation(view, tuple(explain(teller, number, latest)), secret=view.secret)

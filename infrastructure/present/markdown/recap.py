"""The full history in Markdown: every entry, undone ones too."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import joined
from rollbook.domain.log.corrections.rulings import all_disputes
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.views.entries import EntryView, Teller
from rollbook.domain.views.roll_counts import RollCounts, count_rolls
from rollbook.domain.views.sheets import meter_text, sheets
from rollbook.infrastructure.logformat.session import Session, heading_of
from rollbook.infrastructure.present.markdown.escaping import plain
from rollbook.infrastructure.progress import tracked


def recap(evenings: Sequence[Session]) -> Iterator[bytes]:
    return (f"{line}\n".encode() for evening in evenings for line in _recap(evening))


def _recap(evening: Session) -> Iterator[str]:
    ledger = evening.ledger
    teller = Teller(ledger)
    yield f"# {plain(heading_of(ledger, evening.name))}\n"
    if evening.seeds.table and any(ledger.sheets.sheets_under(entry.subject) for entry in ledger.entries):
        yield tr("The GM's copy. It shows hidden sheets: keep it from the players.") + "\n"
    yield tr("An evening of {game}, {date}.", game=ledger.game.title, date=plain(ledger.entries[0].at[:10])) + " "
    yield _rolls_text(count_rolls(ledger)) + "\n"
    for entry in tracked(ledger.entries, tr("writing")):
        told = teller.tell(entry)
        title = told.scene
        why = f"\n*{plain(told.why)}*\n" if told.why.strip() else ""
        yield f"\n## {plain(title)}\n{why}" if title else _item(told)
    if disputes := all_disputes(ledger):
        yield _heading(tr("Disputes"))
        for disputed in disputes:
            yield _item(teller.tell(disputed.dispute))
            yield from [f"  {_item(teller.tell(disputed.ruling))}"] if disputed.ruling else []
    yield _heading(tr("At the end") if ledger.table.ended else tr("As it stands"))
    for sheet in sheets(ledger.game, ledger.table):
        details = joined("; ", [f"{meter.label}: " + meter_text(meter) for meter in sheet.meters])
        yield f"- **{plain(sheet.title + ':')}** {plain(details)}"
    yield "\n" + tr("Receipt: {receipt}.", receipt=f"`{receipt_of(ledger.entries[-1])}`") + " "
    command = "`rollbook verify FILE --receipt RECEIPT`"
    yield tr("Check it against the JSON Lines export with {command}.", command=command) + "\n"


def _rolls_text(rolls: RollCounts) -> str:
    own = _own_rolls_text(rolls)
    return f"{own} " + tr("Imported from another tool: {count}.", count=rolls.imported) if rolls.imported else own


def _own_rolls_text(rolls: RollCounts) -> str:
    if rolls.joint:
        return tr(
            "Rolls: {generated} generated from the seed, {joint} with joint dice, {entered} made by hand.",
            generated=rolls.generated,
            joint=rolls.joint,
            entered=rolls.entered,
        )
    return tr(
        "Rolls: {generated} generated from the seed, {entered} made by hand.",
        generated=rolls.generated,
        entered=rolls.entered,
    )


def _heading(title: str) -> str:
    return f"\n## {title}\n"


def _item(told: EntryView) -> str:
    text = plain(told.note or told.text)
    text = text if told.in_force else f"~~{text}~~"
    why = f" — *{plain(told.why)}*" if told.why.strip() else ""
    said_of_it = [tr("joint dice"), *told.marks] if told.logged.source == "joint" else told.marks
    marks = f" ({plain(joined('; ', said_of_it))})" if said_of_it else ""
    return f"- **{told.number}** {text}{why}{marks}"

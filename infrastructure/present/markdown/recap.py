"""The full history in Markdown: every entry, undone ones too."""

import re
from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.corrections.rulings import all_disputes
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.views.references import in_words
from rollbook.domain.views.rolls import RollCounts, count_rolls
from rollbook.domain.views.sheets import meter_text, sheets
from rollbook.domain.views.story import Teller, Told, note_text, scene_title
from rollbook.infrastructure.logformat.session import Session, heading_of
from rollbook.infrastructure.present.csv.hidden_sheets import tells_hidden_sheet
from rollbook.infrastructure.progress import tracked

_MARKS = re.compile(r"[\\`*_\[\]|~#$@&<>]|(?<=\w):(?=//)|(?<=www)\.")
"""CommonMark and Discord both take a backslash before any of these. Discord shows an entity as typed."""


def plain(text: str) -> str:
    """Text that stays text. It never begins a line, so marks that work only there need no escape."""
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def recap(evenings: Sequence[Session]) -> Iterator[bytes]:
    for evening in evenings:
        with in_words():
            lines = list(_recap(evening))
        yield from (f"{line}\n".encode() for line in lines)


def _recap(evening: Session) -> Iterator[str]:
    ledger = evening.ledger
    teller = Teller(ledger)
    yield f"# {plain(heading_of(ledger, evening.name))}\n"
    if any(tells_hidden_sheet(evening, entry) for entry in ledger.entries):
        yield tr("The GM's copy. It shows hidden sheets: keep it from the players.") + "\n"
    yield tr("An evening of {game}, {date}.", game=ledger.game.title, date=plain(ledger.entries[0].at[:10])) + " "
    yield _rolls_text(count_rolls(ledger)) + "\n"
    for entry in tracked(ledger.entries, tr("writing")):
        told = teller.tell(entry)
        title = scene_title(told)
        why = f"\n*{plain(told.why)}*\n" if told.why.strip() else ""
        yield f"\n## {plain(title)}\n{why}" if title else _item(told)
    if disputes := all_disputes(ledger):
        yield _heading(tr("Disputes"))
        for disputed in disputes:
            yield _item(teller.tell(disputed.dispute))
            yield from [f"  {_item(teller.tell(disputed.ruling))}"] if disputed.ruling else []
    yield _heading(tr("At the end") if ledger.table.ended else tr("As it stands"))
    for sheet in sheets(ledger.game, ledger.table):
        details = "; ".join(f"{meter.label}: {meter_text(meter)}" for meter in sheet.meters_in_words)
        yield f"- **{plain(sheet.title + ':')}** {plain(details)}"
    yield "\n" + tr("Receipt: {receipt}.", receipt=f"`{receipt_of(ledger.entries[-1])}`") + " "
    command = "`rollbook verify FILE --receipt RECEIPT`"
    yield tr("Check it against the JSON Lines export with {command}.", command=command) + "\n"


def _rolls_text(rolls: RollCounts) -> str:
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


def _item(told: Told) -> str:
    text = plain(note_text(told) or told.text)
    text = text if told.in_force else f"~~{text}~~"
    why = f" — *{plain(told.why)}*" if told.why.strip() else ""
    said_of_it = [tr("joint dice"), *told.marks] if told.entry.source == "joint" else told.marks
    marks = f" ({plain('; '.join(said_of_it))})" if said_of_it else ""
    return f"- **{told.entry.number}** {text}{why}{marks}"

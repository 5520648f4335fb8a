"""One self-contained web page: the story, the table after every entry, and the record itself."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rollbook.domain.log.commands import Dispute, Ruling
from rollbook.domain.log.entry import Entry
from rollbook.domain.messages import tr, trn
from rollbook.domain.table.state import GM
from rollbook.domain.value import json_data
from rollbook.domain.views.explanation import Section, explain
from rollbook.domain.views.items import item
from rollbook.domain.views.luck import luck_report
from rollbook.domain.views.sheets import sheets
from rollbook.domain.views.story import CROWDED, Teller
from rollbook.infrastructure.exports.edition import edition
from rollbook.infrastructure.exports.timeline import timeline
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.html.assets import inlined
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.logformat.session import Session, heading_of
from rollbook.infrastructure.progress import tracked


def page(evenings: Sequence[Session]) -> Iterator[bytes]:
    """It follows from the record alone, so that an audit can make it again."""
    ledgers = [evening.ledger for evening in evenings]
    first, last = ledgers[0], ledgers[-1]
    length = trn("{count} entry", "{count} entries", sum(ledger.last for ledger in ledgers))
    title = heading_of(first)
    if len(evenings) > 1:
        title = tr("{first} to {last}", first=title, last=last.start.name)
    chunks = (
        rendering.templates()
        .get_template("export.html")
        .generate(
            title=title,
            edition=edition(),
            subtitle=f"{first.game.title} · {first.entries[0].at[:10]} · {length}",
            **inlined("export", "export.css", "luck.css", "receipts.css"),
            for_gm=evenings[0].seeds.table is not None,
            people=list(dict.fromkeys(name for ledger in ledgers for who, name in ledger.names.items() if who != GM)),
            chapters=[
                {"name": heading_of(evening.ledger), "entries": _story(evening, f"s{at}" if len(evenings) > 1 else "")}
                for at, evening in enumerate(evenings, 1)
            ],
            luck=luck_report(ledgers),
            receipt=receipt_of(last.entries[-1]),
            last=last.last,
            closing=map(rendering.sheet_html, sheets(last.game, last.table)),
            timeline=json_data(timeline(ledgers)),
            record=_record(evenings),
        )
    )
    return (chunk.encode() for chunk in chunks)


def _story(evening: Session, prefix: str) -> Iterator[Markup]:
    teller = Teller(evening.ledger)
    for entry in tracked(evening.ledger.entries, tr("writing the story")):
        explanation = rendering.explanation_html(_explained(teller, entry), receipt_of(entry), prefix)
        yield rendering.entry_html(
            item(teller, teller.tell(entry)), teller.ledger.game, teller.names, explanation, prefix
        )


def _explained(teller: Teller, entry: Entry) -> list[Section]:
    """A crowd of disputes and rulings is listed under its subject alone, and not under one another."""
    if not isinstance(entry.said.command, Dispute | Ruling) or len(teller.ledger.about(entry.subject)) <= CROWDED:
        return explain(teller, entry.number)
    return [
        Section("typed", tr("typed"), (entry.said.line or tr("(the line is sealed)"),)),
        Section("working", tr("working"), (tr("See entry {entry}.", entry=entry.subject),)),
    ]


def _record(evenings: Sequence[Session]) -> Iterator[Markup]:
    """In JSON a `<` can stand only inside a string, where its escape means the same and closes no element."""
    for evening in evenings:
        for line in jsonl.lines(evening.sound_part()):
            yield Markup(line.replace(b"<", b"\\u003c").decode())

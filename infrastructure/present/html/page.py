"""One self-contained web page: the story, the table after every entry, and the record itself."""

from collections.abc import Iterator, Sequence

import msgspec
from markupsafe import Markup

from rollbook.domain.kernel.messages import tr, trn
from rollbook.domain.kernel.text import in_words
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.views.luck import luck_report, standings_by_evening
from rollbook.domain.views.mends import mended_in
from rollbook.domain.views.sheets import sheets
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.deflated import deflated
from rollbook.infrastructure.logformat.session import Session, heading_of
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.present.html.assets import inlined
from rollbook.infrastructure.present.html.chapters import Chapter, chapter
from rollbook.infrastructure.present.html.edition import edition
from rollbook.infrastructure.present.html.people import Cast, cast_of
from rollbook.infrastructure.present.html.timeline import Timeline, timeline

MOST_UNPACKED = 1000
"""Beyond this many entries, a page shows each as one line, and holds the rest packed for its script."""


class Guide(Value):
    """What the page's script needs. Each list has an item for each entry, or none."""

    timeline: Timeline
    people: Sequence[Sequence[int]]
    unseen: Sequence[str]
    lines: Sequence[str]
    """Of a short page, which shows the entries in full."""
    full: Sequence[str]
    """Of a long page, which shows the lines."""


class Block(Value):
    """Data in a script element."""

    is_packed: bool
    text: Markup


def page(evenings: Sequence[Session]) -> Iterator[bytes]:
    """It follows from the record alone, so that an audit can make it again."""
    ledgers = [evening.ledger for evening in evenings]
    last = ledgers[-1]
    cast, mended = cast_of(ledgers), mended_in((each.start.name, each) for each in ledgers)
    chapters = [
        chapter(each.ledger, f"s{at}" if len(ledgers) > 1 else "", places, mended[each.id])
        for at, (each, places) in enumerate(zip(evenings, cast.places, strict=True), 1)
    ]
    count = sum(ledger.last for ledger in ledgers)
    is_long = count > MOST_UNPACKED
    record = b"".join(line for evening in evenings for line in jsonl.lines(evening.sound_part()))
    chunks = (
        rendering.templates()
        .get_template("export.html")
        .generate(
            title=_title(ledgers),
            edition=edition(),
            subtitle=f"{last.game.title} · {_extent(chapters, count)}",
            **inlined("export", "export.css", "luck.css", "receipts.css"),
            for_gm=evenings[0].seeds.table is not None,
            people=cast.people,
            chapters=chapters,
            count=count,
            is_long=is_long,
            luck=luck_report(ledgers),
            by_evening=standings_by_evening(ledgers) if len(ledgers) > 1 else (),
            receipt=receipt_of(last.entries[-1]),
            closing=map(rendering.sheet_html, sheets(last.game, last.table)),
            guide=_block(msgspec.json.encode(_guide(chapters, cast, timeline(ledgers), is_long)), is_long),
            record=_block(record, is_long),
        )
    )
    return (chunk.encode() for chunk in chunks)


def _title(ledgers: Sequence[Ledger]) -> str:
    if len(ledgers) == 1:
        return heading_of(ledgers[0])
    first, last = (each.table.title or each.start.name for each in (ledgers[0], ledgers[-1]))
    return tr("{first} to {last}", first=first, last=last)


def _extent(chapters: Sequence[Chapter], count: int) -> str:
    evenings = [trn("{count} evening", "{count} evenings", len(chapters))] if len(chapters) > 1 else []
    return " · ".join([chapters[0].date, *evenings, trn("{count} entry", "{count} entries", count)])


def _guide(chapters: Sequence[Chapter], cast: Cast, tables: Timeline, is_long: bool) -> Guide:
    entries = [entry for each in chapters for entry in each.entries]
    return Guide(
        tables,
        people=[entry.people for entry in entries],
        unseen=[" ".join([entry.sought, *cast.names_of_renamed(entry.people)]) for entry in entries],
        lines=[] if is_long else [in_words(entry.line) for entry in entries],
        full=[str(entry.html) for entry in entries] if is_long else [],
    )


def _block(json: bytes, is_packed: bool) -> Block:
    """In JSON a `<` can stand only inside a string, where its escape means the same and closes no element."""
    return Block(
        is_packed, Markup(deflated(json) if is_packed else json.replace(b"<", b"\\u003c").decode().rstrip("\n"))
    )

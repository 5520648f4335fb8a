"""One self-contained web page: the story, the table after every entry, and the record itself."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rollbook.domain.messages import tr, trn
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.value import replace
from rollbook.domain.views.history import moments
from rollbook.domain.views.luck import runs
from rollbook.domain.views.sheets import Sheet, sheets
from rollbook.domain.views.story import Teller
from rollbook.infrastructure.application.evenings import Evening, sound_part
from rollbook.infrastructure.fields import Json
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.progress import tracked


def page(evenings: Sequence[Evening]) -> Iterator[bytes]:
    ledgers = [evening.ledger for evening in evenings]
    first, last = ledgers[0], ledgers[-1]
    timeline = _timeline(evenings)
    players = {each.name for ledger in ledgers for each in ledger.table.cast.values() if each.is_player}
    groups = runs(ledgers)
    length = trn("{count} entry", "{count} entries", sum(ledger.last for ledger in ledgers))
    title = evenings[0].name
    if len(evenings) > 1:
        title = tr("{first} to {last}", first=title, last=evenings[-1].name)
    chunks = (
        rendering.templates()
        .get_template("export.html")
        .generate(
            title=title,
            subtitle=f"{first.game.title} · {first.entries[0].at[:10]} · {length}",
            **rendering.inlined("export.js"),
            for_gm=evenings[0].seeds.table is not None,
            people=list(dict.fromkeys(name for ledger in ledgers for who, name in ledger.names.items() if who != GM)),
            chapters=[
                {"name": evening.name, "entries": _story(evening, f"s{at}" if len(evenings) > 1 else "")}
                for at, evening in enumerate(evenings, 1)
            ],
            runs=sorted(groups, key=lambda run: run.who not in players),
            receipt=receipt_of(last.entries[-1]),
            last=last.last,
            closing=[Markup(timeline["sheets"][at]) for at in timeline["frames"][-1]],
            timeline=timeline,
            record=_record(evenings),
        )
    )
    return (chunk.encode() for chunk in chunks)


def _story(evening: Evening, prefix: str) -> Iterator[Markup]:
    teller = Teller(evening.ledger)
    for entry in tracked(evening.ledger.entries, "writing the story"):
        yield rendering.entry_html(teller, teller.tell(entry), explained=True, prefix=prefix)


def _timeline(evenings: Sequence[Evening]) -> Json:
    """A frame for each entry: the sheets to show, each rendered once however often it recurs."""
    places: dict[Sheet, int] = {}
    frames: list[list[int]] = []
    for evening in evenings:
        before: AnyTable | None = None
        for _, table in tracked(moments(evening.ledger), "setting the tables"):
            if before and table == replace(before, entry=table.entry):
                frames.append(frames[-1])
            else:
                frames.append([places.setdefault(each, len(places)) for each in sheets(evening.ledger.game, table)])
            before = table
    return {"frames": frames, "sheets": [str(rendering.sheet_html(sheet)) for sheet in places]}


def _record(evenings: Sequence[Evening]) -> Iterator[Markup]:
    """In JSON a `<` can stand only inside a string, where its escape means the same and closes no element."""
    for evening in evenings:
        for line in jsonl.lines(sound_part(evening)):
            yield Markup(line.replace(b"<", b"\\u003c").decode())

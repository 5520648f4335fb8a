"""One self-contained web page: the story, the table after every entry, and the record itself."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rollbook.domain.messages import tr, trn
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.value import Value, json_data, replace
from rollbook.domain.views.explanation import explain
from rollbook.domain.views.history import moments
from rollbook.domain.views.items import item
from rollbook.domain.views.luck import runs
from rollbook.domain.views.sheets import Sheet, sheets
from rollbook.domain.views.story import Teller
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.logformat import jsonl
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.progress import tracked


class Timeline(Value):
    frames: list[list[int]]
    """For each entry, the places in `sheets` of those to show."""
    sheets: list[str]


def page(evenings: Sequence[Session]) -> Iterator[bytes]:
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
            closing=[Markup(timeline.sheets[at]) for at in timeline.frames[-1]],
            timeline=json_data(timeline),
            record=_record(evenings),
        )
    )
    return (chunk.encode() for chunk in chunks)


def _story(evening: Session, prefix: str) -> Iterator[Markup]:
    teller = Teller(evening.ledger)
    for entry in tracked(evening.ledger.entries, tr("writing the story")):
        explanation = rendering.explanation_html(explain(teller, entry.number), receipt_of(entry))
        yield rendering.entry_html(
            item(teller, teller.tell(entry)), teller.ledger.game, teller.names, explanation, prefix
        )


def _timeline(evenings: Sequence[Session]) -> Timeline:
    """A frame for each entry: the sheets to show, each rendered once however often it recurs."""
    places: dict[Sheet, int] = {}
    frames: list[list[int]] = []
    for evening in evenings:
        before: AnyTable | None = None
        for _, table in tracked(moments(evening.ledger), tr("setting the tables")):
            if before and table == replace(before, entry=table.entry):
                frames.append(frames[-1])
            else:
                frames.append([places.setdefault(each, len(places)) for each in sheets(evening.ledger.game, table)])
            before = table
    return Timeline(frames, [str(rendering.sheet_html(sheet)) for sheet in places])


def _record(evenings: Sequence[Session]) -> Iterator[Markup]:
    """In JSON a `<` can stand only inside a string, where its escape means the same and closes no element."""
    for evening in evenings:
        for line in jsonl.lines(evening.sound_part()):
            yield Markup(line.replace(b"<", b"\\u003c").decode())

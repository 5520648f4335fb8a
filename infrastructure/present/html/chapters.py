"""Each evening of a page: its entries, its scenes, and what the page's script finds them by."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from rollbook.domain.features.turns.initiative import InitiativeRolled
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Dispute, Ruling
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.views.explanation import Section, explain, section
from rollbook.domain.views.items import item
from rollbook.domain.views.questions_asked import discreet_line
from rollbook.domain.views.references import Spans, marking, reference, spans
from rollbook.domain.views.story import CROWDED, Teller, people_in
from rollbook.infrastructure.logformat.session import heading_of
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.progress import tracked


class Passage(Value):
    """One entry."""

    number: int
    html: Markup
    line: Spans
    """It in one line, which is all that a long page shows until its script has run."""
    scene: str | None
    in_force: bool
    people: Sequence[int]
    unseen: str
    """What a search should find though the line does not show it: how it was typed, first read, or is headed."""


class Chapter(Value):
    tag: str
    """What tells it from any other evening in a quotation, since names repeat."""
    name: str
    heading: str
    date: str
    prefix: str
    """Of its entries' anchors."""
    passages: Sequence[Passage]


def chapter(ledger: Ledger, prefix: str, places: Mapping[int, int]) -> Chapter:
    teller = Teller(ledger)
    passages = [_passage(teller, entry, prefix, places) for entry in tracked(ledger.entries, tr("writing the story"))]
    tag = ledger.entries[0].link.hex()[:8]
    return Chapter(tag, ledger.start.name, heading_of(ledger), ledger.entries[0].at[:10], prefix, passages)


def _passage(teller: Teller, entry: Entry, prefix: str, places: Mapping[int, int]) -> Passage:
    ledger, told = teller.ledger, teller.tell(entry)
    shown = item(teller, told)
    explanation = rendering.explanation_html(_explained(teller, entry), receipt_of(entry), prefix)
    with marking():
        marked = teller.tell(entry)
    line = (
        marked.text + (f" — {told.why}" if told.why else "") + (f" [{'; '.join(marked.marks)}]" if told.marks else "")
    )
    first_read = teller.say(entry.facts) if told.facts != entry.facts else ""
    typed = "" if shown.note and not first_read else discreet_line(ledger.game, entry.said)
    heading = shown.heading if isinstance(shown.result, InitiativeRolled) else ""
    return Passage(
        entry.number,
        rendering.entry_html(shown, ledger.game, teller.names, explanation, prefix),
        spans(line),
        shown.scene,
        told.in_force,
        sorted({places[who] for who in people_in(told, ledger) if who in places}),
        " ".join(filter(None, [typed, first_read, heading])),
    )


def _explained(teller: Teller, entry: Entry) -> list[Section]:
    """A crowd of disputes and rulings is listed under its subject alone, and not under one another."""
    if not isinstance(entry.said.command, Dispute | Ruling) or len(teller.ledger.about(entry.subject)) <= CROWDED:
        return explain(teller, entry.number)
    with marking():
        return [
            section("typed", [entry.said.line or tr("(the line is sealed)")]),
            section("working", [tr("See entry {entry}.", entry=reference(entry.subject))]),
        ]

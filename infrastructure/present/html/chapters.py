"""Each evening of a page: its entries, its scenes, and what the page's script finds them by."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import joined, reference
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Dispute, Ruling
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.explanation import Section, explain, section
from rollbook.domain.views.marks import CROWDED
from rollbook.domain.views.mends import Mended
from rollbook.domain.views.questions_asked import discreet_line
from rollbook.infrastructure.logformat.session import heading_of
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.progress import tracked


class Rendered(Value):
    """One entry, laid out. A long page keeps these in place of its views."""

    number: int
    html: Markup
    line: str
    """It in one line, which is all that a long page shows until its script has run."""
    scene: str | None
    in_force: bool
    people: Sequence[int]
    sought: str
    """What a search should find though the line does not show it: how it was typed, or first read."""


class Chapter(Value):
    tag: str
    """What tells it from any other evening in a quotation, since names repeat."""
    name: str
    heading: str
    date: str
    prefix: str
    """Of its entries' anchors."""
    entries: Sequence[Rendered]


def chapter(ledger: Ledger, prefix: str, places: Mapping[int, int], mended: Mended) -> Chapter:
    teller = Teller(ledger, mended=mended)
    entries = [_rendered(teller, entry, prefix, places) for entry in tracked(ledger.entries, tr("writing the story"))]
    tag = ledger.entries[0].link.hex()[:8]
    return Chapter(tag, ledger.start.name, heading_of(ledger), ledger.entries[0].at[:10], prefix, entries)


def _rendered(teller: Teller, entry: Entry, prefix: str, places: Mapping[int, int]) -> Rendered:
    view = teller.tell(entry)
    explanation = rendering.explanation_html(_explained(teller, entry), view.receipt, prefix)
    line = joined(" — ", [view.text, view.why]) + (" [" + joined("; ", view.marks) + "]" if view.marks else "")
    first_read = teller.sentences.of_facts(entry.facts) if view.facts != entry.facts else ""
    typed = "" if view.note and not first_read else discreet_line(teller.ledger.game, entry.said)
    return Rendered(
        entry.number,
        rendering.entry_html(view, explanation, prefix),
        line,
        view.scene,
        view.in_force,
        sorted({places[who] for who in view.people if who in places}),
        joined(" ", [typed, first_read]),
    )


def _explained(teller: Teller, entry: Entry) -> list[Section]:
    """A crowd of disputes and rulings is listed under its subject alone, and not under one another."""
    if not isinstance(entry.said.command, Dispute | Ruling) or len(teller.ledger.about(entry.subject)) <= CROWDED:
        return explain(teller, entry.number)
    return [
        section("typed", [entry.said.line or tr("(the line is sealed)")]),
        section("working", [tr("See entry {entry}.", entry=reference(entry.subject))]),
    ]

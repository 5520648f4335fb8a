"""`whatif`, `amend`, `undo` and `ruling` on an evening that has ended."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.faces import respell_faces
from rollbook.domain.language.mending import steps_between
from rollbook.domain.language.several import check_single
from rollbook.domain.language.statements import read
from rollbook.domain.log.commands import Ruling, Undo
from rollbook.domain.log.decide import check_open
from rollbook.domain.log.entry import Amend, Mend, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.versions import LATE_CORRECTIONS_SINCE
from rollbook.domain.syntax.cells import Loader
from rollbook.domain.syntax.line import Line
from rollbook.domain.table.rules import check_newer_rules
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.entries import change_views, sheet_changes
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.audit.late import Revisited, check_carried
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.results import Recorded, WhatIf


@contextmanager
def _since(app: Rollbook, access: Access, old: Listing) -> Iterator[list[Ledger]]:
    """The evenings from that one to tonight. It stands alone if tonight does not follow from it."""
    listings, path = {each.id: each for each in app.listings(access.export)}, [access.listing]
    while path[0] != old and (parent := listings.pop(path[0].parent or "", None)):
        path.insert(0, parent)
    with app.sessions.reading_all(
        [replace(access, listing=each) for each in (path if path[0] == old else [old])]
    ) as evenings:
        yield [each.playable() if each.seeds.table else each.ledger for each in evenings]


def _correction(app: Rollbook, old: Revisited, line: Line, load: Loader, doubts: list[str]) -> Statement:
    if line.words and line.words[0].text.isdecimal():
        old.check_mendable(int(line.words[0].text))
    check_single(old.ledger, line.restated, load)
    return respell_faces(old.ledger, read(app.games, old.ledger, line, load, doubts.append), doubts.append)


def whatif(app: Rollbook, access: Access, listing: Listing, line: Line, load: Loader) -> WhatIf:
    doubts: list[str] = []
    with _since(app, access, listing) as evenings:
        old = Revisited(app.sessions.codec, listing.id, evenings)
    before = old.ledger.table
    decision = old.correct(_correction(app, old, replace(line, verb="amend"), load, doubts))
    sheets = sheet_changes(old.ledger, before, old.ledger.table)
    return WhatIf(change_views(old.ledger, decision.changes), sheets, listing.name, warnings=tuple(doubts))


def mend(app: Rollbook, access: Access, listing: Listing, line: Line, typed: str, load: Loader) -> Recorded:
    """`line` has the entry's number alone, where `typed` has its evening too."""
    doubts: list[str] = []
    with _since(app, access, listing) as evenings:
        tonight = evenings[-1]
        if len(evenings) == 1:
            raise Refusal(
                tr(
                    "{name} has ended, and can be mended only from a later evening of its campaign. "
                    "Start one with: new --after SESSION",
                    name=listing.name,
                )
            )
        check_open(tonight)
        check_newer_rules(tonight.table, LATE_CORRECTIONS_SINCE)
        old = Revisited(app.sessions.codec, listing.id, evenings)
        was, said = old.carried(), _correction(app, old, line, load, doubts)
        command = said.command
        if not isinstance(command, Amend | Undo | Ruling) or command.entry is None:
            raise Refusal(tr("An ended evening is mended one entry at a time."))
        decision, now = old.correct(said), old.carried()
        seal = decision.entry.seal or old.ledger.entry(command.entry).seal
        is_secret = evenings[0].sheets.hidden.intersection(seal.sheets) if seal and seal.sheets else seal
        own = command.said if isinstance(command, Amend) else said
        steps = tuple(steps_between(tonight.game, was, now, tonight.table))
        made = Mend(listing.id, listing.name, command.entry, steps, own, bool(is_secret or command.is_private))
        check_carried(tonight, was, now, made)
        why, last, before = "" if made.private else (line.restated or line).why, tonight.last, tonight.table
    recorded = app.submit(access, Statement(made, typed, why=why), expected_entry=last)
    with app.sessions.reading(access) as session:
        sheets = sheet_changes(session.ledger, before, session.ledger.table)
    changes = [
        replace(each, text=f"{listing.name}, {each.text}") for each in change_views(old.ledger, decision.changes)
    ]
    return replace(recorded, changes=tuple(changes), sheets=sheets, warnings=(*doubts, *recorded.warnings))

"""`odds` and `whatif`: working things out, and writing nothing."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import repeat

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.faces import respell_amendment
from rollbook.domain.language.questions import read_odds, read_whatif
from rollbook.domain.log.corrections.rejudge import rejudge
from rollbook.domain.log.hidden_index import watched
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.odds.chances import Patience, too_large
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Loader
from rollbook.domain.syntax.line import Line
from rollbook.domain.views.odds import check_fractions
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.entries import change_views, sheet_changes
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.results import Chances, WhatIf

PATIENCE = 1.0
"""Seconds of work, which leave room for starting and stopping the program within two."""


def odds(app: Rollbook, access: Access, line: Line, load: Loader) -> Chances:
    return app.ask(access, lambda ledger: _odds(app.games, ledger, line, load))


def whatif(app: Rollbook, access: Access, line: Line, load: Loader) -> WhatIf:
    return app.ask(access, lambda ledger: _whatif(app.games, ledger, line, load))


def _odds(games: Registry, ledger: Ledger, asked: Line, load: Loader) -> Chances:
    warnings: list[str] = []
    commands = read_odds(games, ledger, asked, load, warnings.append)
    each, read = [], set[int]()
    table = watched(ledger.table, ledger.sheets.hidden, read)
    with _patience() as patience:
        for name, command in commands.items():
            found = ledger.game.odds_of(table, command, patience)
            check_fractions(found)
            if name:
                each.append((name, found))
    secret = bool(read) or (_may_name_the_unseen(ledger, asked))
    return Chances(found, tuple(each), warnings=tuple(dict.fromkeys(warnings)), secret=secret)


def _may_name_the_unseen(ledger: Ledger, line: Line) -> bool:
    words = tuple(fold(word.text) for word in (line.restated or line).words if word.text)
    return any(each.unseen and fold(each.name).startswith(words) for each in ledger.table.known)


def _whatif(games: Registry, ledger: Ledger, line: Line, load: Loader) -> WhatIf:
    warnings: list[str] = []
    asked = read_whatif(games, ledger, line, load, warnings.append)
    if asked.amend:
        asked = replace(asked, amend=respell_amendment(ledger, asked.amend, warnings.append))
    rejudged = rejudge(ledger, asked)
    if rejudged.unjudged:
        warnings.append(tr("Sealed, and so not judged again: {entries}.", entries=listed(rejudged.unjudged)))
    sheets = sheet_changes(ledger, ledger.table, rejudged.table) if rejudged.table else ()
    return WhatIf(change_views(ledger, rejudged.changes), sheets, warnings=tuple(warnings))


@contextmanager
def _patience() -> Iterator[Patience]:
    deadline = time.monotonic() + PATIENCE

    def steps() -> Generator[None, None, None]:
        for _ in tracked(repeat(None), tr("working out the odds")):
            if time.monotonic() > deadline:
                raise too_large()
            yield

    with closing(steps()) as working:
        yield working.__next__

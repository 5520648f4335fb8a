"""The screen as HTML: the whole page, and the part of it that changes."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice

import segno
from markupsafe import Markup

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.protocol.buttons import Choice
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.prepared import Item
from rollbook.domain.views.entries import EntryView
from rollbook.infrastructure.application import classroom, looking, remembering
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.board import board_of, examined_in
from rollbook.infrastructure.application.campaigns import campaign_rows
from rollbook.infrastructure.application.queries import LogFilter
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.locales import LANGUAGES
from rollbook.infrastructure.present.html.assets import inlined
from rollbook.infrastructure.present.html.rendering import templates
from rollbook.infrastructure.present.text.library import summary
from rollbook.infrastructure.web.screen import SITE
from rollbook.infrastructure.web.screen.messages import View
from rollbook.infrastructure.web.screen.phones import Phones

MOST_FOUND = 40
_FILE_GAMES = {
    "d20": translatable("A d20 and a stat, with hit points"),
    "2d6": translatable("Two d6, with partial successes"),
    "d100": translatable("A d100 under a skill"),
    "fate": translatable("Four Fate dice and a skill"),
    "pool": translatable("A pool of d6, of which the best counts"),
    "wild": translatable("A trait die and a wild die"),
    "degrees": translatable("A d20, with four degrees of success"),
    "challenge": translatable("A d6 and a stat against two d10"),
    "duality": translatable("Two d12, for hope and fear"),
    "sixes": translatable("A pool of d6, in which any 6 succeeds"),
}


def stamp(app: Rollbook, access: Access | None) -> str:
    """It changes whenever there is something new to show."""
    if access is None:
        return "empty"
    now = looking.overview(app, access)
    return f"{access.listing.id}/{now.receipt}/{len(app.listings()) if now.ended else ''}"


def page(app: Rollbook, access: Access | None, view: View, phones: Phones) -> str:
    assets = inlined("screen", "screen.css", "desk.css", "rolling.css", site=SITE)
    return templates(SITE).get_template("screen.html").render(_context(app, access, view, phones), **assets)


def contents(app: Rollbook, access: Access | None, view: View, phones: Phones) -> str:
    return templates(SITE).get_template("board.html").render(_context(app, access, view, phones))


def _context(app: Rollbook, access: Access | None, view: View, phones: Phones) -> dict[str, object]:
    """While secrets are hidden, all is made from the players' copy, so that there is none to slip through."""
    now = stamp(app, access)
    board = access and board_of(app.sessions, replace(access, actor="players") if view.hidden else access, view.focus)
    panel = view.panel
    if access and board and panel == "entry" and view.evening and view.entry and not view.hidden:
        with suppress(Refusal):
            earlier = replace(access, listing=app.find(view.evening))
            board = replace(board, examined=examined_in(app.sessions, earlier, view.entry))
    if board and ((panel == "who" and not board.chosen.sheets) or (panel == "entry" and not board.examined)):
        panel = "table"
    if board and panel == "table" and (board.table.ended or not board.table.characters):
        panel = "end" if board.table.ended else "add"
    is_open = access and not view.hidden
    report = None
    if access and is_open and panel == "report":
        with suppress(Refusal):
            report = classroom.report(app.sessions, access, None, campaign=True).report
    listings = app.listings() if board and board.table.ended else []
    return {
        "title": board.heading if board else tr("The GM's screen"),
        "stamp": now,
        "session": access.listing if access else None,
        "board": board,
        "view": view,
        "panel": panel,
        "phones": phones,
        "qr": _qr_code(phones.url),
        "qr_code": _qr_code,
        "languages": LANGUAGES,
        "games": _games(app) if panel == "evenings" or not board or board.is_imported else (),
        "evenings": campaign_rows(app.sessions, access) if access and is_open and panel == "evenings" else (),
        "follower": next((each for each in listings if access and each.parent == access.listing.id), None),
        "report": report,
        "shelved": _shelved(app, panel, view.q) if is_open and panel in ("add", "library") else [],
        "found": _found(app, access, view.q) if access and is_open and panel == "search" else (),
        "most": MOST_FOUND,
        "summary": summary,
        "quote": quote,
    }


def _shelved(app: Rollbook, panel: str, words: str) -> list[Item]:
    with suppress(Refusal):
        return list(islice(app.librarian.shelf().search(f"sheet {words}" if panel == "add" else words), MOST_FOUND))
    return []


def _found(app: Rollbook, access: Access, words: str) -> tuple[EntryView, ...]:
    return remembering.log(app, access, LogFilter(last=MOST_FOUND, words=words)).entries[::-1]


def _games(app: Rollbook) -> list[Choice]:
    own = [Choice(game.title, game.name) for game in app.games]
    files = [name for name in app.games.systems if name not in app.games.names]
    return [*own, *(Choice(tr(_FILE_GAMES[name]) if name in _FILE_GAMES else name, name) for name in files)]


@lru_cache(maxsize=8)
def _qr_code(url: str) -> Markup:
    return Markup(segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))

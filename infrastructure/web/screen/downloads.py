"""The files that the screen gives out. The browser saves them, so the screen itself writes to no path."""

import re
from typing import Literal

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.application import classroom, exporting
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook

Kind = Literal["history", "story", "post", "message", "recap", "csv", "record", "class", "class-csv"]
_FILES: dict[Kind, tuple[str, str]] = {
    "history": ("html", ".html"),
    "story": ("html", "-story.html"),
    "post": ("markdown", "-story.md"),
    "message": ("markdown", "-message.md"),
    "recap": ("markdown", ".md"),
    "csv": ("csv", ".csv"),
    "record": ("jsonl", ".jsonl"),
    "class": ("html", "-class.html"),
    "class-csv": ("csv", "-class.csv"),
}


class Wanted(Value):
    what: Kind
    session: str = ""
    """The one that the page shows."""
    gm: bool = False
    campaign: bool = False
    separator: Literal["comma", "semicolon"] = "comma"


class Download(Value):
    name: str
    content: bytes


def download(app: Rollbook, access: Access, wanted: Wanted) -> Download:
    """A file that holds secrets says so at the start of its name, so that it is not sent round by mistake."""
    format, ending = _FILES[wanted.what]
    separator = wanted.separator if format == "csv" else None
    is_report = wanted.what in ("class", "class-csv")
    if is_report:
        content = classroom.saved(
            app.sessions, access, format=format, campaign=wanted.campaign, separator=separator
        ).content
    else:
        story = wanted.what in ("story", "post", "message")
        content = exporting.export(
            app.sessions,
            access,
            format=format,
            gm=wanted.gm,
            campaign=wanted.campaign,
            separator=separator,
            story=story,
            most=2000 if wanted.what == "message" else None,
        ).content
    stem = re.sub(r"[^\w-]+", "-", access.listing.name).strip("-") or "rollbook"
    words = ["GM-ONLY" if wanted.gm or is_report else "", stem, "campaign" if wanted.campaign else ""]
    return Download("-".join(filter(None, words)) + ending, content or b"")

"""A made-up language with no Latin letters, so that any Latin word in what is shown has escaped translation.

    with speaking(Greek()):
        page = table.exported("--format", "html")
    assert untranslated(text_of(page), typed=lines) == set()

A server that chooses each request's language speaks it as `eu` after `stand_in_for("eu", monkeypatch)`.
"""

import json
import re
import string
from html.parser import HTMLParser

from rollbook.infrastructure import locales

_FIELD = re.compile(r"(\{[^}]*\})")
_CODES = re.compile(r"[0-9]+(-[0-9A-Z]{4}){4}|\b[0-9a-f]{8,}\b|\b[0-9]*d[0-9%F]\w*|\b[AJQK][cdhs]\b|https?://\S+")
"""Receipts, hashes, dice, cards and addresses."""
_IN_EVERY_LANGUAGE = {"UTC", *(word for name in locales.LANGUAGES.values() for word in re.findall("[A-Za-z]+", name))}
_READ_OUT = {"alt", "aria-description", "aria-label", "aria-valuetext", "label", "placeholder", "title"}


class Greek:
    """Rewords every message, by putting a Greek letter for each Latin one."""

    LETTERS = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϟρστθωϝχυζ" * 2)

    def gettext(self, message):
        return "".join(part if _FIELD.match(part) else part.translate(self.LETTERS) for part in _FIELD.split(message))

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def stand_in_for(code, monkeypatch):
    """Until the test ends, that language is the made-up one, in every thread of this process."""

    class StandIn(Greek):
        def gettext(self, message):
            return code if message == "en" else super().gettext(message)

    read = locales._read
    monkeypatch.setattr(locales, "_read", lambda wanted: StandIn() if wanted == code else read(wanted))


def untranslated(text, typed=(), allowed=()):
    """The Latin words of two letters or more, but for those `allowed` and those in a whole quotation of `typed`."""
    text = re.sub("[0-9]+(?:-[0-9A-Z]{4}){4}", " ", text)  # A receipt can hold a typed word, such as F2.
    for line in sorted(filter(None, typed), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(line)}(?![A-Za-z])", " ", text)
    return set(re.findall("[A-Za-z]{2,}", _CODES.sub(" ", text))) - _IN_EVERY_LANGUAGE - set(allowed)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name == "data-words":
                self.texts += [_FIELD.sub(" ", sentence) for sentence in json.loads(value or "{}").values()]
            elif name in _READ_OUT and value:
                self.texts.append(value)

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self.texts.append(data)


def text_of(page):
    """All that a page shows, reads out or hands its script to say, be it hidden for now or not."""
    reader = _Reader()
    reader.feed(page)
    return "\n".join(reader.texts)

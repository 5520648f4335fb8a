"""The templates and what they are given. The live page and the exported one both render through here."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from rollbook.domain.chance.faces import JOKER, rank
from rollbook.domain.kernel.messages import meaning, tr, translatable, trn
from rollbook.domain.kernel.text import in_words, reference, spans
from rollbook.domain.protocol.wording import Meter, Shape
from rollbook.domain.views import phrases
from rollbook.domain.views.cards import SUIT_SIGNS, card_word
from rollbook.domain.views.entries import EntryView
from rollbook.domain.views.explanation import Section
from rollbook.domain.views.grades import grade_word
from rollbook.domain.views.luck import die_word, verdict_word
from rollbook.domain.views.sheets import Sheet
from rollbook.infrastructure.present.html.translation import for_script, html_tr

_SHARED = Path(__file__).parent
_MARKS = {
    "kept": meaning("a die that counts", "kept"),
    "dropped": translatable("dropped"),
    "exploded": translatable("exploded"),
    "extra": translatable("extra"),
}


def _suit(card: str) -> str:
    return "★" if card == JOKER else SUIT_SIGNS.get(card[len(rank(card)) :], "")


def _mark_word(code: str) -> str:
    return tr(_MARKS[code]) if code in _MARKS else ""


def _source_word(code: str) -> str:
    return tr("by hand") if code == "entered" else phrases.source_word(code)


def _linked(text: str, prefix: str) -> Markup:
    """Each run of words is escaped at once, since a long page has a million spans."""
    html = ""
    for is_link, run in groupby(spans(text), lambda span: isinstance(span, int)):
        if is_link:
            html += "".join(f'<a class="ref" href="#{escape(prefix)}e{number}">{number}</a>' for number in run)
        else:
            html += str(escape("".join(map(str, run))))
    return Markup(html)


def _by_shape(meters: Iterable[Meter]) -> list[Meter]:
    return sorted(meters, key=lambda meter: get_args(Shape).index(meter.shape))


def templates(site: Path = _SHARED) -> Environment:
    """The templates in a site's folder, which may use the shared ones."""
    return _environment(site)


@cache
def _environment(site: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([site / "templates", _SHARED / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(rank=rank, suit=_suit, words=in_words, linked=_linked, by_shape=_by_shape)
    environment.globals.update(
        PRESSING=("turn", "order", "dial"),
        JOKER=JOKER,
        tr=html_tr,
        trn=trn,
        translatable=translatable,
        meaning=meaning,
        for_script=for_script,
    )
    # Not filters: Jinja would work out a filter of a constant once, in whichever language came first.
    environment.globals.update(grade_word=grade_word, source_word=_source_word)
    environment.globals.update(reference=reference, card_word=card_word)
    environment.globals.update(
        verdict_word=verdict_word, die_word=die_word, name_word=phrases.name_word, mark_word=_mark_word
    )
    return environment


def part(name: str, *arguments: object, template: str = "parts.html", site: Path = _SHARED) -> Markup:
    """One macro of a template, rendered."""
    macro: Any = getattr(templates(site).get_template(template).module, name)
    return Markup(macro(*arguments))


def entry_html(view: EntryView, explanation: str = "", prefix: str = "") -> Markup:
    return part("entry", view, prefix, explanation)


def explanation_html(sections: Sequence[Section], receipt: str, prefix: str = "") -> Markup:
    return part("explanation", sections, receipt, prefix)


def sheet_html(sheet: Sheet) -> Markup:
    return part("sheet", sheet, template="sheets.html")

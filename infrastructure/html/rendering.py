"""The templates and what they are given. The live page and the exported one both render through here."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rollbook.domain.chance.faces import JOKER, rank
from rollbook.domain.log.rulings import current_result
from rollbook.domain.messages import tr, translatable, trn
from rollbook.domain.table.results import SEALED, Resolved, last_result
from rollbook.domain.value import Value
from rollbook.domain.views import phrases
from rollbook.domain.views.explanation import explain
from rollbook.domain.views.luck import die_word, verdict_word
from rollbook.domain.views.sheets import Sheet
from rollbook.domain.views.story import Teller, Told, note_text, people_in, scene_title
from rollbook.infrastructure.html.translation import for_script, html_tr
from rollbook.infrastructure.logformat.receipts import receipt_of

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_MARKS = {
    "kept": translatable("kept"),
    "dropped": translatable("dropped"),
    "exploded": translatable("exploded"),
    "extra": translatable("extra"),
}


class Item(Value):
    """One entry of the story."""

    told: Told
    anchor: str
    people: Sequence[str]
    scene: str | None
    note: str | None
    result: Resolved | None
    heading: str
    remarks: Sequence[phrases.Remark]
    ruled: str | None
    """The outcome that a ruling put in place of the roll's own."""
    rest: str
    """What else the entry did."""


def _suit(card: str) -> str:
    return "★" if card == JOKER else _SUITS.get(card[len(rank(card)) :], "")


def _mark_word(code: str) -> str:
    return tr(_MARKS[code]) if code else ""


@cache
def templates() -> Environment:
    loader = PackageLoader(__package__, "templates")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(rank=rank, suit=_suit, face_text=phrases.face_text, faces_text=phrases.faces_text)
    environment.filters.update(added_text=phrases.added_text, named_tallies=phrases.named_tallies)
    environment.globals.update(
        SEALED=SEALED, JOKER=JOKER, tr=html_tr, trn=trn, translatable=translatable, for_script=for_script
    )
    # Not filters: Jinja would work out a filter of a constant once, in whichever language came first.
    environment.globals.update(outcome_word=phrases.outcome_word, source_word=phrases.source_word)
    environment.globals.update(verdict_word=verdict_word, die_word=die_word, mark_word=_mark_word)
    return environment


def part(name: str, *arguments: object) -> Markup:
    """One macro of `parts.html`, rendered."""
    macro: Any = getattr(templates().get_template("parts.html").module, name)
    return Markup(macro(*arguments))


@cache
def inlined(own_script: str) -> Mapping[str, str]:
    """A page's style, script and policy. They go inline, so that it loads nothing from anywhere."""
    style, script = _asset("page.css"), _asset("chain.js", "words.js", own_script)
    return {"style": style, "script": script, "policy": _policy(style, script)}


def _asset(*names: str) -> Markup:
    return Markup("\n".join((files(__package__) / "static" / name).read_text("utf-8") for name in names))


def _policy(style: str, script: str) -> str:
    """A content security policy that lets these two run, and nothing else."""
    style, script = (base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (style, script))
    return (
        f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )


def item(teller: Teller, told: Told, prefix: str = "") -> Item:
    ledger, names = teller.ledger, teller.names
    result = last_result(told.facts)
    now = current_result(ledger, told.entry.number) if result else None
    rest = told.text
    if result:
        rest = teller.say(tuple(fact for fact in told.facts if fact is not result))
        if result.roll != told.entry.number:
            rest = (
                tr("on entry {entry}: {text}", entry=result.roll, text=rest)
                if rest
                else tr("on entry {entry}", entry=result.roll)
            )
    return Item(
        told,
        anchor=f"{prefix}e{told.entry.number}",
        people=sorted(names[who] for who in people_in(told, ledger)),
        scene=scene_title(told),
        note=note_text(told),
        result=result,
        heading=phrases.heading(ledger.game, result, names) if result else "",
        remarks=phrases.remarks(ledger.game, result, names) if result else (),
        ruled=now.result.outcome if now and now.ruled_by else None,
        rest=rest,
    )


def entry_html(teller: Teller, told: Told, *, explained: bool, prefix: str = "") -> Markup:
    explanation = explanation_html(teller, told.entry.number) if explained else ""
    return part("entry", item(teller, told, prefix), teller.ledger.game, teller.names, explanation)


def explanation_html(teller: Teller, number: int) -> Markup:
    return part("explanation", explain(teller, number), receipt_of(teller.ledger.entry(number)))


def sheet_html(sheet: Sheet) -> Markup:
    return part("sheet", sheet)

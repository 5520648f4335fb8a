"""A saved Roll20 chat archive: its messages as they were shown, or as the data that the page came with."""

import base64
import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import reduce
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rollbook.domain.chance.faces import FATE, Die
from rollbook.domain.chance.tally import Face
from rollbook.domain.features.imported.rules import ImportRoll
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.chats.messages import ChatLog, Message, face_of, gathered, moment, roll_of
from rollbook.infrastructure.files.foreign import parsed, plain
from rollbook.infrastructure.files.markup import text_in, text_of

TOOL = "Roll20"
MARKS = re.compile(r"""data-messageid=|var msgdata\s*=\s*["']""")
_DATA = re.compile(r"""var msgdata\s*=\s*["']([^"']*)["']""")
_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_PRIVATE = frozenset({"private", "whisper", "secret", "supersecret"})
_OPEN_TYPES = ("general", "rollresult", "emote", "desc")
_DIE = re.compile(r"\[[^\[\]]*\]|(?<![a-z!])[0-9]*d([0-9]+|f|%|\()", re.IGNORECASE)
_GROUP = re.compile(r"\((?:[^()<]*<span[^>]*>[^<]*</span>)+[^()<]*\)")


def from_page(text: str, file: str) -> ChatLog:
    if data := _DATA.search(text):
        try:
            pages = parsed(base64.b64decode(data[1]).decode(), file)
            records = [each for page in (pages if isinstance(pages, list) else [pages]) for each in page.items()]
        except (ValueError, AttributeError):
            raise Refusal(tr("The messages in {file} are damaged. Save the archive again.", file=file)) from None
        return gathered(TOOL, ((short(plain(each[0])), each) for each in records), lambda each: _from_data(*each))
    by, last = "", text[text.rfind("data-messageid=") :]
    cut_short = last[16:].partition(last[15:16] or '"')[0] if last.count("</div") <= last.count("<div") else None

    def read(node: LexborNode) -> Message:
        nonlocal by
        if node.attrs.get("data-messageid") == cut_short:
            raise ValueError(cut_short)
        kinds, key = set((node.attrs.get("class") or "").split()), node.attrs.get("data-messageid") or ""
        by = text_in(name) if (name := node.css_first(".by")) else by
        rolls = [*_typed_roll(node), *filter(None, map(_inline_roll, node.css(".inlinerollresult")))]
        for each in reversed(node.css(".by, .tstamp, .avatar, .flyout, .formula, .rolled, .rollresult > strong")):
            each.remove()
        for each in reversed(node.css('[class*="sheet-rolltemplate"] .inlinerollresult')):
            each.remove()
        is_told = name is None and not kinds.isdisjoint({"emote", "desc"})
        is_private = not kinds.isdisjoint(_PRIVATE)
        return Message(plain(key), _time(key), "" if is_told else _speaker(by), plain(text_in(node)), rolls, is_private)

    nodes = enumerate(LexborHTMLParser(text).css("div.message[data-messageid]"), 1)
    return gathered(TOOL, ((tr("message {number}", number=at), node) for at, node in nodes), read)


def _time(key: str) -> datetime:
    return moment(reduce(lambda total, digit: total * 64 + _DIGITS.index(digit), key[:8], 0))


def _speaker(by: str) -> str:
    """A whisper "(To Ana)" is from whoever saved the page, which it does not say."""
    name = plain(by).removesuffix(":")
    if whisper := re.fullmatch(r"\((From|To) (.*)\)", name):
        name = whisper[2] if whisper[1] == "From" else ""
    return name.removesuffix(" (GM)")


def _typed_roll(node: LexborNode) -> Iterator[ImportRoll]:
    if total := node.css_first(".rolled"):
        formula = re.sub(r"^(?:\(To GM\) ?)?rolling ", "", text_in(node.css_first(".formula")))
        dice = [(each.attrs.get("class") or "", text_in(each.css_first(".didroll"))) for each in node.css(".diceroll")]
        faces = [
            _face(_die(size[1] if (size := re.search(r"\bd([0-9]+|F)\b", kinds)) else ""), shown, kinds)
            for kinds, shown in dice
        ]
        yield roll_of(formula, text_in(total).partition(" ")[0], faces)


def _inline_roll(node: LexborNode) -> ImportRoll | None:
    """None for a table's row, whose words stay in the text."""
    if not re.fullmatch(r"-?[0-9.]+", total := text_in(node)):
        return None
    title = re.sub(
        r"^\s*(?:<img[^>]*>\s*)?Rolling ", "", node.attrs.get("title") or node.attrs.get("original-title") or ""
    )
    formula, working = _split(title)
    groups = _GROUP.findall(working[:50_000])
    dice = [_die(size) for size in _DIE.findall(formula) if size]
    faces = [
        _face(dice[at] if len(dice) == len(groups) else 0, text_in(each), each.attrs.get("class") or "")
        for at, group in enumerate(groups)
        for each in LexborHTMLParser(group).css(".basicdiceroll")
    ]
    return roll_of(text_of(formula) or total, total, faces)


def _split(title: str) -> tuple[str, str]:
    """The formula and its working, which are parted by the last = before any face."""
    before, span, faces = title.partition("<span")
    formula, equals, working = before.rpartition(" = ")
    if span and not equals:
        raise ValueError(title)
    return formula, working + span + faces


def _die(size: str) -> Die:
    return int(size) if size.isdecimal() else FATE if size.upper() == FATE else 100 if size == "%" else 0


def _face(die: Die, shown: str, kinds: str) -> Face:
    return face_of(die, {"+": 1, "-": -1, "": 0}.get(shown, shown), dropped="dropped" in kinds.split())


def _from_data(key: str, record: Any) -> Message:
    kind, text = record["type"], record["content"]
    rolls = [_data_roll(each["expression"], each["results"]) for each in record.get("inlinerolls") or ()]
    if kind.endswith("rollresult"):
        rolls, text = [_data_roll(record["origRoll"], json.loads(text))], ""
    text = re.sub(r"\$\[\[([0-9]+)\]\]", lambda found: rolls[int(found[1])].total, text)
    if record.get("rolltemplate"):
        text = ", ".join(f"{name}: {value}" for name, value in re.findall(r"\{\{([^={}]*)=([^{}]+)\}\}", text))
    return Message(
        plain(key), _time(key), _speaker(record.get("who") or ""), plain(text), rolls, kind not in _OPEN_TYPES
    )


def _data_roll(formula: str, result: Any) -> ImportRoll:
    return roll_of(formula, result["total"], _data_faces(result.get("rolls") or ()))


def _data_faces(parts: Any) -> Iterator[Face]:
    for part in parts:
        if part["type"] == "G":
            yield from (face for group in part["rolls"] for face in _data_faces(group))
        elif part["type"] == "R":
            die: Die = FATE if part.get("fate") else 0 if part.get("table") else part["sides"]
            yield from (face_of(die, each["v"], dropped=each.get("d")) for each in part.get("results") or ())

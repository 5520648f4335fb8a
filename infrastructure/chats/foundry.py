"""Foundry VTT's chat messages: an older world's `messages.db`, a JSON list, or the chat's text export."""

import hashlib
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from rollbook.domain.chance.faces import FATE, Die
from rollbook.domain.chance.tally import Face
from rollbook.domain.features.imported.rules import ImportRoll
from rollbook.domain.kernel.messages import tr
from rollbook.infrastructure.chats.messages import ChatLog, Message, face_of, gathered, moment, roll_of
from rollbook.infrastructure.files.foreign import parsed, plain
from rollbook.infrastructure.files.markup import text_in, text_of

TOOL = "Foundry VTT"
HEADING = re.compile(r"\[(\d\d?/\d\d?/\d{4}),\s+(\d\d?:\d\d:\d\d)\s([AP]M)\][ \t]*(.*)")
"""Foundry writes the time in the American way, whatever the user's language."""
_BETWEEN = re.compile(r"^-{27}[ \t]*(?:\n|\Z)", re.MULTILINE)
_WRITTEN_ROLL = re.compile(r"([^=]*(?:[<>a-z]=[^=]*)*) = [^=]* = (-?[0-9]+(?:\.[0-9]+)?)")
_UNSHOWN = (
    'body :is(.secret:not(.revealed), [data-visibility]:not([data-visibility="all"]), [hidden], '
    '[style*="display:none"], [style*="display: none"])'
)
_OWN_DICE: dict[str, Die] = {"FateDie": FATE, "Coin": 0}


def from_lines(text: str) -> ChatLog:
    """A later line for a message takes the place of an earlier one, or deletes it."""
    deleted: set[str] = set()

    def read(line: str) -> Message | None:
        record = json.loads(line)
        if "$$indexCreated" in record:
            return None
        if record.get("$$deleted"):
            deleted.add(record["_id"])
            return None
        deleted.discard(record.get("_id"))
        return _message(record)

    lines = enumerate(io.StringIO(text, newline=None), 1)
    log = gathered(TOOL, ((tr("line {number}", number=at), line) for at, line in lines if line.strip()), read)
    return replace(log, messages=[each for each in log.messages if each.key not in deleted])


def from_list(text: str, file: str) -> ChatLog:
    records = enumerate(parsed(text, file), 1)
    return gathered(TOOL, ((tr("message {number}", number=at), record) for at, record in records), _message)


def _message(record: Any) -> Message:
    content, given = record.get("content") or "", record.get("rolls") or filter(None, [record.get("roll")])
    rolls = [_roll(json.loads(each) if isinstance(each, str) else each) for each in given]
    aside: list[str] = []
    flavor, said = (_open_text(each, rolls, aside) for each in (record.get("flavor") or "", content))
    is_only_total = bool(rolls) and re.fullmatch(r"-?[0-9.]*", said) is not None
    return Message(
        plain(record.get("_id") or _digest(record))[:100],
        moment(record["timestamp"]),
        plain((record.get("speaker") or {}).get("alias") or ""),
        ": ".join(filter(None, [flavor, "" if is_only_total else said])),
        rolls,
        bool(record.get("whisper") or record.get("blind")),
        " ".join(filter(None, aside)),
    )


def _open_text(html: str, rolls: list[ImportRoll], aside: list[str]) -> str:
    """Its inline rolls go to `rolls`, and the words that players were not shown to `aside`."""
    if not html or html.isdecimal():
        return html
    if "=" not in html and "hidden" not in html:
        return plain(text_of(html))
    page = LexborHTMLParser(html)
    while unshown := page.css_first(_UNSHOWN):
        aside.append(plain(text_in(unshown)))
        unshown.decompose()
    inline = filter(None, (each.attrs.get("data-roll") for each in page.css(".inline-result[data-roll]")))
    rolls += [_roll(json.loads(unquote(each))) for each in inline]
    return plain(text_in(page.body))


def _roll(roll: Any) -> ImportRoll:
    return roll_of(roll["formula"], roll["total"], _faces(roll))


def _faces(part: Any) -> Iterator[Face]:
    """Of a roll or of one of its terms. A bracket's dice are in `dice`, or in the roll that it holds."""
    if isinstance(part, str):
        yield from _faces(json.loads(part)) if part.startswith("{") else ()
    elif isinstance(part, dict) and "faces" in part:
        die = _OWN_DICE.get(part.get("class", ""), part["faces"] if type(part["faces"]) is int else 0)
        for each in part["results"]:
            yield face_of(die, each["result"], dropped=each.get("active") is False, exploded=each.get("exploded"))
    elif isinstance(part, dict):
        inner = part.get("rolls") or ([part["roll"]] if part.get("roll") else part.get("terms") or ())
        for each in (*(part.get("dice") or ()), *inner):
            yield from _faces(each)


def from_export(text: str) -> ChatLog:
    """It has no ids, no single faces, and no mark on a whisper."""
    seen: Counter[str] = Counter()

    def read(block: str) -> Message:
        first, *lines = map(plain, block.strip().split("\n"))
        if not (heading := HEADING.fullmatch(first)):
            raise ValueError(first)
        day, clock, half, speaker = heading.groups()
        time = datetime.strptime(f"{day} {int(clock[:-6]) % 12 + 12 * (half == 'PM')}{clock[-6:]}", "%m/%d/%Y %H:%M:%S")
        rolls: list[ImportRoll] = []
        while lines and len(lines[-1]) < 2000 and (found := _WRITTEN_ROLL.fullmatch(lines[-1])):
            rolls.insert(0, roll_of(found[1], found[2]))
            lines.pop()
        said = " ".join(line for line in lines if line and line not in [each.total for each in rolls])
        seen[key := _digest([first, said, [(each.formula, each.total) for each in rolls]])] += 1
        return Message(f"{key}.{seen[key]}", moment(time.timestamp() * 1000), speaker, said, rolls)

    blocks = enumerate(filter(str.strip, _BETWEEN.split(io.StringIO(text, newline=None).read())), 1)
    log = gathered(TOOL, ((tr("message {number}", number=at), block) for at, block in blocks), read)
    return replace(log, marks_whispers=False)


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]

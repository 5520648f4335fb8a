"""Telling whose log a file is, and reading it."""

import re

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.cells import Warn
from rollbook.infrastructure.chats import foundry, roll20
from rollbook.infrastructure.chats.messages import ChatLog
from rollbook.infrastructure.files.reading import decode_text, encoding_of, path_of, read_bytes, reading

LARGEST_LOG = 200_000_000
_HEAD = 200_000
_OWN = re.compile(r'"entry\.opened/1"|Rollbook</title>')
_FOUNDRY_KEY = re.compile(r'"(?:_id|timestamp)"\s*:')


def log_in(file: str, encoding: str | None, warn: Warn) -> ChatLog | None:
    """None if it may be an export of Rollbook's own."""
    if path_of(file).is_dir() or file.endswith(".ldb"):
        raise Refusal(
            tr(
                "Rollbook cannot read a folder, such as the messages of a newer Foundry world. In Foundry, press F12 "
                "and run {code} in the console. Then import the file that it saves.",
                code='foundry.utils.saveDataToFile(JSON.stringify(game.messages), "text/json", "messages.json")',
            )
        )
    if not path_of(file).is_file():
        return None
    with reading(file) as opened:
        start = opened.read(_HEAD)
    head = start.decode(encoding_of(start) or "utf-8-sig", "replace").lstrip()
    is_json, is_text = head[:1] in "[{" and _FOUNDRY_KEY.search(head), foundry.HEADING.match(head)
    if not (is_text or ((is_json or head.startswith("<")) and not _OWN.search(head))):
        return None
    text = decode_text(read_bytes(file, LARGEST_LOG), file, encoding, warn, largest=LARGEST_LOG)
    if is_text:
        log = foundry.from_export(text)
    elif is_json:
        log = foundry.from_list(text, file) if head.startswith("[") else foundry.from_lines(text)
    elif roll20.MARKS.search(text):
        log = roll20.from_page(text, file)
    else:
        return None
    if not log.messages or len(log.unread) > len(log.messages):
        raise Refusal(
            tr(
                "{file} is damaged, or is no chat log of {tool}: {read:,} messages could be read, and {unread:,} "
                "could not. Nothing was imported.",
                file=file,
                tool=log.tool,
                read=len(log.messages),
                unread=len(log.unread),
            )
        )
    return log

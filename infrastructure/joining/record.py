"""A watcher's copy as an export: to look at, and to save with what it witnessed."""

from collections.abc import Iterator

import msgspec

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import replace
from rollbook.infrastructure.application.access import Export
from rollbook.infrastructure.application.results import Exported
from rollbook.infrastructure.exports.recognising import kept_from_players
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import check_not_a_book, replacing
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.logformat.jsonl import lines
from rollbook.infrastructure.logformat.packed import PackedEntries


class OwnExport(Export):
    """The current evening as it stands, in no file."""

    def __init__(self, watcher: Watcher) -> None:
        copy = watcher.copy
        witness = watcher.witnessing.statement([copy])
        fault = copy.stored.fault_at(copy.count + 1, copy.damage.problem) if copy.damage else None
        stored = replace(copy.stored, entries=PackedEntries(copy.stored.entries), fault=fault, witnesses=[witness])
        self.path, self.stored, self.listings = "", {copy.id: stored}, [copy.listing]
        self._codec, self._read = watcher.codec, {}


def save(watcher: Watcher, name: str) -> Exported:
    """Every evening that this run has followed, and then the witness line."""
    target = path_of(name)
    check_not_a_book(target)
    if kept_from_players(target):
        raise Refusal(tr("{file} is a GM's export, and would lose its secrets. Name another file.", file=target))
    with replacing(target) as scratch, scratch.open("wb") as file:
        file.writelines(_lines(watcher))
    return Exported("jsonl", False, sum(copy.count for copy in watcher.copies), watcher.copy.receipt, str(target))


def _lines(watcher: Watcher) -> Iterator[bytes]:
    for copy in watcher.copies:
        yield from lines(copy.stored)
    witness = msgspec.structs.asdict(watcher.witnessing.statement(watcher.copies))
    yield msgspec.json.encode({"witness": witness}) + b"\n"

"""A watcher's copy as an export: to look at, and to save with what it witnessed."""

from collections.abc import Iterator

import msgspec

from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.access import Export
from rollbook.infrastructure.application.overwriting import check_nothing_is_lost
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import check_not_a_book, replacing
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.logformat.jsonl import lines
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.stamps import Stamp
from rollbook.infrastructure.logformat.witness import Witness
from rollbook.infrastructure.results import Exported


class OwnExport(Export):
    """The current evening as it stands, in no file."""

    def __init__(self, watcher: Watcher) -> None:
        copy = watcher.copy
        witness = watcher.witnessing.statement([copy])
        fault = copy.stored.fault_at(copy.count + 1, copy.damage.problem) if copy.damage else None
        stored = replace(copy.stored, entries=PackedEntries(copy.stored.entries), fault=fault, witnesses=[witness])
        self.path, self.stored, self.listings = "", {copy.id: stored}, [copy.listing]
        self._codec, self._read = watcher.codec, {}


def save(watcher: Watcher, name: str, *, force: bool = False) -> Exported:
    """Every evening that this run has followed, and then the witness line."""
    target = path_of(name)
    check_not_a_book(target)
    witness = watcher.witnessing.statement(watcher.copies)
    if not force:
        stamp = Stamp("record", "players", len(watcher.copies) > 1, watcher.copy.receipt)
        check_nothing_is_lost(target, stamp, [copy.stored for copy in watcher.copies], witness=witness)
    with replacing(target) as scratch, scratch.open("wb") as file:
        file.writelines(_lines(watcher, witness))
    return Exported("jsonl", False, sum(copy.count for copy in watcher.copies), watcher.copy.receipt, str(target))


def _lines(watcher: Watcher, witness: Witness) -> Iterator[bytes]:
    for copy in watcher.copies:
        yield from lines(copy.stored)
    yield msgspec.json.encode({"witness": msgspec.structs.asdict(witness)}) + b"\n"

"""What the library holds."""

from collections.abc import Iterator

from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.text import joined
from rollbook.domain.table.prepared import Encounter, Item, PreparedDeck, PreparedSheet, PreparedTable
from rollbook.infrastructure.results import Shelved

MOST_LISTED = 40


def summary(item: Item) -> str:
    match item:
        case PreparedSheet():
            numbers = [f"{each.name} {each.value}" for each in item.settings if each.name in ("hp", "ac")]
            return joined(", ", [item.about, *numbers]) or tr("a sheet")
        case PreparedTable():
            return trn("a table of {count} row", "a table of {count} rows", len(item.rows))
        case PreparedDeck():
            return trn("a deck of {count} card", "a deck of {count} cards", len(item.cards))
    return trn("an encounter of {count} line", "an encounter of {count} lines", len(item.lines))


def _contents(item: Item) -> list[str]:
    match item:
        case PreparedSheet():
            dice = [tr("hit dice {dice}", dice=item.hit_dice)] if item.hit_dice else []
            return [*(f"{each.name:<14} {each.value}" for each in item.settings), *dice, *item.notes]
        case PreparedTable():
            return [item.dice, *(f"{row.start:>3}  {row.result}" for row in item.rows)]
    return list(item.lines) if isinstance(item, Encounter) else [", ".join(item.cards)]


def shelved_lines(shelved: Shelved) -> Iterator[str]:
    items = shelved.items
    if shelved.how == "removed":
        yield tr("Taken out of the library: {names}", names=listed(each.name for each in items))
        return
    if shelved.how == "added":
        yield trn("Added to the library: {count} thing", "Added to the library: {count} things", len(items))
    elif not items:
        yield tr("Nothing in the library fits that. To fill it: library add FILE")
    most = 5 if shelved.how == "added" else MOST_LISTED
    for item in items[:most]:
        yield f"{item.name}: {summary(item)}"
        yield from (f"  {line}" for line in (_contents(item) if shelved.how == "shown" else ()))
    if len(items) > most:
        yield tr("and {count} more", count=len(items) - most)

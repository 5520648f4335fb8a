"""What a GM prepares off the record. An entry takes its own copy, so no audit needs any of it."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar, cast

from msgspec import json

from rollbook.domain.kernel.messages import alternatives, short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, nearest
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.result_table import ResultRow


class Prepared(Value, tag_field="kind"):
    name: str

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def key(self) -> str:
        return key_of(type(self), self.name)


class PreparedSheet(Prepared, tag="sheet"):
    settings: tuple[Setting, ...] = ()
    hit_dice: str = ""
    about: str = ""
    """A few words to find it by."""
    notes: tuple[str, ...] = ()
    """What Rollbook does not play, for the GM to read."""


class PreparedTable(Prepared, tag="table"):
    rows: tuple[ResultRow, ...]
    dice: str = ""


class PreparedDeck(Prepared, tag="deck"):
    cards: tuple[str, ...]


class Encounter(Prepared, tag="encounter"):
    lines: tuple[str, ...]


Item = PreparedSheet | PreparedTable | PreparedDeck | Encounter
P = TypeVar("P", bound=Prepared)


def words_in(name: str) -> str:
    """So that `werewolf human form` finds `Werewolf, Human Form`."""
    return " ".join(re.findall(r"[^\W_]+", fold(name))) or fold(name)


def key_of(kind: type[Prepared], name: str) -> str:
    return f"{kind.kind()}:{words_in(name)}"


class Shelf(Value):
    """A library as it stands. An item stays JSON until it is wanted, so that a large one costs little."""

    stored: Mapping[str, str] = {}

    def _item(self, key: str) -> Item:
        item: Item = json.decode(self.stored[key], type=Item)
        return item

    def get(self, kind: type[P], name: str) -> P | None:
        return cast(P, self._item(key)) if (key := key_of(kind, name)) in self.stored else None

    def find(self, kind: type[P], name: str) -> P:
        """By its name, or else by the start of only one."""
        return self.get(kind, name) or cast(P, self._begun(name, f"{kind.kind()}:"))

    def named(self, name: str) -> list[Item]:
        """One of each kind that has the name."""
        return [self._item(key) for key in self.stored if key.partition(":")[2] == words_in(name)]

    def meant(self, name: str) -> list[Item]:
        return self.named(name) or [self._begun(name, "")]

    def search(self, text: str) -> Iterator[Item]:
        words = words_in(text).split()
        for item in map(self._item, sorted(self.stored, key=lambda key: key.split(":")[::-1])):
            found = words_in(f"{item.name} {item.kind()} {getattr(item, 'about', '')}")
            if all(word in found for word in words):
                yield item

    def _begun(self, name: str, kind: str) -> Item:
        names = {key: key.partition(":")[2] for key in self.stored if key.startswith(kind)}
        begun = [key for key, each in names.items() if name and each.startswith(words_in(name))]
        if len(begun) == 1:
            return self._item(begun[0])
        if begun:
            choices = alternatives([self._item(key).name for key in begun[:8]])
            raise Refusal(tr("{word} could be {choices}. Type more of it.", word=short(name), choices=choices))
        close = nearest(words_in(name), list(names.values()))
        hint = tr("Did you mean {word}?", word=close) if close else tr("Add it with: library add FILE")
        raise Refusal(tr("The library has no {name} that fits here. {hint}", name=short(name), hint=hint))

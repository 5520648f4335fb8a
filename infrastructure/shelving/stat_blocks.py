"""A fifth-edition stat block, whichever tool wrote it, and the sheet that it makes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rollbook.domain.features.actions.rules import ACTION
from rollbook.domain.features.actions.steps import steps_in
from rollbook.domain.features.lists.rules import WHOLE_LIST
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.names import LONGEST_NAME, RESERVED, spells_a_stat
from rollbook.domain.table.prepared import PreparedSheet
from rollbook.infrastructure.files.foreign import plain
from rollbook.infrastructure.shelving.attacks import Attack, steps_of


class StatBlock(Value, kw_only=True):
    name: str
    about: str
    hp: int
    hit_dice: str = ""
    ac: int | None = None
    scores: Mapping[str, int] = {}
    """By the first three letters."""
    bonuses: Mapping[str, int] = {}
    """Saves, as `dexsave`, and skills."""
    defences: Mapping[str, Sequence[str]] = {}
    """Each list's phrases."""
    attacks: Sequence[Attack] = ()
    notes: Sequence[str] = ()


def modifier(score: int) -> int:
    return (score - 10) // 2


def sheet_of(block: StatBlock, unplayed: list[str]) -> PreparedSheet:
    """The actions that have no plain roll are added to `unplayed`. The words of all stay among the notes."""
    numbers = {"hp": block.hp, "ac": block.ac, **{name: modifier(each) for name, each in block.scores.items()}}
    numbers |= {plain(name).lower().replace("_", " "): bonus for name, bonus in block.bonuses.items()}
    settings = {
        name: Setting(name, value) for name, value in numbers.items() if value is not None and spells_a_stat(name)
    }
    for name, phrases in block.defences.items():
        if items := list(_items(phrases)):
            settings[name] = Setting(name, ",".join(items), WHOLE_LIST)
    for attack in block.attacks:
        found = [(name, steps) for name, steps in steps_of(attack) if _is_playable(steps)]
        for name, steps in found:
            key = _free_name(name, settings)
            settings[key] = Setting(key, steps, ACTION)
        if not found and attack.name.lower() != "multiattack":
            unplayed.append(f"{plain(block.name)}: {plain(attack.name)}")
    notes = [*block.notes, *(f"{each.name}. {each.text}" for each in block.attacks if each.text)]
    dice = block.hit_dice.replace(" ", "")
    dice = dice if re.fullmatch(r"[0-9]{1,2}d[0-9]{1,2}(?:[+-][0-9]{1,4})?", dice) else ""
    return PreparedSheet(
        plain(block.name), tuple(settings.values()), dice, plain(block.about), tuple(map(plain, notes))
    )


def _items(phrases: Iterable[str]) -> Iterator[str]:
    """`piercing and slashing from silver` gives two, each with its proviso."""
    for phrase in (part for each in phrases for part in plain(each).lower().split(";")):
        before, _, proviso = phrase.partition(" from ")
        kinds = [each.strip() for each in re.split(r",|\band\b", before) if each.strip()]
        for kind in kinds:
            if kind.startswith("nonmagical "):
                proviso = "nonmagical attacks"
            name = kind.removeprefix("nonmagical ")
            yield (f"{name} from {proviso.replace(',', '')}" if proviso else name)[:LONGEST_NAME].strip()


def _is_playable(steps: str) -> bool:
    try:
        return bool(steps_in(steps))
    except Refusal:
        return False


def _free_name(name: str, taken: Mapping[str, object]) -> str:
    words = " ".join(re.findall(r"[^\W\d_][\w'-]*", re.sub(r"\(.*?\)", "", fold(name))))[:60].strip() or "action"
    names = (words, *(f"{words} {number}" for number in range(2, len(taken) + 3)))
    return next(each for each in names if each not in taken and each not in (*RESERVED, "temp", "on"))

"""What Simbran shows of a character, and of the table."""

from collections.abc import Mapping

from rollbook.domain.features.result_tables.wording import tables_view
from rollbook.domain.games.simbran.lists import CHARACTERISTICS
from rollbook.domain.games.simbran.phrases import FUMBLES, table_title
from rollbook.domain.games.simbran.rules.sheets import result_tables
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.messages import meaning, tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Meter, View
from rollbook.domain.table.state import GM, Character

THINGS = {
    "improvements": translatable("improvements"),
    "tables": translatable("tables"),
    "result": translatable("result"),
    "open": meaning("an open-ended d100 roll", "open"),
    "fumble_kind": translatable("kind of fumble"),
    "improvement": translatable("improvement"),
    "talent": translatable("talent"),
    "improve-at=off": translatable("the GM grants improvement rolls"),
    "improve-at=": translatable("a roll of {value} earns an improvement roll"),
    **FUMBLES,
    **{f"tables {kind}": word for kind, word in FUMBLES.items()},
    **{
        f":{tag}": translatable("physical") if kind == "physical" else translatable("mental")
        for tag, kind in CHARACTERISTICS.items()
    },
}

STAT_NAMES = {
    "opens": meaning("on a Simbran sheet, the lowest d100 face that is rolled again and added", "opens"),
    "fumbles": meaning("on a Simbran sheet, the highest d100 face that is a fumble", "fumbles"),
}


class SheetFields(Value):
    improvements: Mapping[str, int]


def view(table: SimbranTable, character: Character) -> View:
    if character.id == GM:
        return tables_view(result_tables(table.game).values(), table_title)
    earned: dict[str, int] = {}
    for ability, count in table.game.earned.get(character.id, {}).items():
        earned[ability.name] = earned.get(ability.name, 0) + count
    if not earned:
        return View(SheetFields(earned), [])
    text = ", ".join(
        tr("{ability} x{count}", ability=name, count=count) if count > 1 else name for name, count in earned.items()
    )
    return View(SheetFields(earned), [Meter(tr("may improve"), text=text)], tr("improve {abilities}", abilities=text))

"""Jaun Zuria's sheets and order of turns, as they are shown."""

from collections.abc import Mapping

from rollbook.domain.chance.tally import total_of
from rollbook.domain.features.turns.wording import NO_ORDER, order_view
from rollbook.domain.games.zuria.events import (
    Boxes,
)
from rollbook.domain.games.zuria.lists import ATTRIBUTES
from rollbook.domain.games.zuria.phrases import weapon_text
from rollbook.domain.games.zuria.rules.help import language_total
from rollbook.domain.games.zuria.rules.wounds import condition, condition_name, penalties
from rollbook.domain.games.zuria.state import Sheet, ZuriaTable
from rollbook.domain.games.zuria.vocabulary import PIECE_NAMES, ROW_NAMES, word_for
from rollbook.domain.kernel.messages import tr, trn
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.protocol.wording import Meter, View
from rollbook.domain.table.hidden import is_wholly_hidden
from rollbook.domain.table.state import GM, Character


class SheetFields(Value):
    help: int
    marks: Boxes | None
    track: Boxes | None
    penalty: int | None
    condition: str | None
    """These four are None where they are hidden with the sheet."""
    language: int
    traits: tuple[str, ...]
    weapons: Mapping[str, int]
    armour: tuple[str, ...]


def view(table: ZuriaTable, character: Character) -> View:
    if character.id == GM:
        return _table_view(table)
    sheet = table.game.sheet(character.id)
    penalty = total_of(penalties(table, character.id))
    hurt = f"{condition_name(sheet)} {penalty}" if penalty else condition_name(sheet)
    fields = SheetFields(
        help=sheet.help,
        marks=sheet.marks,
        track=None if character.sealed else sheet.track,
        penalty=penalty,
        condition=condition(sheet),
        language=language_total(table, sheet.language),
        traits=sheet.traits,
        weapons={weapon.name: weapon.damage for weapon in sheet.weapons},
        armour=tuple(f"{worn.piece} ({worn.value})" for worn in sheet.armour),
    )
    if character.sealed and is_wholly_hidden(table, character):
        if fields.condition == "unhurt":
            return View(replace(fields, marks=None, penalty=None, condition=None))
        return View(replace(fields, marks=None, penalty=None), [_condition(sheet, condition_name(sheet))])
    overview = []
    if character.is_player:
        overview.append(trn("{count} help", "{count} help", sheet.help))
    if fields.condition != "unhurt":
        overview.append(hurt)
    stats = {name: character.number(name) for name in ATTRIBUTES}
    return View(fields, _meters(character, sheet, hurt), " ".join(overview), sum(sheet.marks), stats)


def _condition(sheet: Sheet, words: str) -> Meter:
    return Meter(tr("condition"), "alert" if condition(sheet) in ("dying", "fallen") else "text", words)


def _meters(character: Character, sheet: Sheet, hurt: str) -> list[Meter]:
    meters = [_condition(sheet, hurt)]
    if character.sealed:
        return meters
    rows = zip(ROW_NAMES, sheet.marks, sheet.track, strict=True)
    meters += [Meter(tr(row), "boxes", filled=marks, size=boxes) for row, marks, boxes in rows if boxes]
    if character.is_player:
        meters.append(Meter(tr("help points"), "tokens", filled=sheet.help, size=sheet.help))
    lists = [
        (tr("language waiting"), [f"{term.value:+}" for term in sheet.language]),
        (tr("traits"), list(sheet.traits)),
        (tr("weapons"), [weapon_text(weapon) for weapon in sheet.weapons]),
        (tr("armour"), [f"{word_for(worn.piece, PIECE_NAMES)} ({worn.value})" for worn in sheet.armour]),
    ]
    return meters + [Meter(label, text=joined(", ", items)) for label, items in lists if items]


def _table_view(table: ZuriaTable) -> View:
    order = table.game.order
    return order_view(table, [place.who for place in order.places], order.turn, order.round) if order else NO_ORDER

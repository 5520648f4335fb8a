"""The table as it stands: as sheets to draw, as plain data, and at a glance."""

from collections.abc import Mapping

from rollbook.domain.games.protocol import AnyGame, Meter
from rollbook.domain.messages import tr, trn
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Character
from rollbook.domain.value import Value


class Sheet(Value):
    who: int
    title: str
    meters: tuple[Meter, ...]


class CharacterState(Value):
    name: str
    npc: bool
    removed: bool
    damage: int
    own: Value
    """The game's own fields."""
    stats: Mapping[str, int | str]


def character_state(game: AnyGame, table: AnyTable, character: Character) -> CharacterState:
    view = game.wording.view(table, character)
    stats = {**view.stats, **{stat.name: stat.value for stat in character.stats.values()}}
    damage = character.damage if view.damage is None else view.damage
    return CharacterState(character.name, character.npc, character.removed, damage, view.fields, stats)


def sheet(game: AnyGame, table: AnyTable, character: Character) -> Sheet:
    view = game.wording.view(table, character)
    if character.id == GM:
        scene = [Meter(tr("scene"), text=table.scene)] if table.scene else []
        rules = Meter(tr("house rules"), text=", ".join(f"{name}={value}" for name, value in table.rules.items()))
        return Sheet(GM, tr("The table"), (*scene, *view.meters, rules))
    stats = [f"{stat.name} {stat.value}" + (f" ({stat.tag})" if stat.tag else "") for stat in character.stats.values()]
    meters = [Meter(tr("stats"), text=", ".join(stats))] if stats else []
    meters += [] if view.damage is not None else [Meter(tr("damage"), text=str(character.damage))]
    return Sheet(character.id, _title(character), (*meters, *view.meters))


def _title(character: Character) -> str:
    notes = []
    if character.npc:
        notes.append(tr("npc"))
    if character.removed:
        notes.append(tr("removed"))
    return f"{character.name} ({', '.join(notes)})" if notes else character.name


def sheets(game: AnyGame, table: AnyTable) -> list[Sheet]:
    """The players come first, since a phone shows only the top of the list."""
    cast = sorted(table.cast.values(), key=lambda character: character.npc)
    return [sheet(game, table, character) for character in (*cast, THE_GM)]


def meter_text(meter: Meter) -> str:
    match meter.shape:
        case "boxes":
            return "[x]" * meter.filled + "[ ]" * (meter.size - meter.filled)
        case "tokens":
            if meter.size > meter.filled:
                return tr("{filled} of {size}", filled=meter.filled, size=meter.size)
            return str(meter.filled)
        case "cards":
            return " ".join(meter.cards)
    return meter.text


def glances(game: AnyGame, table: AnyTable) -> list[str]:
    """What gets argued over, in a few words each."""
    found = [game.wording.view(table, THE_GM).glance]
    for character in sorted(table.cast.values(), key=lambda each: each.npc):
        hurt = trn("{count} damage", "{count} damage", character.damage) if character.damage else ""
        words = " ".join(filter(None, (game.wording.view(table, character).glance, hurt)))
        found.append(f"{character.name} {words}" if words and not character.removed else "")
    return [words for words in found if words]

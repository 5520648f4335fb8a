"""The table as it stands: as sheets to draw, as plain data, and as what changed between two moments."""

from collections.abc import Iterator

from rollbook.domain.games.protocol import AnyGame, Meter
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Character
from rollbook.domain.value import Json, Value
from rollbook.domain.views.phrases import value_text


class Sheet(Value):
    who: int
    title: str
    meters: tuple[Meter, ...]


class Shift(Value):
    who: int
    thing: str
    before: object
    after: object

    @property
    def text(self) -> str:
        return f"{self.thing} {value_text(self.before)} -> {value_text(self.after)}"


def character_fields(game: AnyGame, table: AnyTable, character: Character) -> Json:
    own = game.wording.view(table, character).fields
    stats = own.get("stats", {}) | {stat.name: stat.value for stat in character.stats.values()}
    return {
        "npc": character.npc,
        "removed": character.removed,
        "damage": character.damage,
        **own,
        "stats": stats,
    }


def table_fields(game: AnyGame, table: AnyTable, only: int | None = None) -> Json:
    cast = [character for character in table.cast.values() if only in (None, character.id)]
    return {
        "system": game.name,
        "ended": table.ended,
        "scene": table.scene or None,
        "rules": dict(table.rules),
        **game.wording.view(table, THE_GM).fields,
        "characters": {character.name: character_fields(game, table, character) for character in cast},
    }


def sheet(game: AnyGame, table: AnyTable, character: Character) -> Sheet:
    view = game.wording.view(table, character)
    if character.id == GM:
        scene = [Meter("scene", text=table.scene)] if table.scene else []
        rules = Meter("house rules", text=", ".join(f"{name}={value}" for name, value in table.rules.items()))
        return Sheet(GM, "The table", (*scene, *view.meters, rules))
    stats = [f"{stat.name} {stat.value}" + (f" ({stat.tag})" if stat.tag else "") for stat in character.stats.values()]
    meters = [Meter("stats", text=", ".join(stats))] if stats else []
    meters += [] if "damage" in view.fields else [Meter("damage", text=str(character.damage))]
    notes = ", ".join(["npc"] * character.npc + ["removed"] * character.removed)
    return Sheet(character.id, character.name + (f" ({notes})" if notes else ""), (*meters, *view.meters))


def sheets(game: AnyGame, table: AnyTable) -> list[Sheet]:
    """The players come first, since a phone shows only the top of the list."""
    cast = sorted(table.cast.values(), key=lambda character: character.npc)
    return [sheet(game, table, character) for character in (*cast, THE_GM)]


def meter_text(meter: Meter) -> str:
    match meter.shape:
        case "boxes":
            return "[x]" * meter.filled + "[ ]" * (meter.size - meter.filled)
        case "tokens":
            return str(meter.filled) + (f" of {meter.size}" if meter.size > meter.filled else "")
        case "cards":
            return " ".join(meter.cards)
    return meter.text


def glances(game: AnyGame, table: AnyTable) -> list[str]:
    """What gets argued over, in a few words each."""
    found = [game.wording.view(table, THE_GM).glance]
    for character in sorted(table.cast.values(), key=lambda each: each.npc):
        hurt = f"{character.damage} damage" if character.damage else ""
        words = " ".join(filter(None, (game.wording.view(table, character).glance, hurt)))
        found.append(f"{character.name} {words}" if words and not character.removed else "")
    return [words for words in found if words]


def gauges(game: AnyGame, table: AnyTable, who: int) -> Json:
    """Everything about one character, or the table, that can change: one flat name each."""
    if who == GM:
        fields = {
            **game.wording.view(table, THE_GM).fields,
            "rule": dict(table.rules),
            "scene": table.scene or None,
        }
        groups = {key: value for key, value in fields.items() if isinstance(value, dict)}
        flat = {
            f"{key} {part}".removeprefix("gm "): each for key, value in groups.items() for part, each in value.items()
        }
        return {key: value for key, value in fields.items() if key not in groups} | flat
    if who not in table.cast:
        return {}
    fields = character_fields(game, table, table.cast[who])
    stats = fields.pop("stats")
    return {"name": table.cast[who].name, **fields} | {
        f"{key} stat" if key in fields else key: stats[key] for key in stats
    }


def shifts(who: int, before: Json, after: Json) -> Iterator[Shift]:
    for thing in {**before, **after}:
        was, now = before.get(thing), after.get(thing)
        if was != now and (was or now or (before and after)):
            yield Shift(who, thing, was, now)

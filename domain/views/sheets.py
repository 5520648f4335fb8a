"""The table as it stands: as sheets to draw, as plain data, and at a glance."""

from collections.abc import Mapping

from rollbook.domain.games.protocol import AnyGame, Meter
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Character
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.references import marking, plain, spans, unlinked
from rollbook.domain.views.settings import rule_setting, stat_text, tag_text


class Sheet(Value):
    who: int
    title: str
    meters: tuple[Meter, ...]
    has_turn: bool = False
    on_a_page: tuple[Meter, ...] = ()
    """The meters again, if a page has words for any shorthand in them."""

    @property
    def meters_in_words(self) -> tuple[Meter, ...]:
        return self.on_a_page or self.meters


class CharacterState(Value):
    name: str
    npc: bool
    removed: bool
    damage: int
    own: Value
    """The game's own fields."""
    stats: Mapping[str, int | str]
    shared: tuple[Value, ...]
    """The fields of each mechanism."""


def character_state(game: AnyGame, table: AnyTable, character: Character) -> CharacterState:
    view, shared = game.wording.view(table, character), game.feature_views(table, character)
    stats = {**view.stats, **{stat.name: stat.value for stat in character.stats.values()}}
    damage = next((each.damage for each in (view, *shared) if each.damage is not None), character.damage)
    if character.sealed:
        stats, damage = {}, character.damage if view.damage is None else view.damage
    fields = tuple([each.fields for each in shared])
    return CharacterState(character.called, character.npc, character.removed, damage, view.fields, stats, fields)


def table_fields(game: AnyGame, table: AnyTable) -> tuple[Value, ...]:
    """Those of each mechanism, and last the game's own."""
    return tuple(view.fields for view in (*game.feature_views(table, THE_GM), game.wording.view(table, THE_GM)))


def sheet(game: AnyGame, table: AnyTable, character: Character, turn: int | None = None) -> Sheet:
    """`turn` is whose turn it is, where that is to be marked."""
    with marking():
        marked = _meters(game, table, character)
    meters = tuple([_reworded(meter, plain(meter.text)) for meter in marked])
    on_a_page = () if meters == marked else tuple([_reworded(each, unlinked(spans(each.text))) for each in marked])
    if character.id == GM:
        return Sheet(GM, tr("The table"), meters, on_a_page=on_a_page)
    return Sheet(character.id, _title(character), meters, turn == character.id, on_a_page)


def _reworded(meter: Meter, text: str) -> Meter:
    return meter if text == meter.text else replace(meter, text=text)


def _meters(game: AnyGame, table: AnyTable, character: Character) -> tuple[Meter, ...]:
    views = [game.wording.view(table, character), *game.feature_views(table, character)]
    drawn = [meter for view in views for meter in view.meters]
    if character.id == GM:
        scene = [Meter(tr("scene"), text=table.scene)] if table.scene else []
        rules = Meter(tr("house rules"), text=", ".join(rule_setting(game, *rule) for rule in table.rules.items()))
        return (*scene, *drawn, rules)
    simple = [stat for stat in character.stats.values() if stat.maximum is None]
    stats = [stat_text(game, stat.name, stat.value, stat.tag and tag_text(game, stat.tag)) for stat in simple]
    meters = [Meter(tr("stats"), text=", ".join(stats))] if stats else []
    if all(view.damage is None for view in (views[:1] if character.sealed else views)):
        meters.append(Meter(tr("damage"), text=str(character.damage)))
    return (*meters, *drawn)


def whose_turn(game: AnyGame, table: AnyTable) -> int | None:
    return game.rules.whose_turn(table)


def _title(character: Character) -> str:
    notes = []
    if character.npc:
        notes.append(tr("npc"))
    if character.hidden:
        notes.append(tr("hidden sheet"))
    if character.unseen:
        notes.append(tr("unseen"))
    if character.removed:
        notes.append(tr("removed"))
    return f"{character.called} ({', '.join(notes)})" if notes else character.name


def sheets(game: AnyGame, table: AnyTable) -> list[Sheet]:
    """The players come first, since a phone shows only the top of the list."""
    cast = sorted(table.known, key=lambda character: character.npc)
    turn = whose_turn(game, table)
    return [sheet(game, table, character, turn) for character in (*cast, THE_GM)]


def meter_text(meter: Meter) -> str:
    match meter.shape:
        case "boxes":
            return "[x]" * meter.filled + "[ ]" * (meter.size - meter.filled)
        case "tokens" | "clock" if not meter.text:
            if meter.size > meter.filled:
                return tr("{filled} of {size}", filled=meter.filled, size=meter.size)
            return str(meter.filled)
        case "cards":
            return " ".join(map(card_word, meter.cards))
    return meter.text

"""One character, or the table as a whole, as it stands."""

from collections.abc import Mapping, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import Meter, View
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Character
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.settings import rule_setting, stat_text


class Sheet(Value):
    who: int
    title: str
    meters: tuple[Meter, ...]
    has_turn: bool = False
    name: str = ""
    npc: bool = False
    hidden: bool = False
    unseen: bool = False
    removed: bool = False
    secret: bool = False
    """Whether anything on it is kept from the players. The table's may name someone unseen."""
    overview: str = ""
    """The few words that matter most."""
    damage: int = 0
    running_total: int = 0
    """The damage, where nothing else on the sheet shows it."""
    stats: Mapping[str, int | str] = {}
    fields: tuple[Value, ...] = ()
    """In JSON: those of each feature, and last the game's own."""

    @property
    def word(self) -> str:
        """The name as it is typed."""
        return quote(self.name)

    @property
    def is_down(self) -> bool:
        return any(meter.shape == "alert" for meter in self.meters)

    @property
    def brief(self) -> tuple[Meter, ...]:
        return tuple(meter for meter in self.meters if not meter.lengthy)


def sheet(game: AnyGame, table: AnyTable, character: Character, turn: int | None = None) -> Sheet:
    """`turn` is whose turn it is, where that is to be marked."""
    views = game.views(table, character)
    drawn = [meter for view in views for meter in view.meters]
    fields = tuple([view.fields for view in (*views[1:], views[0])])
    if character.id == GM:
        scene = [Meter(tr("scene"), text=table.scene)] if table.scene else []
        rules = Meter(tr("house rules"), text=joined(", ", [rule_setting(game, *rule) for rule in table.rules.items()]))
        secret = names_the_unseen(table, [meter.text for meter in drawn])
        return Sheet(GM, tr("The table"), (*scene, *drawn, rules), name=character.name, secret=secret, fields=fields)
    stats = [stat_text(game, stat) for stat in character.stats.values() if stat.maximum is None]
    meters = [Meter(tr("stats"), text=joined(", ", stats), lengthy=True)] if stats else []
    counted = _counted_damage(character, views)
    if counted is None:
        meters.append(Meter(tr("damage"), text=str(character.damage)))
    return Sheet(
        character.id,
        _title(character),
        (*meters, *drawn),
        has_turn=turn is not None and character.id in game.rules.in_turn_of(table, turn),
        name=character.called,
        npc=character.npc,
        hidden=character.hidden,
        unseen=character.unseen,
        removed=character.removed,
        secret=character.hidden,
        overview=joined(" ", [view.overview for view in views]),
        damage=damage_of(character, views),
        running_total=character.damage if character.sealed or counted is None else 0,
        stats=stats_of(character, views),
        fields=fields,
    )


def sheets(game: AnyGame, table: AnyTable) -> list[Sheet]:
    """The players come first, since a phone shows only the top of the list."""
    cast = sorted(table.known, key=lambda character: character.npc)
    turn = game.rules.whose_turn(table)
    return [sheet(game, table, character, turn) for character in (*cast, THE_GM)]


def names_the_unseen(table: AnyTable, texts: Sequence[str]) -> bool:
    return any(each.name in text for each in table.known if each.unseen for text in texts)


def _counted_damage(character: Character, views: Sequence[View]) -> int | None:
    """The game's own view is the first. No other can count on a sheet that this copy lacks."""
    return next((view.damage for view in (views[:1] if character.sealed else views) if view.damage is not None), None)


def damage_of(character: Character, views: Sequence[View]) -> int:
    counted = _counted_damage(character, views)
    return character.damage if counted is None else counted


def stats_of(character: Character, views: Sequence[View]) -> dict[str, int | str]:
    if character.sealed:
        return {}
    return {**views[0].stats, **{stat.name: stat.value for stat in character.stats.values()}}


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


def meter_text(meter: Meter) -> str:
    match meter.shape:
        case "boxes":
            return "[x]" * meter.filled + "[ ]" * (meter.size - meter.filled)
        case "tokens" | "dial" | "bar" if not meter.text:
            if meter.size > meter.filled:
                return tr("{filled} of {size}", filled=meter.filled, size=meter.size)
            return str(meter.filled)
        case "cards":
            return joined(" ", map(card_word, meter.cards))
    return meter.text

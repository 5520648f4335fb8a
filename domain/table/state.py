"""The state of play: everything that the players can see on the table."""

from collections.abc import Mapping
from typing import Any, Generic, Literal, TypeVar

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.versions import ABSENT_SHEETS_SINCE

G = TypeVar("G")
S = TypeVar("S")

GM = 0
"""The id of the side with no sheet. Characters count from 1."""


class Stat(Value):
    name: str
    value: int | str
    tag: str = ""
    entry: int = 0
    """Where it was last set."""
    maximum: int | None = None
    """A counter has one."""


class SavedRoll(Value):
    name: str
    expression: str
    entry: int = 0


class Effect(Value):
    """One thing that a condition does, such as `ac+=5` or `attack=dis`."""

    source: str
    """The condition."""
    key: str
    sign: str
    """`+`, `-`, or empty for a plain `=`."""
    value: str


class Character(Value):
    id: int
    name: str
    npc: bool
    stats: Mapping[str, Stat]
    """By folded name."""
    damage: int = 0
    removed: bool = False
    down: bool = False
    rolls: Mapping[str, SavedRoll] = {}
    """By folded name."""
    features: Mapping[str, Any] = {}
    """What the features keep on a character, each through its `FeatureState`. Players see it all."""
    hidden: bool = False
    """Whether the sheet is kept from the players."""
    sealed: bool = False
    """Whether this copy of the log lacks it."""
    unseen: bool = False
    """Whether the name is sealed too. It is empty in a copy that lacks the sheet."""
    written: Mapping[str, Any] = {}
    """What the features keep on the sheet, each through its `SheetState`. It is hidden with the sheet."""
    effects: tuple[Effect, ...] = ()

    @property
    def called(self) -> str:
        return self.name or tr("someone unseen")

    @property
    def is_player(self) -> bool:
        return not self.npc

    def number(self, key: str) -> int:
        stat = self.stats.get(key)
        return stat.value if stat and isinstance(stat.value, int) else 0


THE_GM = Character(GM, "gm", npc=True, stats={})


Cause = Literal["turn", "ends", "hold", "death", "save"]
"""A condition as a turn starts or as it ends, damage to a holder, a turn while down, or someone's action."""


class Owed(Value):
    """A roll that the rules have called for. It is on the table, so a correction brings it or takes it away."""

    who: int
    entry: int
    cause: Cause
    tag: str = ""
    steps: str = ""
    by: int = GM
    """Whose action it finishes, if any."""


class Ruled(Value):
    """The GM's word on a roll."""

    outcome: Literal["success", "partial", "failure"]
    grade: str = ""


class Again(Value):
    """What stays as it was played or ruled, when an entry is judged again."""

    turn: tuple[int, int] | None = None
    """Whose turn it began, and in which round."""
    ruled: Mapping[int | None, Ruled] = {}
    """The GM's word on its rolls, by their place. The first roll's is under None."""


class Table(Value, Generic[G]):
    game: G
    """What only this game keeps: a deck, wound boxes, result tables."""
    rules: Mapping[str, int | str]
    cast: Mapping[int, Character]
    rules_version: int = 1
    entry: int = 0
    """The entry being decided or applied."""
    scene: str = ""
    ended: bool = False
    title: str = ""
    origin: str = ""
    """The tool from whose log the evening was imported, if it was."""
    features: Mapping[str, Any] = {}
    """What the features keep on the table, each through its `FeatureState`."""
    owed: tuple[Owed, ...] = ()
    again: Again | None = None
    """Only while an entry is judged again."""

    @property
    def known(self) -> list[Character]:
        """Everyone whose name this copy of the log has."""
        return [each for each in self.cast.values() if each.name]

    def character(self, who: int) -> Character:
        if who == GM:
            return THE_GM
        if who not in self.cast:
            raise Refusal(tr("It names a character who has not been added."))
        return self.cast[who]

    def present(self, who: int) -> Character:
        character = self.character(who)
        if character.removed:
            raise Refusal(tr("{name} was removed. To bring them back: return {name}", name=character.name))
        return character

    def sheet(self, who: int) -> Character:
        if who == GM:
            raise Refusal(tr("gm has no sheet. Name a character, or make one with: add NAME --npc"))
        return self.present(who)

    def to_edit(self, who: int) -> Character:
        """A player who is away keeps a sheet."""
        is_kept = who in self.cast and self.cast[who].is_player and self.rules_version >= ABSENT_SHEETS_SINCE
        return self.cast[who] if is_kept else self.sheet(who)

    def with_character(self, character: Character) -> "Table[G]":
        return replace(self, cast={**self.cast, character.id: character})


AnyTable = Table[Any]
Holder = TypeVar("Holder", AnyTable, Character)


class FeatureState(Value, Generic[S]):
    """One feature's own state, on the table or on a character."""

    name: str
    blank: S

    def of(self, holder: AnyTable | Character) -> S:
        state: S = holder.features.get(self.name, self.blank)
        return state

    def on(self, holder: Holder, state: S) -> Holder:
        """A blank one is left out, so that two tables that are alike are equal."""
        features = {**holder.features, self.name: state}
        if state == self.blank:
            del features[self.name]
        return replace(holder, features=features)


class SheetState(Value, Generic[S]):
    """One feature's own part of a sheet, by folded name."""

    name: str

    def of(self, character: Character) -> Mapping[str, S]:
        state: Mapping[str, S] = character.written.get(self.name, {})
        return state

    def put(self, table: AnyTable, who: int, key: str, value: S | None) -> AnyTable:
        """None takes it off."""
        character = table.cast[who]
        state = {name: each for name, each in {**self.of(character), key: value}.items() if each is not None}
        written = {name: each for name, each in {**character.written, self.name: state}.items() if each}
        return table.with_character(replace(character, written=written))

"""From a command to facts: the game's own rules first, then the features', then the table's."""

from collections.abc import Iterable, Sequence
from typing import Generic

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.table import commands, events
from rollbook.domain.table.abilities import check_no_score_added
from rollbook.domain.table.commands import Command, Newcomer, Setting
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.hidden import NameSealed, SheetHidden
from rollbook.domain.table.house_rules import check_rule, house_rules
from rollbook.domain.table.results import check_in_sight, last_result
from rollbook.domain.table.rules import RULES_VERSION, Rules, check_newer_rules
from rollbook.domain.table.state import GM, Character, G, Table
from rollbook.domain.table.stats import as_set, stat_on_sheet
from rollbook.domain.table.validity import check_shared

_SHARED = frozenset(commands.COMMANDS)
_NO_FACES = Chance(OnRecord(()))


def decide(rules: Rules[G], table: Table[G], command: Command, chance: Chance) -> tuple[Event, ...]:
    if is_older := table.rules_version < RULES_VERSION:
        check_newer_rules(table, command.since)
    if type(command) in _SHARED:
        check_shared(rules, command)
    if type(command) is commands.Adjust:
        return decide(rules, table, as_set(rules, table, command), chance)
    facts = rules.decide(table, command, chance)
    if facts is None:
        facts = Deciding(rules, table, chance).decide(command)
    elif any(map(rules.features.followers, map(type, facts))):
        facts = Deciding(rules, table).following(facts)
    chance.finish()
    if rules.abilities and (result := last_result(facts)):
        check_no_score_added(rules.abilities, result)
    if is_older:
        check_newer_rules(table, max((fact.since for fact in facts), default=1))
    return tuple(facts)


class Deciding(Generic[G]):
    """The facts of one entry so far. Each is applied before the game says what follows from it."""

    def __init__(self, rules: Rules[G], table: Table[G], chance: Chance = _NO_FACES) -> None:
        self.rules, self.table, self.chance = rules, table, chance
        self.facts: list[Event] = []

    def apply(self, facts: Sequence[Event]) -> None:
        self.facts += facts
        self.table = evolve(self.rules, self.table, facts)

    def state(self, fact: Event) -> None:
        """Apply a shared fact, and then what follows from it: in this game, and in each feature."""
        before = self.table
        self.apply([fact])
        if own := self.rules.follow(self.table, fact):
            self.following(own)
        self._follow(before, fact)

    def following(self, own: Iterable[Event]) -> list[Event]:
        """Apply a game's own facts, each with what follows from it in the features."""
        for fact in own:
            before = self.table
            self.apply([fact])
            self._follow(before, fact)
        return self.facts

    def _follow(self, before: Table[G], fact: Event) -> None:
        for follow in self.rules.features.followers(type(fact)):
            follow(self, before, fact)

    def play(self, command: Command) -> None:
        check_shared(self.rules, command)
        if isinstance(command, commands.Adjust):
            self.play(as_set(self.rules, self.table, command))
        elif (own := self.rules.decide(self.table, command, self.chance)) is None:
            self.decide(command)
        else:
            self.following(own)

    def decide(self, command: Command) -> list[Event]:
        if handle := self.rules.features.decide.get(type(command)):
            handle(self, command, self.chance)
            return self.facts
        match command:
            case commands.Note(text):
                self.state(events.NoteTaken(text))
            case commands.Scene(title):
                self.state(events.SceneOpened(title))
            case commands.Add(newcomers, hidden):
                for newcomer in newcomers:
                    self.add(newcomer, hidden=hidden or newcomer.hidden)
            case commands.Set(changes):
                for change in changes:
                    self.fill_in(change.who, change.settings)
            case commands.Unset(erasures):
                for erasure in erasures:
                    self.erase(erasure.who, erasure.stats)
            case commands.SetRules(chosen):
                for name, value in sorted(chosen.items()):
                    self.set_rule(name, value)
            case commands.Rename(who, name):
                old = self.table.sheet(who) if who == GM else self.table.character(who)
                self.check_free(name, who)
                self.state(NameSealed(who, name) if old.unseen else events.CharacterRenamed(who, old.name, name))
            case commands.Remove(targets):
                for who in targets:
                    self.state(events.CharacterRemoved(self.table.sheet(who).id))
            case commands.Return(targets):
                for who in targets:
                    if not self.table.character(who).removed:
                        raise Refusal(tr("{name} has not been removed.", name=self.table.character(who).name))
                    self.state(events.CharacterReturned(who))
            case _:
                raise Refusal(tr("{game} has no such command.", game=tr(self.rules.title)))
        return self.facts

    def add(self, newcomer: Newcomer, *, hidden: bool) -> None:
        if newcomer.id <= GM or newcomer.id in self.table.cast:
            raise Refusal(tr("{name}'s id is taken.", name=newcomer.name))
        self.check_free(newcomer.name, newcomer.id)
        if (hidden and not newcomer.npc) or (newcomer.unseen and not hidden):
            raise Refusal(
                tr("Only one of the GM's characters can have a hidden sheet. Add --npc, or leave out --secret.")
            )
        self.state(events.CharacterAdded(newcomer.id, "" if newcomer.unseen else newcomer.name, newcomer.npc))
        if newcomer.unseen:
            self.state(NameSealed(newcomer.id, newcomer.name))
        if newcomer.hidden:  # The rules that fill the sheet in must know it already.
            self.table = evolve(self.rules, self.table, [SheetHidden(newcomer.id)])
        self.fill_in(newcomer.id, self.rules.new_sheet(self.table, newcomer.settings))
        if newcomer.like:
            self.copy(self.table.character(newcomer.like), newcomer.id)
        if hidden:
            self.state(SheetHidden(newcomer.id))
        self.state(events.CharacterSeated(newcomer.id))

    def copy(self, original: Character, who: int) -> None:
        check_in_sight(original)
        original.stats.get("")  # So that the entry rests on their sheet, if that is hidden.
        own = self.rules.carry(self.table, [original])
        self.apply([replace(fact, who=who) for fact in own if isinstance(fact, self.rules.copied)])

    def fill_in(self, who: int, settings: Iterable[Setting]) -> None:
        # A setting named in the game's own list may depend on those before it there.
        order = {name: place for place, name in enumerate(self.rules.settings, 1)}
        for setting in sorted(settings, key=lambda setting: order.get(setting.name, 0)):
            sheet = self.table.to_edit(who)
            shared = () if setting.name in order else self.rules.features.in_use
            if any(feature.fill_in(self, sheet, setting) for feature in shared):
                continue
            if (own := self.rules.fill_in(self.table, sheet, setting)) is not None:
                self.following(own)
            elif isinstance(setting.value, str) or setting.tag:
                raise Refusal(tr("{stat} takes a whole number and nothing else, as in {stat}=3.", stat=setting.name))
            else:
                self.state(events.StatSet(who, setting.name, setting.value))

    def erase(self, who: int, names: Iterable[str]) -> None:
        for name in names:
            sheet = self.table.to_edit(who)
            if not any(feature.erase(self, sheet, name) for feature in self.rules.features.in_use):
                self.state(events.StatUnset(who, stat_on_sheet(self.rules, sheet, name).name))

    def set_rule(self, name: str, value: int | str) -> None:
        check_rule(self.rules, name, value)
        if name not in (known := house_rules(self.rules)):
            raise Refusal(tr("In this game, {rule} is written {stored}.", rule=name, stored=fold(name)))
        check_newer_rules(self.table, known[name].since)
        if self.table.rules.get(name) == value:
            self.apply([events.RuleSet(name, value)])
        else:
            self.state(events.RuleSet(name, value))

    def check_free(self, name: str, who: int) -> None:
        for other in self.table.cast.values():
            if other.id != who and fold(other.name) == fold(name):
                hint = f"return {other.name}" if other.removed else f"set {other.name} STAT=N"
                raise Refusal(
                    tr("There is already a {name}. Choose another name, or type: {line}", name=other.name, line=hint)
                )

"""What a whole entry did, in words."""

from collections.abc import Sequence

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.text import joined, reference
from rollbook.domain.log.commands import Redo, RenewKeys, Reveal, SecretLine, Start, TakeSeat, Undo, Unseat
from rollbook.domain.log.entry import Amend, Ask, Entry, Mend, Statement
from rollbook.domain.log.events import EntryRestored, EntryVoided, SealOpened
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.wording import FactView
from rollbook.domain.table.events import CharacterAdded, RuleSet
from rollbook.domain.table.hidden import SheetRevealed
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.table.results import Names
from rollbook.domain.views.calls import call_text, seating_text
from rollbook.domain.views.parts import Part, parts_of, roll_and_effects
from rollbook.domain.views.rolls import RollView


class Sentences:
    def __init__(self, ledger: Ledger, names: Names) -> None:
        self._ledger, self._names = ledger, names

    def of_facts(self, facts: Sequence[Event]) -> str:
        game, names = self._ledger.game, self._names
        return joined("; ", [each.text for each in parts_of(game, facts, names, *roll_and_effects(game, facts, names))])

    def of_entry(
        self, entry: Entry, roll: RollView | None, effects: Sequence[FactView]
    ) -> tuple[str, tuple[Part, ...]]:
        """In one sentence, and in parts."""
        first, *more = parts_of(self._ledger.game, self._ledger.facts(entry.number), self._names, roll, effects)
        text = self._text(entry, joined("; ", [each.text for each in (first, *more)]) if more else first.text)
        if not (roll or more):
            return text, (Part(None, text),)
        if roll and roll.result.roll != entry.number:
            first = Part(first.roll, _on(roll.result.roll, first.rest))
        elif entry.said.after:
            first = Part(first.roll, _after(entry.said.after, first.rest))
        return text, (first, *more)

    def _text(self, entry: Entry, done: str) -> str:
        """`done` is what its facts say."""
        match entry.said.command:
            case Start():
                return self._opening(entry)
            case SecretLine():
                return tr("a secret roll") if entry.source else tr("a secret")
            case Ask() as asked:
                return call_text(self._ledger, entry.number, asked)
            case TakeSeat() | Unseat() | RenewKeys():
                return seating_text(entry, self._names)
            case Reveal():
                opens_a_sheet = any(isinstance(fact, SheetRevealed) for fact in entry.facts)
                return joined("; ", [done, *self._opened(entry)] if opens_a_sheet else [*self._opened(entry), done])
            case Mend(said=Statement(line=line), private=True):
                done += f" ({line})"
            case Undo():
                done = tr("undone: {entries}", entries=self._undone(entry))
            case Redo():
                done = tr("restored: {entries}", entries=self._undone(entry))
            case Amend(number):
                now = self.of_facts(entry.amended_facts) or tr("a secret")
                done = tr("entry {entry} is amended: {text}", entry=reference(number), text=now)
            case _ if entry.said.on:
                done = _on(entry.said.on, done)
            case _ if entry.said.after:
                done = _after(entry.said.after, done)
        others = [part.entry for part in entry.restated if part.entry != entry.subject]
        changed = [number for number in others if entry.number in self._ledger.changed_by(number)]
        return tr("{text}; judged again: {entries}", text=done, entries=entries_text(changed)) if changed else done

    def _opening(self, entry: Entry) -> str:
        game, start = self._ledger.game, self._ledger.start
        defaults = default_rules(game.rules)
        chosen = [fact for fact in entry.facts if isinstance(fact, RuleSet) and fact.value != defaults.get(fact.name)]
        cast = [fact.name or self._ledger.names[fact.who] for fact in entry.facts if isinstance(fact, CharacterAdded)]
        words = [tr("session {name} begins: {game}", name=start.name, game=game.title), self.of_facts(chosen)]
        if start.parent:
            words.append(tr("carrying on with {names}", names=listed(cast)) if cast else tr("carrying on with nobody"))
            words.append(self.of_facts(game.definition))
        return joined("; ", words)

    def _opened(self, reveal: Entry) -> list[str]:
        touched = sorted({fact.entry for fact in reveal.facts if isinstance(fact, SealOpened)})
        partly = [number for number in touched if self._ledger.sheets.was_sealed(number, reveal.number)]
        words = []
        if wholly := sorted({*touched} - {*partly}):
            words.append(tr("revealed: {entries}", entries=entries_text(wholly)))
        if partly:
            words.append(tr("revealed in part: {entries}", entries=entries_text(partly)))
        return words

    def _undone(self, entry: Entry) -> str:
        numbers = [fact.entry for fact in entry.facts if isinstance(fact, EntryVoided | EntryRestored)]
        if len(numbers) > 1:
            return entries_text(numbers)
        quoted = self._text(self._ledger.entry(numbers[0]), self.of_facts(self._ledger.facts(numbers[0])))
        return entries_text(numbers) + " (" + quoted + ")"


def _on(number: int, text: str) -> str:
    entry = reference(number)
    return tr("on entry {entry}: {text}", entry=entry, text=text) if text else tr("on entry {entry}", entry=entry)


def _after(number: int, text: str) -> str:
    entry = reference(number)
    return tr("after entry {entry}: {text}", entry=entry, text=text) if text else tr("after entry {entry}", entry=entry)


def entries_text(numbers: Sequence[int]) -> str:
    count, first, last = len(numbers), numbers[0], numbers[-1]
    if count > 8:
        return trn(
            "{count} entry from {first} to {last}",
            "{count} entries from {first} to {last}",
            count,
            first=reference(first),
            last=reference(last),
        )
    return trn("entry {numbers}", "entries {numbers}", count, numbers=listed(map(reference, numbers)))

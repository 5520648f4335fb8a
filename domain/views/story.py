"""Whole entries in words, as they stand in a ledger."""

from rollbook.domain.event import Personal
from rollbook.domain.log.commands import Concealed, Dispute, Redo, Reveal, Ruling, Start, Undo
from rollbook.domain.log.entry import Amend, Entry, Facts
from rollbook.domain.log.events import Bookkeeping, CutMade, DisputeOpened, EntryRestored, EntryVoided, SealOpened
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.rulings import current_result, disputes_of, has_lapsed
from rollbook.domain.messages import counted, listed
from rollbook.domain.table.events import CharacterAdded, NoteTaken, RuleSet, SceneOpened
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.value import Value
from rollbook.domain.views.phrases import facts_text


class Told(Value):
    """One entry, ready for a log, a recap or a page."""

    entry: Entry
    kind: str
    """The command's word."""
    text: str
    why: str
    marks: tuple[str, ...]
    """What later became of it, and whether it is sealed."""
    in_force: bool
    facts: Facts

    @property
    def line(self) -> str:
        why = f"  # {self.why}" if self.why else ""
        return self.text + why + (f"  [{'; '.join(self.marks)}]" if self.marks else "")

    @property
    def numbered(self) -> str:
        return f"{self.entry.number:>3}  {self.line}"


class Teller:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.names = ledger.names

    def tell(self, entry: Entry) -> Told:
        ledger = self.ledger
        facts, said = ledger.facts(entry.number), ledger.said(entry.number)
        in_force = not ledger.is_voided(entry.number)
        return Told(entry, said.command.verb, self.text(entry, facts), said.why, self.marks(entry), in_force, facts)

    def text(self, entry: Entry, facts: Facts) -> str:
        match entry.said.command:
            case Start():
                return self._opening(entry)
            case Concealed(generated, entered):
                return "a secret roll" if generated or entered else "a secret"
            case Undo() | Redo():
                return self._undoing(entry)
            case Amend(number):
                return f"entry {number} is amended: {self.say(entry.amended_facts) or 'a secret'}" + self._rejudged(
                    entry
                )
            case Reveal():
                opened = sorted({fact.entry for fact in facts if isinstance(fact, SealOpened)})
                words = [f"revealed: {_entries(opened)}"] if opened else []
                return "; ".join(filter(None, [*words, self.say(facts)]))
        played_on = f"on entry {entry.said.on}: " if entry.said.on else ""
        return played_on + self.say(facts) + self._rejudged(entry)

    def say(self, facts: Facts) -> str:
        return facts_text(self.ledger.game, facts, self.names)

    def marks(self, entry: Entry) -> tuple[str, ...]:
        ledger, number = self.ledger, entry.number
        marks = [f"voided at {ledger.voided_by(number)}"] if ledger.is_voided(number) else []
        if entry.seal:
            marks.append(entry.seal.secrecy if ledger.secrecy(entry.subject) else "revealed")
        if (changed := ledger.changed_by(number)) or ledger.all_amendments(number):
            amended = [each.number for each in ledger.amendments(number)]
            marks += [f"amended at {listed(amended)}"] if amended else []
            if ledger.facts(number) != entry.facts and changed[-1] not in amended:
                marks.append(f"judged again at {changed[-1]}")
        if ledger.about(number):
            marks += self._later(number)
        if isinstance(entry.said.command, Dispute):
            ruling = next(each.ruling for each in disputes_of(ledger, entry.subject) if each.dispute is entry)
            marks.append(f"settled at {ruling.number}" if ruling else "open")
        if isinstance(entry.said.command, Ruling) and has_lapsed(ledger, entry):
            marks.append("lapsed")
        return tuple(marks)

    def _later(self, number: int) -> list[str]:
        marks = [
            f"disputed at {each.dispute.number}, " + ("settled" if each.ruling else "open")
            for each in disputes_of(self.ledger, number)
        ]
        now = current_result(self.ledger, number)
        if now and now.ruled_by:
            marks.append(f"ruled a {now.result.outcome} at {now.ruled_by}")
        elif now and self.ledger.is_play(number) and now.result != last_result(self.ledger.facts(number)):
            marks.append(
                f"played on: now {now.result.side.total}" + (f", {now.result.outcome}" if now.result.outcome else "")
            )
        return marks

    def _opening(self, entry: Entry) -> str:
        game, start = self.ledger.game, self.ledger.start
        defaults = default_rules(game.rules)
        chosen = [fact for fact in entry.facts if isinstance(fact, RuleSet) and fact.value != defaults[fact.name]]
        cast = [fact.name for fact in entry.facts if isinstance(fact, CharacterAdded)]
        carried = f"carrying on with {listed(cast) or 'nobody'}" if start.parent else ""
        return "; ".join(filter(None, (f"session {start.name} begins: {game.title}", self.say(tuple(chosen)), carried)))

    def _undoing(self, entry: Entry) -> str:
        numbers = [fact.entry for fact in entry.facts if isinstance(fact, EntryVoided | EntryRestored)]
        done = "undone" if isinstance(entry.said.command, Undo) else "restored"
        first = self.ledger.entry(numbers[0])
        shown = f" ({self.text(first, self.ledger.facts(first.number))})" if len(numbers) == 1 else ""
        return f"{done}: {_entries(numbers)}{shown}" + self._rejudged(entry)

    def _rejudged(self, entry: Entry) -> str:
        if not entry.restated:
            return ""
        others = [part.entry for part in entry.restated if part.entry != entry.subject]
        changed = [number for number in others if entry.number in self.ledger.changed_by(number)]
        return f"; judged again: {_entries(changed)}" if changed else ""


def _entries(numbers: list[int]) -> str:
    if len(numbers) > 8:
        return f"{counted(len(numbers), 'entry', 'entries')} from {numbers[0]} to {numbers[-1]}"
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listed(numbers)}"


def people_in(told: Told, ledger: Ledger) -> set[int]:
    """Everyone whom an entry concerns, or the entries that it is about."""
    facts = list(told.facts)
    for fact in told.facts:
        if isinstance(fact, Bookkeeping) and ledger.is_play(subject := getattr(fact, "entry", 0)):
            facts += ledger.facts(subject)
    people = {fact.who for fact in facts if isinstance(fact, Personal | CutMade)}
    people |= {fact.by for fact in facts if isinstance(fact, DisputeOpened) and fact.by is not None}
    return people | {tally.who for fact in facts if isinstance(fact, Resolved) for tally in fact.tallies}


def scene_title(told: Told) -> str | None:
    return next((fact.title for fact in told.facts if isinstance(fact, SceneOpened) and told.in_force), None)


def note_text(told: Told) -> str | None:
    return next((fact.text for fact in told.facts if isinstance(fact, NoteTaken)), None)

"""Whole entries in words, as they stand in a ledger."""

from collections.abc import Iterator, Sequence

from rollbook.domain.features.turns.rules import TurnsSet
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import listed, meaning, tr, translatable, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import (
    Dispute,
    Redo,
    RenewKeys,
    Reveal,
    Ruling,
    SecretLine,
    Start,
    TakeSeat,
    Undo,
    Unseat,
)
from rollbook.domain.log.corrections.rulings import closing_ruling, current_result, disputes_of, has_lapsed
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts
from rollbook.domain.log.events import (
    CutMade,
    EntryRestored,
    EntryVoided,
    SealOpened,
    Seating,
)
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import CharacterAdded, NoteTaken, RuleSet, SceneOpened
from rollbook.domain.table.hidden import SheetRevealed
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.table.state import GM
from rollbook.domain.views.calls import call_mark, call_text, seat_marks, seating_text
from rollbook.domain.views.facts import facts_text
from rollbook.domain.views.phrases import outcome_word
from rollbook.domain.views.references import reference

CROWDED = 20
"""Beyond this many disputes and rulings on one entry, only `explain` lists them all."""
_SECRECY = {"secret": translatable("secret"), "hidden": translatable("hidden")}
_RULED = {
    "success": translatable("ruled a success at {entry}"),
    "partial": translatable("ruled a partial success at {entry}"),
    "failure": translatable("ruled a failure at {entry}"),
}


_ROLES = ("to", "by", "defender", "target_of")
_ABOUT_ANOTHER = (EntryVoided, EntryRestored, SealOpened)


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
            case SecretLine(generated, entered):
                return tr("a secret roll") if generated or entered else tr("a secret")
            case Undo() | Redo():
                return self._undoing(entry)
            case Amend(number):
                now = self.say(entry.amended_facts) or tr("a secret")
                return self._with_rejudged(
                    entry, tr("entry {entry} is amended: {text}", entry=reference(number), text=now)
                )
            case Ask() as asked:
                return call_text(self.ledger, entry.number, asked)
            case TakeSeat() | Unseat() | RenewKeys():
                return seating_text(entry, self.names)
            case Reveal():
                words = self._opened(entry)
                if any(isinstance(fact, SheetRevealed) for fact in facts):
                    return "; ".join([self.say(facts), *words])
                return "; ".join(filter(None, [*words, self.say(facts)]))
        text = self.say(facts)
        if entry.said.on:
            text = tr("on entry {entry}: {text}", entry=reference(entry.said.on), text=text)
        elif entry.said.after:
            text = tr("after entry {entry}: {text}", entry=reference(entry.said.after), text=text)
        return self._with_rejudged(entry, text)

    def say(self, facts: Facts) -> str:
        return facts_text(self.ledger.game, facts, self.names)

    def marks(self, entry: Entry) -> tuple[str, ...]:
        ledger, number = self.ledger, entry.number
        marks = [tr("voided at {entry}", entry=reference(ledger.voided_by(number)))] if ledger.is_voided(number) else []
        if ledger.sheets.sheets_under(entry.subject):
            marks.append(tr("hidden sheet"))
        elif entry.seal:
            marks.append(tr(_SECRECY[entry.seal.secrecy]) if ledger.secrecy(entry.subject) else tr("revealed"))
        if (changed := ledger.changed_by(number)) or ledger.all_amendments(number):
            amended = [each.number for each in ledger.amendments(number)]
            marks += [tr("amended at {entries}", entries=listed(map(reference, amended)))] if amended else []
            if ledger.facts(number) != entry.facts and changed[-1] not in amended:
                marks.append(tr("judged again at {entry}", entry=reference(changed[-1])))
        if ledger.about(number):
            marks += self._later(number)
        if entry.said.actor:
            marks += seat_marks(entry, self.names)
        if isinstance(entry.said.command, Ask) and not ledger.is_voided(number):
            marks.append(call_mark(ledger, number))
        if isinstance(entry.said.command, Dispute):
            ruling = closing_ruling(ledger, entry)
            marks.append(
                tr("settled at {entry}", entry=reference(ruling.number))
                if ruling
                else tr(meaning("a dispute not yet settled", "open"))
            )
        if isinstance(entry.said.command, Ruling) and has_lapsed(ledger, entry):
            marks.append(tr("lapsed"))
        return tuple(marks)

    def _later(self, number: int) -> list[str]:
        disputes = disputes_of(self.ledger, number, CROWDED + 1)
        marks = [tr("disputed earlier too")] if len(disputes) > CROWDED else []
        marks += [
            tr("disputed at {entry}, settled", entry=reference(each.dispute.number))
            if each.ruling
            else tr("disputed at {entry}, open", entry=reference(each.dispute.number))
            for each in disputes[-CROWDED:]
        ]
        now = current_result(self.ledger, number)
        if now and now.ruled_by and now.result.outcome:
            marks.append(tr(_RULED[now.result.outcome], entry=reference(now.ruled_by)))
        elif now and self.ledger.is_play(number) and now.result != last_result(self.ledger.facts(number)):
            marks.append(_played_on(now.result))
        return marks

    def _opening(self, entry: Entry) -> str:
        game, start = self.ledger.game, self.ledger.start
        defaults = default_rules(game.rules)
        chosen = [fact for fact in entry.facts if isinstance(fact, RuleSet) and fact.value != defaults.get(fact.name)]
        cast = [fact.name for fact in entry.facts if isinstance(fact, CharacterAdded)]
        words = [tr("session {name} begins: {game}", name=start.name, game=game.title), self.say(tuple(chosen))]
        if start.parent:
            words.append(tr("carrying on with {names}", names=listed(cast)) if cast else tr("carrying on with nobody"))
            words.append(self.say(game.definition))
        return "; ".join(filter(None, words))

    def _opened(self, reveal: Entry) -> list[str]:
        touched = sorted({fact.entry for fact in reveal.facts if isinstance(fact, SealOpened)})
        partly = [number for number in touched if self.ledger.sheets.was_sealed(number, reveal.number)]
        words = []
        if wholly := sorted({*touched} - {*partly}):
            words.append(tr("revealed: {entries}", entries=entries_text(wholly)))
        if partly:
            words.append(tr("revealed in part: {entries}", entries=entries_text(partly)))
        return words

    def _undoing(self, entry: Entry) -> str:
        numbers = [fact.entry for fact in entry.facts if isinstance(fact, EntryVoided | EntryRestored)]
        entries = entries_text(numbers)
        if len(numbers) == 1:
            entries += f" ({self.text(self.ledger.entry(numbers[0]), self.ledger.facts(numbers[0]))})"
        if isinstance(entry.said.command, Undo):
            return self._with_rejudged(entry, tr("undone: {entries}", entries=entries))
        return self._with_rejudged(entry, tr("restored: {entries}", entries=entries))

    def _with_rejudged(self, entry: Entry, text: str) -> str:
        if not entry.restated:
            return text
        others = [part.entry for part in entry.restated if part.entry != entry.subject]
        changed = [number for number in others if entry.number in self.ledger.changed_by(number)]
        return tr("{text}; judged again: {entries}", text=text, entries=entries_text(changed)) if changed else text


def _played_on(result: Resolved) -> str:
    if result.outcome is None:
        return tr("played on: now {total}", total=result.side.total)
    return tr("played on: now {total}, {outcome}", total=result.side.total, outcome=outcome_word(result.outcome))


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


def people_in(told: Told, ledger: Ledger) -> set[int]:
    """Everyone whom an entry concerns, or the entries that it is about, as they first read and as they stand."""
    people: set[int] = set()
    numbers, seen = {told.entry.number}, set()
    while numbers:
        entry = ledger.entry(numbers.pop())
        seen.add(entry.number)
        facts = (*entry.facts, *ledger.facts(entry.number))
        people.update(who for fact in facts for who in _named_by(fact))
        about = {fact.entry for fact in facts if isinstance(fact, _ABOUT_ANOTHER)}
        numbers |= {entry.subject, entry.said.on or 0, *about} - seen - {0}
    for part in told.entry.restated:
        if told.entry.number in ledger.changed_by(part.entry):
            people.update(who for fact in part.facts for who in _named_by(fact))
    return people & {GM, *ledger.names}


def _named_by(fact: Event) -> Iterator[int]:
    """Whoever acts, and whoever is acted on: a roll's target, or the one who is handed a chip or a card."""
    if isinstance(fact, Personal | CutMade | Seating):
        yield fact.who
    if isinstance(fact, Resolved):
        yield from (tally.who for tally in fact.tallies)
    if isinstance(fact, TurnsSet):
        yield from fact.order
    yield from (who for role in _ROLES if type(who := getattr(fact, role, None)) is int and who != GM)


def scene_title(told: Told) -> str | None:
    return next((fact.title for fact in told.facts if isinstance(fact, SceneOpened) and told.in_force), None)


def note_text(told: Told) -> str | None:
    return next((fact.text for fact in told.facts if isinstance(fact, NoteTaken)), None)

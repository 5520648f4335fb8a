"""The one view of an entry, which every front end and export lays out."""

from collections.abc import Mapping, Sequence

from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.text import joined, reference
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.corrections.rulings import CurrentResult, current_result, has_lapsed
from rollbook.domain.log.entry import Entry, Facts, Mend
from rollbook.domain.log.events import CutMade, EntryRestored, EntryVoided, SealOpened, Seating
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.protocol.wording import FactView
from rollbook.domain.table.events import NoteTaken, SceneOpened
from rollbook.domain.table.results import Names, Resolved, last_result
from rollbook.domain.table.state import GM
from rollbook.domain.views.facts import fact_views
from rollbook.domain.views.grades import grade_of, verdict_words
from rollbook.domain.views.marks import lapsed_ruling, marks_on
from rollbook.domain.views.parts import Part, roll_and_effects
from rollbook.domain.views.rolls import RollView, roll_view
from rollbook.domain.views.sentences import Sentences

_ROLES = frozenset({"to", "by", "defender", "target_of"})
_UNDOING = (EntryVoided, EntryRestored)
_ABOUT_ANOTHER = (*_UNDOING, SealOpened)


class FinalOutcome(Value):
    """How a roll came out in the end, where a ruling or a later play had the last word."""

    outcome: str
    text: str
    overturned: Sequence[str]
    """The codes of the entry's own remarks that no longer hold."""


class EntryView(Value, kw_only=True):
    """An entry as it now stands. Any of its texts may be a `Text`, with links and other words for a page."""

    logged: Entry
    """As it was first written."""
    kind: str
    """The command's word."""
    typed: str
    actor: str
    why: str
    facts: Facts
    text: str
    """All that it did, in one sentence."""
    roll: RollView | None
    effects: tuple[FactView, ...]
    parts: tuple[Part, ...]
    """The same, roll by roll."""
    scene: str | None
    note: str | None
    people: Mapping[int, str]
    """Everyone whom it concerns, or whom the entries that it is about do, as they first read and as they stand."""

    in_force: bool
    marks: tuple[str, ...]
    now: RollView | None
    """The roll that it is or is about, after every play and ruling on that."""
    subject_effects: tuple[FactView, ...]
    """Those of the entry that it is about, which may be itself."""
    ruled_by: int | None
    final: FinalOutcome | None
    lapsed: bool
    """Whether it is a ruling that an amendment has ended."""
    lapsed_ruling: int | None

    secret: bool
    """Whether anything in it is still kept from the players."""
    secret_line: bool
    """Whether its line asked for that."""
    on_hidden_sheet: bool
    mended: Sequence[str] = ()
    """The entries of later evenings that correct it."""
    evening: str = ""
    """Where it is listed among those of several."""

    @property
    def reference(self) -> str:
        return f"{self.evening}:{self.number}" if self.evening else str(self.number)

    @property
    def number(self) -> int:
        return self.logged.number

    @property
    def further(self) -> list[RollView]:
        """The other rolls of an action."""
        return [each.roll for each in self.parts if each.roll and each.roll is not self.roll]

    @property
    def receipt(self) -> str:
        return receipt_of(self.logged)

    @property
    def line(self) -> str:
        return _line(self.text, self.why, self.marks)

    @property
    def numbered(self) -> str:
        return f"{self.reference:>3}  {self.line}"

    @property
    def numbered_lines(self) -> list[str]:
        """With more than two rolls, each has a line of its own."""
        if len(self.parts) <= 2:
            return [self.numbered]
        first, *more = (each.text for each in self.parts)
        return [f"{self.reference:>3}  {_line(first, self.why, self.marks)}", *(f"     {each}" for each in more)]


class Teller:
    """Gives the views of a ledger's entries, for as long as the ledger takes no more."""

    def __init__(self, ledger: Ledger, names: Names | None = None, mended: Mapping[int, Sequence[str]] = {}) -> None:
        """`mended` names, for any of its entries, those of later evenings that mend it."""
        self.ledger, self.names, self._mended = ledger, names or ledger.names, mended
        self.sentences = Sentences(ledger, self.names)
        cast = ledger.table.cast
        self._unseen = {who for who in ledger.sheets.hidden if who in cast and cast[who].unseen}

    def tell(self, entry: Entry) -> EntryView:
        ledger, game, names, number = self.ledger, self.ledger.game, self.names, entry.number
        facts, said, in_force = ledger.facts(number), ledger.said(number), not ledger.is_voided(number)
        roll, effects = roll_and_effects(game, facts, names)
        current = current_result(ledger, number)
        text, parts = self.sentences.of_entry(entry, roll, effects)
        people, scene, note = self._people(entry), None, None
        for effect in effects:
            if isinstance(effect.fact, SceneOpened):
                scene = effect.fact.title
            elif isinstance(effect.fact, NoteTaken):
                note = effect.fact.text
        return EntryView(
            logged=entry,
            kind=entry.said.repeat.verb if entry.said.repeat else said.command.verb,
            typed=said.line,
            actor=names[entry.said.actor],
            why=said.why,
            facts=facts,
            text=text,
            roll=roll,
            effects=effects,
            parts=parts,
            scene=scene if in_force else None,
            note=note,
            people=people,
            in_force=in_force,
            marks=self._marks(entry),
            now=self._now(current, roll),
            subject_effects=effects
            if entry.subject == number
            else fact_views(game, ledger.facts(entry.subject), names),
            ruled_by=current.ruled_by if current else None,
            final=self._final(roll.result, current) if roll and current and in_force else None,
            lapsed=isinstance(entry.said.command, Ruling) and has_lapsed(ledger, entry),
            lapsed_ruling=lapsed_ruling(ledger, number),
            secret=self._tells_a_secret(entry) or not self._unseen.isdisjoint(people),
            secret_line=bool(entry.seal and ledger.secrecy(entry.subject)),
            on_hidden_sheet=bool(ledger.sheets.sheets_under(entry.subject)),
            mended=self._mended.get(number, ()),
        )

    def line(self, entry: Entry) -> str:
        """The `line` of its view, at half the cost, for an audit that quotes thousands."""
        ledger, names, facts = self.ledger, self.names, self.ledger.facts(entry.number)
        text, _ = self.sentences.of_entry(entry, *roll_and_effects(ledger.game, facts, names))
        return _line(text, ledger.said(entry.number).why, self._marks(entry))

    def _marks(self, entry: Entry) -> tuple[str, ...]:
        later = self._mended.get(entry.number)
        marks = marks_on(self.ledger, entry, self.names)
        return (*marks, tr("mended later, at {entry}", entry=listed(later))) if later else marks

    def _now(self, current: CurrentResult | None, own: RollView | None) -> RollView | None:
        if current is None:
            return None
        if own and own.result is current.result:
            return own
        return roll_view(self.ledger.game, current.result, self.names, self.ledger.facts(current.result.roll))

    def _final(self, own: Resolved, current: CurrentResult) -> FinalOutcome | None:
        ledger, final = self.ledger, current.result
        if final.outcome is None or (final.outcome == own.outcome and not current.ruled_by):
            return None
        outcome = verdict_words(final.outcome, grade_of(final))
        if current.ruled_by:
            text = tr("{outcome}, by ruling", outcome=outcome)
        else:
            plays = filter(ledger.is_play, ledger.plays_on(own.roll))
            play = max((each for each in plays if last_result(ledger.facts(each)) is final), default=own.roll)
            text = tr("{outcome}, after entry {entry}", outcome=outcome, entry=reference(play))
        holds = {
            "outcome": own.outcome in (None, final.outcome) and grade_of(own) == grade_of(final),
            "fumble": final.fumble and final.outcome == "failure",
            "critical": final.critical,
        }
        return FinalOutcome(final.outcome, text, [code for code, still in holds.items() if not still])

    def _tells_a_secret(self, entry: Entry) -> bool:
        """An undo or a redo quotes what it is of."""
        ledger = self.ledger
        if ledger.secrecy(entry.subject) or ledger.sheets.sheets_under(entry.subject):
            return True
        if isinstance(command := entry.said.command, Mend) and command.private and command.said:
            return True
        quoted = [fact.entry for fact in entry.facts if isinstance(fact, _UNDOING)]
        return len(quoted) == 1 and self._tells_a_secret(ledger.entry(quoted[0]))

    def _people(self, entry: Entry) -> dict[int, str]:
        ledger, facts = self.ledger, list[Event]()
        numbers, seen = {entry.number}, {0}
        while numbers:
            each = ledger.entry(numbers.pop())
            seen.add(each.number)
            now = ledger.facts(each.number)
            both = each.facts if now is each.facts else (*each.facts, *now)
            about = [fact.entry for fact in both if isinstance(fact, _ABOUT_ANOTHER)]
            numbers |= {each.subject, each.said.on or 0, *about} - seen
            facts += both
        for part in entry.restated:
            facts += part.facts if entry.number in ledger.changed_by(part.entry) else ()
        return {who: self.names[who] for fact in facts for who in _named_by(fact) if who in self.names}


def _line(text: str, why: str, marks: Sequence[str]) -> str:
    return joined("  ", [text, why and f"# {why}", "[" + joined("; ", marks) + "]" if marks else ""])


def _named_by(fact: Event) -> list[int]:
    """Whoever acts, and whoever is acted on: a roll's target, or the one who is handed a chip or a card."""
    people = [*fact.concerns()]
    if isinstance(fact, (Personal, CutMade, Seating)):
        people.append(fact.who)
    elif isinstance(fact, Resolved):
        people += [tally.who for tally in fact.tallies]
    for role in _ROLES.intersection(fact.__struct_fields__):
        if type(who := getattr(fact, role)) is int and who != GM:
            people.append(who)
    return people

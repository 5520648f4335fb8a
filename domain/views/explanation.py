"""Why an entry came out as it did, from the working on record."""

from collections.abc import Iterator, Sequence

from rollbook.domain.chance.faces import CardsDrawn, DiceRolled, Drawn
from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.event import Personal
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.log.entry import Entry, Facts, draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.rejudge import faces_on_record
from rollbook.domain.log.rulings import CurrentResult, current_result, roll_behind
from rollbook.domain.messages import counted
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM
from rollbook.domain.value import Value, replace
from rollbook.domain.views.gauges import Shift, gauges, shift_text, shifts
from rollbook.domain.views.phrases import face_text, result_text, rule_text, term_words
from rollbook.domain.views.story import Teller


class Section(Value):
    code: str
    """Its key in JSON."""
    label: str
    lines: tuple[str, ...]


def explain(teller: Teller, number: int) -> list[Section]:
    ledger, names = teller.ledger, teller.names
    entry, facts, is_play = ledger.entry(number), ledger.facts(number), ledger.is_play(number)
    now = current_result(ledger, number)
    sections = {
        "typed": [entry.said.line or "(the line is sealed)"],
        "recorded": [entry.at.replace("T", " ").replace("Z", " UTC")],
    }
    if is_play:
        amendments = ledger.amendments(number)
        sections["amended to"] = [ledger.said(number).line or "(the line is sealed)"] if amendments else []
        sections["first read"] = [teller.say(entry.facts)] if facts != entry.facts else []
        sections["faces"] = list(_faces(faces_on_record(entry, amendments), facts, names))
    if now:
        sections |= _working(ledger, now, names)
        if now.result not in facts:
            sections["now stands"] = [result_text(ledger.game, now.result, names)]
    if is_play:
        marks = [fact for fact in facts if isinstance(fact, DamageMarked) and fact.working]
        sections["damage"] = [
            line for mark in marks for line in _sum(ledger.game, mark.working, f"{mark.amount} to {names[mark.who]}")
        ]
        changes = [_shift_line(ledger.game, shift, names) for shift in effects(ledger, number)]
        sections["had changed" if ledger.is_voided(number) else "changed"] = changes or ["nothing on the table"]
    sections["later"] = [f"{each.number}  {teller.tell(each).line}" for each in bearing_on(ledger, number)]
    return [Section(label, label, tuple(lines)) for label, lines in sections.items() if lines]


def effects(ledger: Ledger, number: int) -> list[Shift]:
    """The state before and after an entry, where the two differ."""
    before, facts = ledger.table_for(number), ledger.facts(number)
    people = {fact.who for fact in facts if isinstance(fact, Personal)}
    try:
        after = evolve(ledger.game.rules, replace(before, entry=number), facts)
    except KeyError:  # It is void, and so is the entry that added someone it names.
        return []
    if (after.game, after.cast, after.rules, after.scene) == (
        before.game,
        before.cast,
        before.rules,
        before.scene,
    ):
        return []
    return [
        shift
        for who in sorted(people | {GM})
        for shift in shifts(who, gauges(ledger.game, before, who), gauges(ledger.game, after, who))
    ]


def bearing_on(ledger: Ledger, number: int) -> list[Entry]:
    """Every later chip, Joker, amendment, correction, dispute and ruling on an entry."""
    numbers = {*ledger.about(roll_behind(ledger, number)), ledger.voided_by(number) or 0}
    numbers |= {each.number for each in ledger.all_amendments(number)} | {*ledger.changed_by(number)}
    return [ledger.entry(each) for each in sorted(numbers) if each > number]


def _faces(on_record: Sequence[Drawn], facts: Facts, names: Names) -> Iterator[str]:
    used = sum(len(_face_words(drawn)) for drawn in draws_in(facts))
    for drawn in on_record:
        origin = "entered by the GM"
        if address := drawn.address:
            origin = f"generated from the {address.seed} seed (lane {address.lane}, counter {address.counter})"
        yield f"{names[drawn.who]}: {' '.join(_face_words(drawn))}, {origin}"
    if (spare := sum(len(_face_words(drawn)) for drawn in on_record) - used) > 0:
        yield f"{counted(spare, 'face')} on record but unused"


def _face_words(drawn: Drawn) -> list[str]:
    if isinstance(drawn, DiceRolled):
        faces = [face_text(Face(die, face)) for die, face in zip(drawn.dice, drawn.faces, strict=False)]
        return faces or [f"sum {drawn.sum}"]
    return list(drawn.cards) if isinstance(drawn, CardsDrawn) else []


def _working(ledger: Ledger, now: CurrentResult, names: Names) -> dict[str, list[str]]:
    result, lines = now.result, []
    for tally in result.tallies:
        total = "no total" if tally.total is None else f"total {tally.total}"
        lines += _sum(ledger.game, tally.terms, f"{total} for {names[tally.who]}") if tally.terms else []
    if result.margin is not None:
        lines.append(f"margin {result.margin:+}" + ("" if result.against else f" against {result.target}"))
    rules = [ledger.game.wording.rules.get("critical") if result.critical else None, rule_text(ledger.game, result)]
    rules.append(f"The GM's ruling at entry {now.ruled_by} makes it a {result.outcome}." if now.ruled_by else "")
    return {"working": lines, "rule": [rule for rule in rules if rule]}


def _sum(game: AnyGame, terms: Sequence[Term], total: str) -> list[str]:
    lines = [
        f"{term.value:+4} {term_words(game, term).name}" + (f", from entry {term.entry}" if term.entry else "")
        for term in terms
    ]
    return [*lines, f"   = {total}"]


def _shift_line(game: AnyGame, shift: Shift, names: Names) -> str:
    return f"{'table' if shift.who == GM else names[shift.who]}: {shift_text(game, shift)}"

"""Why an entry came out as it did, from the working on record."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from rollbook.domain.chance.faces import CardsDrawn, CardsPicked, DiceRolled, Drawn
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import meaning, tr, translatable, trn
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.text import joined, reference
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import RenewKeys, TakeSeat
from rollbook.domain.log.corrections.rulings import CurrentResult, current_result, roll_behind
from rollbook.domain.log.corrections.top_up import faces_for
from rollbook.domain.log.entry import Entry, Facts, draws_in
from rollbook.domain.log.events import CardPicked
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.joint import crossed_with
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.results import FurtherRoll, Names, RollResolved
from rollbook.domain.table.state import GM
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.differences import Shift, shift_text, shifts, things_of
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.marks import CROWDED
from rollbook.domain.views.notation import dice_text
from rollbook.domain.views.parts import drawn_for
from rollbook.domain.views.phrases import face_text, for_readers, rule_text, term_words
from rollbook.domain.views.questions_asked import discreet_line
from rollbook.domain.views.rolls import roll_view

_LABELS = {
    "typed": translatable("typed"),
    "recorded": translatable("recorded"),
    "sent by": translatable("sent by"),
    "answers": translatable("answers"),
    "crossed with": translatable("crossed with"),
    "amended to": translatable("amended to"),
    "first read": translatable("first read"),
    "faces": translatable("faces"),
    "working": translatable("working"),
    "stood for": translatable("stood for"),
    "target": translatable("target"),
    "rule": translatable("rule"),
    "now stands": translatable("now stands"),
    "then": translatable("then"),
    "damage": translatable("damage"),
    "had changed": translatable("had changed"),
    "changed": translatable("changed"),
    "later": translatable("later"),
}
_GENERATED = {
    "table": translatable("{name}: {faces}, generated from the table seed (lane {lane}, counter {counter})"),
    "screen": translatable("{name}: {faces}, generated from the secret seed (lane {lane}, counter {counter})"),
}
_EDGES_FROM = {
    "adv": translatable("Advantage comes from {tag}."),
    "dis": translatable("Disadvantage comes from {tag}."),
    "fail": translatable("The failure comes from {tag}."),
}
_RULED = {
    "success": translatable("The GM's ruling at entry {entry} makes it a success."),
    "partial": translatable("The GM's ruling at entry {entry} makes it a partial success."),
    "failure": translatable("The GM's ruling at entry {entry} makes it a failure."),
}


class Section(Value):
    code: str
    """Its key in JSON."""
    label: str
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return joined("\n", self.lines)


def explain(teller: Teller, number: int, latest: int | None = None) -> list[Section]:
    """`latest` is how many of the later entries about it are shown, if not all."""
    return [section(code, lines) for code, lines in _lines(teller, number, latest).items() if lines]


def section(code: str, lines: Sequence[str]) -> Section:
    return Section(code, tr(_LABELS[code]), tuple(lines))


def _lines(teller: Teller, number: int, latest: int | None) -> dict[str, list[str]]:
    ledger, names = teller.ledger, for_readers(teller.names)
    entry, facts, is_play = ledger.entry(number), ledger.facts(number), ledger.is_play(number)
    now = current_result(ledger, number)
    sections = {
        "typed": _typed(ledger.game, entry),
        "recorded": [re.sub(r"Z$|(?=[+-][0-9:]{5}$)", " UTC", entry.at.replace("T", " "))],
    }
    if entry.said.actor:
        sections["sent by"] = [tr("the seat of {name}", name=names[entry.said.actor])]
        sections["crossed with"] = _numbered(teller, crossed_with(entry)[-CROWDED:])
    if entry.said.call:
        sections["answers"] = _numbered(teller, [entry.said.call])
    if is_play:
        amendments = ledger.amendments(number)
        sections["amended to"] = (
            [discreet_line(ledger.game, ledger.said(number)) or tr("(the line is sealed)")] if amendments else []
        )
        sections["first read"] = [teller.sentences.of_facts(entry.own_facts)] if facts != entry.own_facts else []
        sections["faces"] = list(_faces(entry, faces_for(ledger, entry, amendments), facts, names))
    if now:
        sections |= _working(ledger, now, names)
        if now.result not in facts:
            sections["now stands"] = [roll_view(ledger.game, now.result, names, ledger.facts(now.result.roll)).text]
    if is_play:
        further = [fact for fact in facts if isinstance(fact, FurtherRoll) and not fact.spare]
        sections["then"] = [line for fact in further for line in _further(ledger, fact, facts, names)]
        marks = [fact for fact in facts if isinstance(fact, DamageMarked) and fact.working]
        sections["damage"] = [line for mark in marks for line in _damage(ledger.game, mark, names)]
        changes = [_shift_line(ledger.game, shift, names) for shift in effects(ledger, number)]
        sections["had changed" if ledger.is_voided(number) else "changed"] = changes or [tr("nothing on the table")]
    sections["later"] = list(_later(teller, number, latest))
    return sections


def effects(ledger: Ledger, number: int) -> list[Shift]:
    """The state before and after an entry, where the two differ."""
    try:
        return _effects(ledger, number)
    except (KeyError, Refusal):
        if ledger.is_voided(number):  # So is the entry that added something that it names.
            return []
        raise


def _effects(ledger: Ledger, number: int) -> list[Shift]:
    before, facts = ledger.table_for(number), ledger.facts(number)
    people = {fact.who for fact in facts if isinstance(fact, Personal)}
    after = evolve(ledger.game.rules, replace(before, entry=number), facts)
    if after == replace(before, entry=number):
        return []
    people.update(who for wording in ledger.game.wordings for who in wording.touched(before, after))
    return [
        shift
        for who in sorted(people | {GM})
        for shift in shifts(who, things_of(ledger.game, before, who), things_of(ledger.game, after, who))
    ]


def _typed(game: AnyGame, entry: Entry) -> list[str]:
    said = entry.said
    if isinstance(said.command, TakeSeat | RenewKeys) or (said.command.is_imported):
        return []
    return [discreet_line(game, said) or (said.request and said.request.line) or tr("(the line is sealed)")]


def _numbered(teller: Teller, numbers: Sequence[int]) -> list[str]:
    return [reference(each) + "  " + teller.tell(teller.ledger.entry(each)).line for each in numbers]


def _later(teller: Teller, number: int, latest: int | None) -> Iterator[str]:
    later = bearing_on(teller.ledger, number)
    if latest and len(later) > latest:
        yield tr("Only the last {count} are here. For all of them: explain {entry}", count=latest, entry=number)
        later = later[-latest:]
    yield from _numbered(teller, later)


def bearing_on(ledger: Ledger, number: int) -> list[int]:
    """Every later play, amendment, correction, dispute and ruling on an entry."""
    numbers = {*ledger.about(roll_behind(ledger, number)), ledger.voided_by(number) or 0}
    numbers.add(ledger.calls.answer_to(number) or ledger.proposals.answer_to(number) or 0)
    numbers |= {each.number for each in ledger.all_amendments(number)} | {*ledger.changed_by(number)}
    in_order = sorted(numbers)
    return in_order[bisect_right(in_order, number) :]


def _faces(entry: Entry, record: tuple[list[Drawn], list[Drawn]], facts: Facts, names: Names) -> Iterator[str]:
    on_record, actor = [*record[0], *record[1]], entry.said.actor
    spare_places = {fact.place for fact in facts if isinstance(fact, FurtherRoll) and fact.spare}
    used = sum(len(_face_words(drawn)) for drawn in draws_in(facts) if drawn.side not in spare_places)
    for drawn in on_record:
        name, faces = names[drawn.who], joined(" ", _face_words(drawn))
        if address := drawn.address:
            yield tr(_GENERATED[address.seed], name=name, faces=faces, lane=address.lane, counter=address.counter)
        elif drawn.source == "generated":
            yield tr("{name}: {faces}, generated for a correction", name=name, faces=faces)
        elif drawn.source == "joint":
            yield tr(
                "{name}: {faces}, joint dice from the seat's key and the player's own bits", name=name, faces=faces
            )
        elif drawn.source == "imported":
            yield tr("{name}: {faces}, as another tool's log gave them", name=name, faces=faces)
        elif actor and drawn in entry.facts:
            yield tr("{name}: {faces}, entered by the player of {seat}", name=name, faces=faces, seat=names[actor])
        else:
            yield tr("{name}: {faces}, entered by the GM", name=name, faces=faces)
    if (spare := sum(len(_face_words(drawn)) for drawn in on_record) - used) > 0:
        yield trn("{count} face on record but unused", "{count} faces on record but unused", spare)


def _face_words(drawn: Drawn) -> list[str]:
    if isinstance(drawn, DiceRolled):
        faces = [face_text(Face(die, face)) for die, face in zip(drawn.dice, drawn.faces, strict=False)]
        return faces or [tr("sealed") if drawn.sum is None else tr("sum {total}", total=drawn.sum)]
    if isinstance(drawn, CardPicked):
        return [card_word(drawn.card)]
    return list(map(card_word, drawn.cards)) if isinstance(drawn, CardsDrawn | CardsPicked) else []


def _working(ledger: Ledger, now: CurrentResult, names: Names) -> dict[str, list[str]]:
    game, result, lines, rules = ledger.game, now.result, [], []
    for tally in result.tallies:
        if tally.terms:
            lines += _sum(game, tally.terms, _total(tally, names[tally.who]))
    if result.margin is not None:
        margin = f"{result.margin:+}"
        if result.against:
            lines.append(tr("margin {margin}", margin=margin))
        else:
            lines.append(tr("margin {margin} against {target}", margin=margin, target=result.target))
    if result.critical and not isinstance(result, RollResolved) and (critical := game.wording.rules.get("critical")):
        rules.append(tr(critical))
    if isinstance(result, RollResolved):
        rules += _d20_rules(result)
    if rule := rule_text(game, result):
        rules.append(rule)
    if isinstance(result, RollResolved) and result.grade and not now.ruled_by:
        rules += game.wording.grade_rules(result)
    if now.ruled_by and result.outcome:
        rules.append(tr(_RULED[result.outcome], entry=reference(now.ruled_by)))
    if not isinstance(result, RollResolved):
        return {"working": lines, "rule": rules}
    stood_for = [dice_text(result.stood_for)] if result.stood_for else []
    return {"stood for": stood_for, "working": lines, "target": _target(game, result, names), "rule": rules}


def _further(ledger: Ledger, fact: FurtherRoll, facts: Facts, names: Names) -> Iterator[str]:
    yield roll_view(ledger.game, fact.result, names, drawn_for(fact, facts)).text
    working = _working(ledger, CurrentResult(fact.result), names)
    yield from working["working"]
    yield from working["rule"] if fact.result.outcome else ()


def _d20_rules(result: RollResolved) -> Iterator[str]:
    if result.edge == "adv":
        yield tr("With advantage, the d20 is rolled twice and the higher counts.")
    if result.edge == "dis":
        yield tr("With disadvantage, the d20 is rolled twice and the lower counts.")
    for edge, _, condition in (each.partition(":") for each in result.edges):
        yield tr(_EDGES_FROM[edge], tag=condition)
    if result.critical and not (result.kind or result.grade):
        yield tr("The house rule natural makes that d20 a critical. It does not change the outcome.")
    if result.fumble and not (result.kind or result.grade):
        yield tr("The house rule natural makes that d20 a fumble. It does not change the outcome.")


def _target(game: AnyGame, result: RollResolved, names: Names) -> list[str]:
    if result.target_of is None:
        return []
    name = names[result.target_of]
    if result.target is None:
        return [tr("from {name}'s sheet", name=name)]
    return _sum(game, result.target_terms, tr("{target}, from {name}'s sheet", target=result.target, name=name))


def _total(tally: Tally, name: str) -> str:
    if tally.total is None:
        return tr("no total for {name}", name=name)
    return tr("total {total} for {name}", total=tally.total, name=name)


def _damage(game: AnyGame, mark: DamageMarked, names: Names) -> list[str]:
    return _sum(game, mark.working, tr("{amount} to {name}", amount=mark.amount, name=names[mark.who]))


def _sum(game: AnyGame, terms: Sequence[Term], total: str) -> list[str]:
    return [*(f"{term.value:+4} " + _term_name(game, term) for term in terms), f"   = {total}"]


def _term_name(game: AnyGame, term: Term) -> str:
    name = term_words(game, term).name
    return tr("{term}, from entry {entry}", term=name, entry=reference(term.entry)) if term.entry else name


def _shift_line(game: AnyGame, shift: Shift, names: Names) -> str:
    name = tr(meaning("the whole gaming table, not one character", "table")) if shift.who == GM else names[shift.who]
    return f"{name}: " + shift_text(game, shift)

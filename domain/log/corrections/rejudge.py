"""Playing earlier entries again with their recorded faces, to find what a revision or `whatif` changes."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from rollbook.domain.chance.chance import Chance, OnRecord, Supply
from rollbook.domain.chance.faces import Drawn
from rollbook.domain.chance.recorded import other_kind
from rollbook.domain.kernel.event import Detail
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import FacesMustStay, Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log import versions
from rollbook.domain.log.carry_over import carried_in
from rollbook.domain.log.commands import End, Reveal, Ruling, Start
from rollbook.domain.log.corrections.consequence import Consequence, consequence
from rollbook.domain.log.corrections.rulings import current_result, has_lapsed
from rollbook.domain.log.corrections.top_up import ToppedUp, faces_added
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts, Restatement, Seal, Statement, draws_in, is_spoiled
from rollbook.domain.log.events import EntryPlaced, KeyUsed
from rollbook.domain.log.ledger import Ledger, restated_line
from rollbook.domain.log.order_of_play import is_same_table
from rollbook.domain.log.playing import Played, decide_said
from rollbook.domain.log.secrecy.given import check_faces_kept, check_sources_kept, given_facts, is_closed
from rollbook.domain.log.start import start_facts
from rollbook.domain.table.commands import SetRules
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.order import Turn
from rollbook.domain.table.state import AnyTable


class Revision(Value):
    """What a correction would alter."""

    void: frozenset[int] = frozenset()
    restore: frozenset[int] = frozenset()
    amend: Amend | None = None
    rules: Mapping[str, int | str] | None = None
    """House rules held from entry 1 on, for `whatif`."""
    more: Supply | None = None
    """Where the faces come from that the amendment lacks."""
    recorded: Entry | None = None
    """The correction as it stands in the log, in an audit."""

    def amends(self, number: int) -> bool:
        return self.amend is not None and self.amend.entry == number


class ChangedResult(Value):
    entry: int
    was: Consequence
    now: Consequence | None
    """None if the entry has become impossible."""
    refusal: Refusal | None = None


class Rejudged(Value):
    """What came of playing the entries again."""

    restated: tuple[Restatement, ...]
    changes: tuple[ChangedResult, ...]
    unjudged: tuple[int, ...]
    """Sealed entries in the span that this copy cannot see into."""
    drawn: Facts = ()
    table: AnyTable | None = None
    """How it all ends, unless that is as before."""


def faces_on_record(entry: Entry, amendments: Sequence[Entry]) -> list[Drawn]:
    """An entry's first faces, but for the sides that an amendment entered anew."""
    draws = draws_in(entry.facts)
    for amendment in amendments:
        if restated_line(entry, [amendment]).faces:
            entered = [drawn for drawn in draws_in(amendment.amended_facts) if drawn.source == "entered"]
            draws = [drawn for drawn in draws if all(drawn.side != new.side for new in entered)] + entered
    return draws


def rejudge(ledger: Ledger, revision: Revision) -> Rejudged:
    start = min(map(ledger.position, _touched(ledger, revision)))
    return rejudge_from(ledger, revision, start, ledger.table_before(start))


def rejudge_from(ledger: Ledger, revision: Revision, start: int, table: AnyTable) -> Rejudged:
    """Judge each play from a position on, until the table is what it was and the revision has no more to alter."""
    restated, changes, unjudged = [], [], []
    drawn: Facts = ()
    is_as_before = False
    given = _restated_on_record(ledger, revision.recorded)
    touched = _touched(ledger, revision) | set(filter(ledger.is_play, given))
    spares_secrets = ledger.start.rules_version >= versions.SECRETS_SPARED_SINCE
    horizon = ledger.play_count if revision.rules else _horizon(ledger, revision, touched)
    for position, entry in enumerate(ledger.plays(start), start):
        number, before = entry.number, ledger.facts(entry.number)
        if not _is_in_force(ledger, revision, number):
            continue
        table, former = replace(table, entry=number), replace(ledger.table_before(position), entry=number)
        if position > horizon and is_same_table(table, former):
            if not spares_secrets:
                restated += _secrets_as_they_stand(ledger, position)
            is_as_before = True
            break
        # Whether a secret was affected is itself a secret, so only the table before it decides if it is restated.
        secrecy, part = ledger.secrecy(number), given.get(number)
        if secrecy and spares_secrets and number not in touched and table == former:
            table = evolve(ledger.game.rules, table, before)
            continue
        if number > 1 and (ledger.sheets.is_closed(number) or (part and is_closed(part.seal))):
            if part:
                check_faces_kept(part.facts, _faces_ever(ledger, revision, entry), amended=revision.amends(number))
                check_sources_kept(part.facts, entry.facts)
                restated.append(Restatement(number, (*_bookkeeping(entry), *given_facts(table, part.facts, part.seal))))
            table = evolve(ledger.game.rules, table, restated[-1].facts if part else before)
            unjudged.append(number)
            continue
        try:
            played = _played_under(ledger, revision, entry, table)
        except Refusal as refusal:
            if isinstance(refusal, FacesMustStay) and revision.amends(number):
                raise
            changes.append(ChangedResult(number, consequence(before), None, refusal))
            continue
        facts, drawn = played.facts, drawn + played.drawn
        table = evolve(ledger.game.rules, table, facts)
        if secrecy:
            restated.append(Restatement(number, facts, Seal(secrecy)))
        elif facts != before or revision.amends(number):
            restated.append(Restatement(number, facts, played.seal))
        if entry.is_sealed and number > 1:
            unjudged.append(number)
        elif (was := _result_before(ledger, revision, number)) != (now := consequence(facts)):
            changes.append(ChangedResult(number, was, now))
    changes.sort(key=lambda change: change.entry)
    return Rejudged(tuple(restated), tuple(changes), tuple(unjudged), drawn, None if is_as_before else table)


def _restated_on_record(ledger: Ledger, recorded: Entry | None) -> dict[int, Restatement]:
    """Once a hidden sheet is in play, this copy may not see all that made a correction restate an entry."""
    if recorded and (ledger.sheets.was_used or any(seal.sheets for _, seal in recorded.seals)):
        return {part.entry: part for part in recorded.restated}
    return {}


def _faces_ever(ledger: Ledger, revision: Revision, entry: Entry) -> list[Drawn]:
    """All that an entry drew, and that its amendments entered or added."""
    amendments = ledger.all_amendments(entry.number)
    entered = [drawn for each in amendments for drawn in draws_in(each.amended_facts) if drawn.source == "entered"]
    adding = [revision.recorded] if revision.recorded and revision.amends(entry.number) else []
    return [*draws_in(entry.facts), *entered, *faces_added([*amendments, *adding])]


def _touched(ledger: Ledger, revision: Revision) -> set[int]:
    """The plays that a revision itself alters."""
    named = [
        *revision.void,
        *revision.restore,
        *([revision.amend.entry] if revision.amend else []),
        *([1] if revision.rules else []),
    ]
    return {each if ledger.is_play(each) else ledger.entry(each).subject for each in named}


def _horizon(ledger: Ledger, revision: Revision, touched: set[int]) -> int:
    """The last position at which a revision matters other than through the table."""
    rulings = [ruling for number in revision.void for ruling in ledger.rulings_on(number)]
    return max(map(ledger.position, [*touched, *rulings]), default=-1)


def _secrets_as_they_stand(ledger: Ledger, start: int) -> list[Restatement]:
    """Under rules version 1 a correction restates every later secret, though the table before it is unchanged."""
    in_play = [number for number in ledger.secrets if ledger.is_play(number) and not ledger.is_voided(number)]
    return [
        Restatement(number, ledger.facts(number), Seal(secrecy))
        for position, number in sorted((ledger.position(number), number) for number in in_play)
        if position >= start and (secrecy := ledger.secrecy(number))
    ]


def _result_before(ledger: Ledger, revision: Revision, number: int) -> Consequence:
    """An entry's result before the revision. An amendment also ends a ruling on it, so that counts here."""
    was, now = consequence(ledger.facts(number)), current_result(ledger, number) if revision.amends(number) else None
    return replace(was, outcome=now.result.outcome) if now and now.ruled_by else was


def _is_in_force(ledger: Ledger, revision: Revision, number: int) -> bool:
    return number in revision.restore or not (number in revision.void or ledger.is_voided(number))


def _played_under(ledger: Ledger, revision: Revision, entry: Entry, table: AnyTable) -> Played:
    """What an entry would give under the revision, played on this table."""
    amendments = [each for each in ledger.all_amendments(entry.number) if _is_in_force(ledger, revision, each.number)]
    amend = revision.amend if revision.amends(entry.number) else None
    said = amend.said if amend else restated_line(entry, amendments)
    match said.command:
        case Start() as start:
            chosen = replace(start, rules={**start.rules, **(revision.rules or {})})
            return Played(start_facts(ledger.game.rules, chosen, carried_in(entry)))
        case End() | Reveal() | Ask():
            return Played(ledger.facts(entry.number))
        case _ if is_spoiled(entry):
            return Played(entry.facts)
        case Ruling(roll):
            if roll in revision.void and not has_lapsed(ledger, entry):
                raise Refusal(tr("It is a ruling on entry {roll}.", roll=roll))
            return Played(ledger.facts(entry.number))
        case SetRules(rules) if revision.rules:
            said = replace(
                said, command=SetRules({name: revision.rules.get(name, value) for name, value in rules.items()})
            )
    draws, added = faces_on_record(entry, amendments), faces_added(amendments)
    under = ledger.sheets.sheets_under(entry.number)
    if amend:
        played = _amended(ledger, table, said, draws, ToppedUp(draws, added, revision.more), under)
    else:

        def again(table: AnyTable) -> Played:
            return decide_said(ledger, table, said, Chance(ToppedUp(draws, added) if added else OnRecord(draws)), under)

        played = _with_turn_kept(ledger.facts(entry.number), table, again)
    return replace(played, facts=(*_bookkeeping(entry), *played.facts))


def _with_turn_kept(before: Facts, table: AnyTable, again: Callable[[AnyTable], Played]) -> Played:
    """A turn that was played stays whose it was, unless the entry itself sets the order and now sets another."""
    turn = next((fact for fact in before if isinstance(fact, Turn)), None)
    if turn is None or table.rules_version < versions.TURNS_KEPT_SINCE:
        return again(table)
    kept = again(replace(table, played_turn=(turn.who, turn.round)))
    return kept if _order_in(kept.facts) == _order_in(before) else again(table)


def _order_in(facts: Facts) -> list[Detail]:
    return [detail for fact in facts for detail in fact.noticed() if detail.name == "order"]


def _amended(
    ledger: Ledger, table: AnyTable, said: Statement, draws: Sequence[Drawn], supply: ToppedUp, under: Iterable[int]
) -> Played:
    played = decide_said(ledger, table, said, Chance(supply, said.faces), under)
    for new in draws_in(played.facts) if said.faces or supply.more else ():
        for old in draws:
            if old.side == new.side and old.kinds.isdisjoint(new.kinds):
                raise other_kind(old)
    return replace(played, drawn=supply.generated())


def _bookkeeping(entry: Entry) -> Facts:
    """What stays with an entry however it is judged."""
    return tuple(fact for fact in entry.facts if isinstance(fact, EntryPlaced | KeyUsed))

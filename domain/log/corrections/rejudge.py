"""Playing earlier entries again with their recorded faces, to find what a revision or `whatif` changes."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.chance.faces import Drawn
from rollbook.domain.chance.recorded import other_kind
from rollbook.domain.kernel.event import Detail
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import FacesMustStay, Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log import versions
from rollbook.domain.log.carry_over import carried_in
from rollbook.domain.log.commands import Decline, End, Propose, Reveal, Ruling, Start
from rollbook.domain.log.corrections.consequence import Consequence, consequence
from rollbook.domain.log.corrections.revision import Revision, carries_rulings
from rollbook.domain.log.corrections.rulings import current_result, has_lapsed
from rollbook.domain.log.corrections.top_up import ToppedUp, faces_for
from rollbook.domain.log.entry import Ask, Entry, Facts, Restatement, Seal, Statement, draws_in, is_spoiled
from rollbook.domain.log.events import EntryPlaced, FacesAdded, KeyUsed, RollRepeated
from rollbook.domain.log.hidden_index import without_hidden_dice
from rollbook.domain.log.ledger import Ledger, restated_line
from rollbook.domain.log.order_of_play import is_same_table
from rollbook.domain.log.playing import Played, decide_said
from rollbook.domain.log.repeats import could_keep
from rollbook.domain.log.secrecy.given import check_faces_kept, check_sources_kept, given_facts, is_closed
from rollbook.domain.log.start import start_facts
from rollbook.domain.table.commands import SetRules
from rollbook.domain.table.events import CameToNothing
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.order import Turn
from rollbook.domain.table.results import FurtherRoll, last_result
from rollbook.domain.table.state import Again, AnyTable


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
    added: Facts = ()
    """The faces that were drawn for entries other than the amended one."""


def rejudge(ledger: Ledger, revision: Revision) -> Rejudged:
    start = min(map(ledger.position, _touched(ledger, revision)))
    return rejudge_from(ledger, revision, start, ledger.table_before(start))


def rejudge_from(ledger: Ledger, revision: Revision, start: int, table: AnyTable) -> Rejudged:
    """Judge each play from a position on, until the table is what it was and the revision has no more to alter."""
    restated, changes, unjudged = [], [], []
    drawn: Facts = ()
    added: Facts = ()
    now: dict[int, Facts] = {}
    is_as_before = False
    given = _restated_on_record(ledger, revision.recorded)
    touched = _touched(ledger, revision) | set(filter(ledger.is_play, given))
    spares_secrets = ledger.start.rules_version >= versions.SECRETS_SPARED_SINCE
    horizon = ledger.play_count if revision.rules else _horizon(ledger, revision, touched)
    for position, entry in enumerate(ledger.plays(start), start):
        number, before = entry.number, ledger.facts(entry.number)
        if not revision.is_in_force(ledger, number):
            continue
        table, former = replace(table, entry=number), replace(ledger.table_before(position), entry=number)
        if position > horizon and is_same_table(table, former):
            if not spares_secrets:
                restated += _secrets_as_they_stand(ledger, position)
            is_as_before = True
            break
        horizon = max([horizon, *_positions_tied(ledger, number, before)])
        # Whether a secret was affected is itself a secret, so only the table before it decides if it is restated.
        secrecy, part = ledger.secrecy(number), given.get(number)
        if secrecy and spares_secrets and number not in touched and table == former:
            table = evolve(ledger.game.rules, table, before)
            continue
        if number > 1 and (ledger.sheets.is_closed(number) or (part and is_closed(part.seal))):
            if part:
                check_faces_kept(part.facts, _faces_ever(ledger, revision, entry), amended=revision.amends(number))
                check_sources_kept(part.facts, entry.own_facts)
                facts = given_facts(table, part.facts, part.seal, could_keep(ledger, entry.said))
                restated.append(Restatement(number, (*_bookkeeping(entry), *facts)))
            now[number] = restated[-1].facts if part else before
            table = evolve(ledger.game.rules, table, now[number])
            unjudged.append(number)
            continue
        try:
            played = _played_under(ledger, revision, entry, table, now)
        except Refusal as refusal:
            if isinstance(refusal, FacesMustStay) and revision.amends(number):
                raise
            changes.append(ChangedResult(number, consequence(before), None, refusal))
            continue
        facts = now[number] = played.facts
        if revision.amends(number):
            drawn = played.drawn
        elif played.drawn:
            added += (FacesAdded(number), *without_hidden_dice(played.drawn, facts, table.cast))
        table = evolve(ledger.game.rules, table, facts)
        if secrecy:
            restated.append(Restatement(number, facts, Seal(secrecy)))
        elif revision.amends(number) or (facts != before and facts != _without_spare(before)):
            restated.append(Restatement(number, facts, played.seal))
        if entry.is_sealed and number > 1:
            unjudged.append(number)
        elif (was := _result_before(ledger, revision, number)) != (result := consequence(facts)):
            changes.append(ChangedResult(number, was, result))
    changes.sort(key=lambda change: change.entry)
    return Rejudged(tuple(restated), tuple(changes), tuple(unjudged), drawn, None if is_as_before else table, added)


def _positions_tied(ledger: Ledger, number: int, facts: Facts) -> list[int]:
    """Of the lines that are tied to an entry, or to the roll that it is played on."""
    result = last_result(facts)
    return [ledger.position(each) for each in ledger.tied_to(result.roll if result else number)]


def _without_spare(facts: Facts) -> Facts:
    """Faces that were only kept are not drawn again. They stay on record."""
    spare = {fact.place for fact in facts if isinstance(fact, FurtherRoll) and fact.spare}
    return tuple(
        fact
        for fact in facts
        if not (isinstance(fact, Drawn) and fact.side in spare) and not (isinstance(fact, FurtherRoll) and fact.spare)
    )


def _restated_on_record(ledger: Ledger, recorded: Entry | None) -> dict[int, Restatement]:
    """Once a hidden sheet is in play, this copy may not see all that made a correction restate an entry."""
    if recorded and (ledger.sheets.was_used or any(seal.sheets for _, seal in recorded.seals)):
        return {part.entry: part for part in recorded.restated}
    return {}


def _faces_ever(ledger: Ledger, revision: Revision, entry: Entry) -> list[Drawn]:
    """All that an entry drew, and that its amendments entered or added."""
    amendments = ledger.all_amendments(entry.number)
    entered = [drawn for each in amendments for drawn in draws_in(each.amended_facts) if drawn.source == "entered"]
    adding = [revision.recorded] if revision.recorded else []
    amending = [*amendments, *(adding if revision.amends(entry.number) else [])]
    added = [drawn for each in amending for drawn in draws_in(each.own_facts)]
    for each in (*map(ledger.entry, ledger.top_ups(entry.number)), *adding):
        added += each.faces_added.get(entry.number, ())
    return [*draws_in(entry.own_facts), *entered, *added]


def _touched(ledger: Ledger, revision: Revision) -> set[int]:
    """The plays that a revision itself alters."""
    named = [
        *revision.void,
        *revision.restore,
        *([revision.amend.entry] if revision.amend else []),
        *([1] if revision.rules else []),
    ]
    named += [each.said.repeat.entry for each in map(ledger.entry, named) if each.said.repeat]
    named += [revision.repeats] if revision.repeats else []
    rulings = [each for each in map(ledger.entry, named) if isinstance(each.said.command, Ruling)]
    ruled = [*(each.subject for each in rulings), *([revision.ruling.entry] if revision.ruling else [])]
    named += [each for each in ruled if ledger.is_play(each) and carries_rulings(ledger, each)]
    return {each if ledger.is_play(each) else ledger.entry(each).subject for each in named}


def _horizon(ledger: Ledger, revision: Revision, touched: set[int]) -> int:
    """The last position at which a revision matters other than through the table."""
    rulings = [ruling for number in revision.void for ruling in ledger.rulings_on(number)]
    tied = [at for number in touched for at in _positions_tied(ledger, number, ledger.facts(number))]
    return max(
        [*map(ledger.position, [*touched, *rulings]), *tied, *_positions_tied(ledger, 0, revision.played)], default=-1
    )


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


def _played_under(
    ledger: Ledger, revision: Revision, entry: Entry, table: AnyTable, now: Mapping[int, Facts]
) -> Played:
    """What an entry would give under the revision, played on this table."""
    amendments = revision.amendments(ledger, entry.number)
    amend = revision.amend if revision.amends(entry.number) else None
    said = amend.said if amend else restated_line(entry, amendments)
    match said.command:
        case Start() as start:
            chosen = replace(start, rules={**start.rules, **(revision.rules or {})})
            return Played(start_facts(ledger.game.rules, chosen, carried_in(entry)))
        case End() | Reveal() | Ask() | Propose() | Decline():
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
    draws, added = faces_for(ledger, entry, amendments, revision.recorded if revision.on_trust else None)
    under = ledger.sheets.sheets_under(entry.number)
    if entry.said.tie and not revision.holds(ledger, entry.said.tie, now) and not amend:
        played = Played((CameToNothing(),), ledger.sheets.seal_for((), under, table))
    elif amend:
        played = _amended(ledger, table, said, draws, ToppedUp(draws, added, revision.more), under)
        if entry.said.tie and not revision.holds(ledger, entry.said.tie, now):
            played = replace(played, facts=(*draws_in(played.facts), CameToNothing()))
    else:
        tops_up = ledger.start.rules_version >= versions.CONSEQUENCES_SINCE and not (revision.on_trust or said.secrecy)
        more = revision.more if tops_up else None
        ruled = {place: outcome for _, place, outcome in revision.rulings(ledger, entry.number)}

        def again(turn: tuple[int, int] | None) -> Played:
            supply = ToppedUp(draws, added, more) if added or more else OnRecord(draws)
            played = decide_said(ledger, replace(table, again=Again(turn, ruled)), said, Chance(supply), under)
            return replace(played, drawn=supply.generated()) if isinstance(supply, ToppedUp) else played

        played = _with_turn_kept(ledger.facts(entry.number), table, again)
    return replace(played, facts=(*_bookkeeping(entry), *played.facts))


def _with_turn_kept(before: Facts, table: AnyTable, again: Callable[[tuple[int, int] | None], Played]) -> Played:
    """A turn that was played stays whose it was, unless the entry itself sets the order and now sets another."""
    turn = next((fact for fact in before if isinstance(fact, Turn)), None)
    if turn is None or table.rules_version < versions.TURNS_KEPT_SINCE:
        return again(None)
    kept = again((turn.who, turn.round))
    return kept if _order_in(kept.facts) == _order_in(before) else again(None)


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
    return tuple(fact for fact in entry.facts if isinstance(fact, EntryPlaced | RollRepeated | KeyUsed))

"""What happened in an evening as it finally stands, each roll with all that was later played or ruled on it."""

from collections.abc import Iterator

from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.clocks.rules import ClockEnded, ClockSet
from rollbook.domain.features.decks.piles import CardsDiscarded, CardsGiven
from rollbook.domain.features.health.rules import GotUp, WentDown
from rollbook.domain.features.tags.rules import TagCleared, TagSet
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.corrections.rulings import current_result, has_lapsed, roll_behind
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table import events
from rollbook.domain.table.order import Turn
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.table.state import GM

_BLOWS = (events.DamageMarked, events.DamageHealed)
_CONSEQUENCES = (*_BLOWS, WentDown, GotUp, TagSet, ClockSet)
_TOLD_WITH_A_REASON = (
    events.StatSet,
    events.CharacterRenamed,
    events.CharacterRemoved,
    events.CharacterReturned,
    TagCleared,
    ClockEnded,
    CardsPicked,
    CardsGiven,
    CardsDiscarded,
)
"""A shared fact that is in neither list is bookkeeping."""


class Blow(Value):
    by: int | None
    who: int
    amount: int


class Effect(Value):
    """What one entry did, or the ruling that it gave."""

    facts: Facts
    why: str = ""
    verdict: str = ""
    by: int = GM
    """Who rolled the damage or healing, where the roll itself is not told."""


class Beat(Value, kw_only=True):
    entry: int
    why: str = ""
    scene: str | None = None
    note: str | None = None
    entrants: tuple[int, ...] = ()
    result: Resolved | None = None
    """As it finally stands."""
    first_outcome: str | None = None
    ruled: bool = False
    effects: tuple[Effect, ...] = ()
    blows: tuple[Blow, ...] = ()
    secret: bool = False
    """Whether any of it is still kept from the players."""
    matters: bool = True
    """False for a roll with neither a reason nor a consequence."""


def beats(ledger: Ledger) -> list[Beat]:
    """In the order of play."""
    found: dict[int, Beat] = {}
    for entry in ledger.plays(1):
        if ledger.is_voided(entry.number) or not (beat := _beat(ledger, entry)):
            continue
        subject = roll_behind(ledger, entry.number)
        if subject == entry.number:
            found[entry.number] = beat
        elif subject in found:
            found[subject] = _beats(found[subject], beat)
    return list(found.values())


def _beat(ledger: Ledger, entry: Entry) -> Beat | None:
    number = entry.number
    facts, said = ledger.facts(number), ledger.said(number)
    secret = bool(ledger.secrecy(entry.subject) or ledger.sheets.sheets_under(entry.subject))
    beat = Beat(entry=number, why=said.why.strip(), secret=secret)
    if isinstance(said.command, Ruling):
        if said.command.is_sealed or has_lapsed(ledger, entry):
            return None
        return replace(beat, why="", effects=(Effect((), beat.why, said.command.verdict),))
    for fact in facts:
        match fact:
            case events.SceneOpened(title):
                return replace(beat, scene=title)
            case events.NoteTaken(text):
                return replace(beat, note=text)
            case events.CharacterAdded():
                entrants = tuple(each.who for each in facts if isinstance(each, events.CharacterAdded))
                return replace(beat, entrants=entrants) if beat.why else None
    told = tuple(fact for fact in facts if _is_told(ledger, fact))
    result = last_result(facts)
    beat = replace(beat, effects=(Effect(told),) if told else (), blows=tuple(_blows(facts, result)))
    if result and result.roll != number:
        return beat
    if result and (result.outcome or result.against or not any(isinstance(fact, _BLOWS) for fact in facts)):
        return _with_roll(ledger, beat, result)
    if told and (dealers := _dealers(facts, result)):
        beat = replace(beat, effects=(Effect(told, by=dealers[0]),))
    if told and (beat.why or any(map(_is_consequence, told)) or _changes_wounds(ledger, number, told)):
        return beat
    return None


def _changes_wounds(ledger: Ledger, number: int, facts: Facts) -> bool:
    """In a game that counts damage its own way, as when the fallen are revived."""
    position, view = ledger.position(number), ledger.game.wording.view
    before, after = ledger.table_before(position), ledger.table_before(position + 1)
    people = {fact.who for fact in facts if isinstance(fact, Personal)} & before.cast.keys()
    return any(view(before, before.cast[who]).damage != view(after, after.cast[who]).damage for who in people)


def _with_roll(ledger: Ledger, beat: Beat, first: Resolved) -> Beat:
    now = current_result(ledger, beat.entry)
    assert now is not None
    is_initiative = len(first.tallies) > 1 and not first.against
    reads_a_table = any(detail.name == "result" and detail.value for detail in first.noticed())
    has_consequence = bool(beat.effects) or first.critical or first.fumble or reads_a_table
    return replace(
        beat,
        result=now.result,
        first_outcome=first.outcome,
        ruled=now.ruled_by is not None,
        matters=bool(beat.why) or (has_consequence and not is_initiative),
    )


def _is_told(ledger: Ledger, fact: Event) -> bool:
    if isinstance(fact, Resolved | Turn) or (isinstance(fact, CardsPicked) and fact.for_turns):
        return False
    return isinstance(fact, _CONSEQUENCES + _TOLD_WITH_A_REASON) or bool(ledger.game.wording.tell(fact, ledger.names))


def _is_consequence(fact: Event) -> bool:
    return fact.filled > 0 if isinstance(fact, ClockSet) else isinstance(fact, _CONSEQUENCES)


def _dealers(facts: Facts, result: Resolved | None) -> list[int]:
    if result:
        return [tally.who for tally in result.tallies]
    return [fact.who for fact in facts if isinstance(fact, events.AmountDealt)]


def _blows(facts: Facts, result: Resolved | None) -> Iterator[Blow]:
    sides = _dealers(facts, result)
    for fact in facts:
        if isinstance(fact, events.DamageMarked) and fact.amount:
            yield Blow(next((who for who in sides if who not in (fact.who, GM)), None), fact.who, fact.amount)


def _beats(beat: Beat, later: Beat) -> Beat:
    """A ruling that gives an outcome takes the place of the rulings before it."""
    effects = beat.effects
    if any(each.verdict not in ("", "stands") for each in later.effects):
        effects = tuple(each for each in effects if not each.verdict)
    added = tuple(replace(each, why=each.why or later.why) for each in later.effects)
    return replace(
        beat,
        effects=effects + added,
        blows=beat.blows + later.blows,
        secret=beat.secret or later.secret,
        matters=True,
    )

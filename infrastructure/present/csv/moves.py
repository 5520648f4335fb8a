"""The rows of a CSV file that are not rolls: damage, counters, tags, clocks, turns and cards."""

from collections.abc import Iterator

from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.clocks.rules import ClockEnded, ClockSet
from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.decks.piles import CardsDiscarded, CardsGiven, DeckMade, DeckShuffled
from rollbook.domain.features.health.rules import GotUp, HealthChanged, WentDown
from rollbook.domain.features.result_tables.rules import ResultTableSet
from rollbook.domain.features.saved_rolls.rules import RollForgotten, RollSaved
from rollbook.domain.features.tags.rules import TagCleared, TagCounted, TagSet
from rollbook.domain.features.title.rules import TitleSet
from rollbook.domain.features.turns.rules import TurnPassed, TurnsEnded, TurnsSet
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.entry import Facts
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.results import Names, last_result
from rollbook.domain.table.state import GM
from rollbook.domain.views.story import Told

Cells = dict[str, str | int | None]


def moves(told: Told, names: Names) -> Iterator[Cells]:
    facts = told.facts
    roll = last_result(facts) if told.kind in ("damage", "heal") else None
    by = names[roll.side.who] if roll and roll.side.who != GM else None
    health = {fact.who: fact for fact in facts if isinstance(fact, HealthChanged)}
    for fact in facts:
        who: Cells = {"who": names[fact.who]} if isinstance(fact, Personal) else {}
        if isinstance(fact, DamageMarked | DamageHealed):
            yield who | _mark(fact, health.get(fact.who)) | {"by": by}
        elif fact.since > 1:
            yield from (
                who | cells for cells in (*_on_a_sheet(fact), *_on_the_table(fact, names), *_cards(fact, names))
            )


def round_after(facts: Facts, round: int | None) -> int | None:
    for fact in facts:
        if isinstance(fact, TurnPassed):
            round = fact.round
        elif isinstance(fact, TurnsEnded):
            round = None
    return round


def _mark(fact: DamageMarked | DamageHealed, health: HealthChanged | None) -> Cells:
    kind, what = ("damage", tr("damage")) if isinstance(fact, DamageMarked) else ("heal", tr("heal"))
    left: Cells = {"value": health.value, "maximum": health.maximum} if health else {}
    return {"kind": kind, "what": what, "total": fact.amount, **left}


def _on_a_sheet(fact: Event) -> Iterator[Cells]:
    match fact:
        case CounterSet() if not isinstance(fact, HealthChanged):
            yield {"kind": "counter", "what": fact.name, "value": fact.value, "maximum": fact.maximum}
        case WentDown():
            yield {"kind": "down"}
        case GotUp():
            yield {"kind": "up"}
        case TagSet() | TagCounted():
            yield {"kind": "tag", "what": fact.name, "value": fact.turns}
        case TagCleared():
            yield {"kind": "untag", "what": fact.name}
        case RollSaved():
            yield {"kind": "saved-roll", "what": fact.name, "stood_for": fact.expression}
        case RollForgotten():
            yield {"kind": "saved-roll-end", "what": fact.name}


def _on_the_table(fact: Event, names: Names) -> Iterator[Cells]:
    match fact:
        case ClockSet(name, filled, size):
            yield {"kind": "clock", "what": name, "value": filled, "maximum": size}
        case ClockEnded(name):
            yield {"kind": "clock-end", "what": name}
        case TurnsSet(order, entrants):
            totals = {} if fact.deck else {each.who: each.total for each in entrants}
            for place, who in enumerate(order, 1):
                yield {"kind": "order", "who": names[who], "value": place, "total": totals.get(who)}
        case TurnPassed():
            yield {"kind": "turn", "round": fact.round}
        case TurnsEnded():
            yield {"kind": "order-end"}
        case ResultTableSet():
            yield {"kind": "table", "table": fact.name, "value": len(fact.rows)}
        case TitleSet():
            yield {"kind": "title", "what": fact.title}


def _cards(fact: Event, names: Names) -> Iterator[Cells]:
    """Each card that moves has a row, since a card's name may hold any mark that could part a list."""
    match fact:
        case DeckMade(name, cards):
            yield {"kind": "deck", "deck": name, "value": len(cards)}
        case CardsPicked():
            for card in fact.cards:
                yield {"kind": "draw", "what": card, "deck": fact.deck, "source": fact.source}
        case CardsDiscarded(_, deck, cards):
            for card in cards:
                yield {"kind": "discard", "what": card, "deck": deck}
        case CardsGiven(_, deck, cards, to):
            for card in cards:
                yield {"kind": "give", "what": card, "deck": deck, "to": names[to]}
        case DeckShuffled(deck, cause):
            yield {"kind": "shuffle", "what": cause, "deck": deck}

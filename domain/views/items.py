"""An entry in the parts that a page lays out."""

from collections.abc import Sequence

from rollbook.domain.chance.decks import as_poker
from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.features.turns.initiative import InitiativeRolled
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.corrections.rulings import CurrentResult, current_result, has_lapsed
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.views import phrases
from rollbook.domain.views.references import Spans, in_words, marking, reference, spans, unlinked
from rollbook.domain.views.story import Teller, Told, note_text, people_in, scene_title


class FinalOutcome(Value):
    """How a roll came out in the end, where a ruling or a later play had the last word."""

    outcome: str
    text: Spans
    overturned: Sequence[str]
    """The codes of the entry's own remarks that no longer hold."""


class Item(Value):
    """One entry of the story."""

    told: Told
    people: Sequence[str]
    scene: str | None
    note: str | None
    result: Resolved | None
    heading: str
    target: str
    remarks: Sequence[phrases.Remark]
    ruled: str | None
    """The outcome that a ruling put in place of the roll's own."""
    standing: FinalOutcome | None
    lapsed: bool
    """Whether it is a ruling that an amendment has ended."""
    rest: str
    """What else the entry did."""
    linked_rest: Spans
    marks: Sequence[Spans]
    dealt: Sequence[CardsPicked]
    """Its draws of poker cards, which a page can picture."""


def item(teller: Teller, told: Told) -> Item:
    ledger, names = teller.ledger, teller.names
    result = last_result(told.facts)
    now = current_result(ledger, told.entry.number) if result else None
    with marking():
        rest = spans(_rest(teller, told, result))
        marks = [*(teller.marks(told.entry) if told.marks else ()), *_lapses(ledger, told.entry.number)]
        if told.entry.said.after and (scene_title(told) or note_text(told)):
            marks.insert(0, tr("after entry {entry}", entry=reference(told.entry.said.after)))
        standing = _standing(ledger, result, now) if result and now and told.in_force else None
    with in_words():
        heading = phrases.heading(ledger.game, result, names) if result else ""
        target = phrases.target_text(result, names) if result else ""
        remarks = phrases.remarks(ledger.game, result, names) if result else ()
    return Item(
        told,
        people=sorted(names[who] for who in people_in(told, ledger)),
        scene=scene_title(told),
        note=note_text(told),
        result=result,
        heading=tr("initiative with {roll}", roll=heading) if isinstance(result, InitiativeRolled) else heading,
        target=target,
        remarks=remarks,
        ruled=now.result.outcome if now and now.ruled_by else None,
        standing=standing,
        lapsed=isinstance(told.entry.said.command, Ruling) and has_lapsed(ledger, told.entry),
        rest=unlinked(rest),
        linked_rest=rest,
        marks=[spans(mark) for mark in marks],
        dealt=[
            fact
            for fact in told.facts
            if isinstance(fact, CardsPicked) and all(as_poker(card) == card for card in fact.cards)
        ],
    )


def _rest(teller: Teller, told: Told, result: Resolved | None) -> str:
    if result is None:
        return teller.text(told.entry, told.facts)
    rest = teller.say(tuple(fact for fact in told.facts if fact is not result))
    if result.roll != told.entry.number:
        roll = reference(result.roll)
        return tr("on entry {entry}: {text}", entry=roll, text=rest) if rest else tr("on entry {entry}", entry=roll)
    if not told.entry.said.after:
        return rest
    after = reference(told.entry.said.after)
    return tr("after entry {entry}: {text}", entry=after, text=rest) if rest else tr("after entry {entry}", entry=after)


def _lapses(ledger: Ledger, number: int) -> list[str]:
    """The last ruling that overturned an entry, if an amendment has ended it."""
    rulings = (each for each in reversed(ledger.overrulings_of(number)) if not ledger.is_voided(each))
    last = next(rulings, None)
    if last is None or not has_lapsed(ledger, ledger.entry(last)):
        return []
    return [tr("the ruling at {entry} has lapsed", entry=reference(last))]


def _standing(ledger: Ledger, own: Resolved, now: CurrentResult) -> FinalOutcome | None:
    final = now.result
    if final.outcome is None or (final.outcome == own.outcome and not now.ruled_by):
        return None
    outcome = phrases.outcome_word(final.outcome)
    if now.ruled_by:
        text = tr("{outcome}, by ruling", outcome=outcome)
    else:
        plays = filter(ledger.is_play, ledger.plays_on(own.roll))
        play = max((each for each in plays if last_result(ledger.facts(each)) is final), default=own.roll)
        text = tr("{outcome}, after entry {entry}", outcome=outcome, entry=reference(play))
    holds = {
        "outcome": own.outcome in (None, final.outcome),
        "fumble": final.fumble and final.outcome == "failure",
        "critical": final.critical,
    }
    return FinalOutcome(final.outcome, spans(text), [code for code, still in holds.items() if not still])

"""A beat in words, in the parts that a post lays out. The working of a roll is left to the full history."""

import re

from rollbook.domain.chance.faces import JOKER
from rollbook.domain.chance.tally import Face, Tally
from rollbook.domain.features.clocks.rules import ClockSet
from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.health.wording import afterword
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import listed, tr, translatable, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.events import DamageHealed, DamageMarked, StatSet
from rollbook.domain.table.results import SEALED, SEALED_RULE, Names, Resolved, RollResolved
from rollbook.domain.table.state import GM
from rollbook.domain.views import phrases
from rollbook.domain.views.beats import Beat, Effect
from rollbook.domain.views.facts import facts_text
from rollbook.domain.views.settings import stat_value

MOST_FACES = 10
_DICE = re.compile(r"[0-9(]*d(?:[0-9%]|F\b)", re.IGNORECASE)
_RULINGS = {
    "stands": translatable("The GM lets it stand"),
    "success": translatable("The GM rules it a success"),
    "partial": translatable("The GM rules it a partial success"),
    "failure": translatable("The GM rules it a failure"),
}


class RollWords(Value):
    who: str
    """Empty for the GM, and for a roll of many sides."""
    label: str
    faces: tuple[Face, ...]
    score: str
    outcome: str
    """A code, or empty."""
    verdict: str


class Sequel(Value):
    text: str
    why: str


class Passage(Value):
    note: str
    roll: RollWords | None
    why: str
    sequels: tuple[Sequel, ...]
    secret: bool


def passage(game: AnyGame, beat: Beat, names: Names) -> Passage:
    sequels = [Sequel(_effect_text(game, each, names), each.why) for each in beat.effects]
    if beat.result and not beat.ruled and _needs_its_rule(game, beat.result, names):
        sequels.insert(0, Sequel(phrases.rule_text(game, beat.result).removesuffix("."), ""))
    if beat.entrants:
        entrants = listed(names[who] for who in beat.entrants)
        sequels.append(Sequel(trn("{names} enters", "{names} enter", len(beat.entrants), names=entrants), ""))
    roll = _roll_words(game, beat, beat.result, names) if beat.result else None
    return Passage(beat.note or "", roll, beat.why, tuple(each for each in sequels if each.text), beat.secret)


def follows_its_margin(result: Resolved) -> bool:
    margin = result.margin
    return margin is not None and (margin <= 0 if result.outcome == "failure" else margin >= 0)


def _needs_its_rule(game: AnyGame, result: Resolved, names: Names) -> bool:
    """Whether one of the game's own rules decided a roll, and neither its total nor its verdict shows that."""
    if result.outcome is None or result.side.total is None or result.rule not in game.wording.rules:
        return False
    return not (follows_its_margin(result) or result.fumble or result.critical or game.wording.tell(result, names))


def _effect_text(game: AnyGame, effect: Effect, names: Names) -> str:
    if effect.verdict:
        return tr(_RULINGS[effect.verdict])
    if effect.by != GM:
        return _dealt_text(game, effect, names)
    in_prose = [_in_prose(game, fact, names) for fact in effect.facts]
    as_logged = tuple(fact for fact, text in zip(effect.facts, in_prose, strict=True) if not text)
    return "; ".join(filter(None, [facts_text(game, as_logged, names), *in_prose]))


def _dealt_text(game: AnyGame, effect: Effect, names: Names) -> str:
    found: list[str] = []
    dealer = names[effect.by]
    for previous, fact in zip((None, *effect.facts), effect.facts, strict=False):
        if more := afterword(fact, previous):
            found[-1] += f", {more}"
        elif isinstance(fact, DamageMarked) and fact.who != effect.by:
            found.append(
                tr("{name} takes {amount} from {dealer}", name=names[fact.who], amount=fact.amount, dealer=dealer)
            )
        elif isinstance(fact, DamageHealed) and fact.who != effect.by:
            found.append(
                tr("{healer} heals {name} by {amount}", healer=dealer, name=names[fact.who], amount=fact.amount)
            )
        else:
            found.append(facts_text(game, (fact,), names))
    return "; ".join(filter(None, found))


def _in_prose(game: AnyGame, fact: Event, names: Names) -> str | None:
    """For the facts that the log gives as they are typed."""
    match fact:
        case StatSet(who, stat, value) if not isinstance(fact, CounterSet):
            return tr(
                "{name}'s {stat} is now {value}",
                name=names[who],
                stat=game.stat_word(stat),
                value=stat_value(game, value),
            )
        case ClockSet(name, filled, size) if filled < size:
            return tr('The clock "{name}" is at {filled} of {size}', name=name, filled=filled, size=size)
        case ClockSet(name):
            return tr('The clock "{name}" is full', name=name)
    return None


def is_only_dice(result: Resolved) -> bool:
    """Whether its label says what was thrown, and not what for."""
    return isinstance(result, RollResolved) and not result.table and bool(_DICE.match(result.label))


def _roll_words(game: AnyGame, beat: Beat, result: Resolved, names: Names) -> RollWords:
    many = len(result.tallies) > 1 and not result.against
    faces = () if many or len(result.side.faces) > MOST_FACES else tuple(game.wording.arrange(result.side.faces))
    if beat.ruled and result.outcome:
        verdict = phrases.outcome_word(result.outcome)
    else:
        verdict = ", ".join(phrases.verdict_words(game, result, names))
    who = "" if many or result.side.who == GM else names[result.side.who]
    label = "" if who and beat.why and result.outcome and is_only_dice(result) else phrases.label_text(game, result)
    return RollWords(who, label, faces, _score(game, result, names), result.outcome or "", verdict)


def _score(game: AnyGame, result: Resolved, names: Names) -> str:
    def total(tally: Tally) -> str:
        if tally.total is not None:
            return str(tally.total)
        if any(face.value == JOKER for face in tally.faces):
            return tr("a Joker")
        if tally.faces and result.rule in (SEALED, SEALED_RULE):
            return tr("{roll} and a hidden modifier", roll=phrases.faces_text(game, tally))
        return "?" if len(result.tallies) > 1 else ""

    if against := result.against:
        return tr(
            "{roll} against {name}'s {other}", roll=total(result.side), name=names[against.who], other=total(against)
        )
    if len(result.tallies) > 1:
        return ", ".join(f"{side.name} {total(side.tally)}" for side in phrases.named_tallies(result, names))
    own = total(result.side)
    return f"{own} {phrases.target_text(result, names)}".strip() if own else ""

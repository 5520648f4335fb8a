"""Which entries a story tells, each roll with all that was later played or ruled on it."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from rollbook.domain.chance.tally import Face
from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import listed, tr, translatable, trn
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.corrections.revision import carries_rulings
from rollbook.domain.log.corrections.rulings import roll_behind
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.repeats import tries_before
from rollbook.domain.protocol.wording import FactView
from rollbook.domain.table.events import AmountDealt, CharacterAdded, DamageHealed, DamageMarked
from rollbook.domain.table.order import Turn
from rollbook.domain.table.results import Names, Resolved, RollResolved
from rollbook.domain.table.state import GM
from rollbook.domain.views.entries import EntryView, Teller
from rollbook.domain.views.facts import sentence
from rollbook.domain.views.grades import grade_word
from rollbook.domain.views.phrases import rule_text
from rollbook.domain.views.rolls import RollView

MOST_FACES = 10
_DICE = re.compile(r"[0-9(]*d(?:[0-9%]|F\b)", re.IGNORECASE)
_RULINGS = {
    "stands": translatable("The GM lets it stand"),
    "success": translatable("The GM rules it a success"),
    "partial": translatable("The GM rules it a partial success"),
    "failure": translatable("The GM rules it a failure"),
}


class Sequel(Value):
    text: str
    why: str = ""


class Passage(Value):
    entries: Sequence[EntryView]
    """One entry, and those that were played or ruled on it."""
    sequels: Sequence[Sequel]
    """What came of them, in words."""
    place: str
    """Its scene, and in a campaign its evening."""
    tries: Sequence[EntryView] = ()
    """The rolls that it took the place of, oldest first."""
    round: int = 0
    is_summary: bool = False
    """Whether its entries are plain blows, which its one sequel sums up."""

    @property
    def entry(self) -> EntryView:
        return self.entries[0]

    @property
    def why(self) -> str:
        return "" if _verdict(self.entry) else self.entry.why.strip()

    @property
    def secret(self) -> bool:
        return any(each.secret for each in self.entries)

    @property
    def roll(self) -> RollView | None:
        """As it finally stands."""
        return self.entry.now if _is_a_trial(self.entry) and not self.is_summary else None

    @property
    def opening(self) -> RollView | None:
        """As it first fell. The sequels tell the rest."""
        return self.roll and (self.tries[0] if self.tries else self.entry).roll

    @property
    def label(self) -> str:
        """A reason says more than the dice do."""
        roll = self.roll
        is_needless = roll and roll.roller and self.why and roll.result.outcome and is_only_dice(roll.result)
        return roll.label if roll and not is_needless else ""

    @property
    def faces(self) -> Sequence[Face]:
        roll = self.opening
        return (
            roll.sides[0].faces if roll and not roll.has_many_sides and len(roll.sides[0].faces) <= MOST_FACES else ()
        )

    @property
    def weight(self) -> int:
        """How much a short story would lose without it."""
        effects = [effect for each in self.entries for effect in each.effects]
        is_turned = bool(self.tries) or (len(self.entries) > 1 and not self.is_summary)
        return (
            4 * any(each.fells for each in effects)
            + 3 * bool(self.entry.note)
            + 2 * is_turned
            + 2 * bool(self.why)
            + self.is_summary
        )

    @property
    def matters(self) -> bool:
        """False for a roll with neither a reason nor a consequence."""
        own = self.entry.roll
        if not (own and self.roll) or self.why or self.tries or len(self.entries) > 1:
            return True
        reads_a_result = any(detail.name == "result" and detail.value for detail in own.result.noticed())
        has_consequence = _told(self.entry) or any(each.code != "outcome" for each in own.remarks) or reads_a_result
        return bool(has_consequence) and not own.has_many_sides


def passages(teller: Teller, evening: str) -> Iterator[Passage]:
    """In the order of play. `evening` is its title, if it is one of several."""
    ledger = teller.ledger
    groups: dict[int, list[EntryView]] = {}
    rounds, round = dict[int, int](), 0
    for position, view in enumerate(map(teller.tell, ledger.plays(1)), 1):
        if view.in_force and _belongs(ledger, view):
            subject = roll_behind(ledger, view.number)
            if subject == view.number:
                groups[subject] = [view]
                rounds[subject] = round if ledger.game.rules.whose_turn(ledger.table_before(position)) else 0
            elif subject in groups:
                groups[subject].append(view)
        round = next((fact.round for fact in view.facts if isinstance(fact, Turn) and view.in_force), round)
    place = evening
    for first, *later in groups.values():
        if first.scene:
            place = joined(", ", [evening, first.scene])
        entries, repeat = [first, *sorted(later, key=lambda each: each.number)], first.logged.said.repeat
        tries = [teller.tell(ledger.entry(each.entry)) for each in tries_before(ledger, repeat)] if repeat else []
        sequels = [*_tried_again(first, tries), *_sequels(teller, entries)]
        sequels += [Sequel(tr("mended later, at {entry}", entry=listed(first.mended)))] if first.mended else []
        yield Passage(entries, [each for each in sequels if each.text], place, tries, rounds[first.number])


def _belongs(ledger: Ledger, view: EntryView) -> bool:
    if isinstance(command := view.logged.said.command, Ruling):
        return not (command.is_sealed or view.lapsed)
    if view.scene or view.note is not None or _is_a_play(view) or _is_a_trial(view):
        return True
    if _entrants(view):
        return bool(view.why.strip())
    told = _told(view)
    return bool(told) and (
        bool(view.why.strip()) or any(each.story == "always" for each in told) or _changes_wounds(ledger, view)
    )


def _told(view: EntryView) -> list[FactView]:
    return [each for each in view.effects if each.story != "never"]


def _entrants(view: EntryView) -> list[str]:
    return [view.people[fact.who] for fact in view.facts if isinstance(fact, CharacterAdded)]


def _verdict(view: EntryView) -> str:
    command = view.logged.said.command
    return command.verdict if isinstance(command, Ruling) else ""


def _is_a_play(view: EntryView) -> bool:
    return view.roll is not None and view.roll.result.roll != view.number


def _is_a_trial(view: EntryView) -> bool:
    """Whether it is a roll of its own, and more than the size of a blow or a cure."""
    if view.roll is None or _is_a_play(view) or _is_led(view):
        return False
    result = view.roll.result
    is_an_amount = any(isinstance(fact, DamageMarked | DamageHealed) for fact in view.facts)
    return bool(result.outcome or result.against or not is_an_amount)


def _is_led(view: EntryView) -> bool:
    """As an action is whose first roll is not its actor's attack."""
    return any(each.leads for each in view.effects)


def _saves_made(view: EntryView) -> str:
    rolls = [(each.result, each.roller) for each in (view.now, *view.further) if each and _is_led(view)]
    names = [name for result, name in rolls if result.outcome in ("success", "partial")]
    return trn("{names} saves", "{names} save", len(names), names=listed(names)) if names else ""


def _changes_wounds(ledger: Ledger, view: EntryView) -> bool:
    """In a game that counts damage its own way, as when the fallen are revived."""
    position, shown = ledger.position(view.number), ledger.game.wording.view
    before, after = ledger.table_before(position), ledger.table_before(position + 1)
    people = {each.fact.who for each in _told(view) if isinstance(each.fact, Personal)} & before.cast.keys()
    return any(shown(before, before.cast[who]).damage != shown(after, after.cast[who]).damage for who in people)


def dealers(view: EntryView) -> list[int]:
    """Those who may have dealt its damage or healing."""
    named = [fact.who for fact in view.facts if isinstance(fact, AmountDealt)]
    return named or [tally.who for tally in (view.roll.result.tallies if view.roll else ())]


def _tried_again(last: EntryView, tries: Sequence[EntryView]) -> Iterator[Sequel]:
    for view in [*tries, last][1:] if _is_a_trial(last) else ():
        repeat = view.logged.said.repeat
        words = (
            tr("Pushed: {result}", result=_result(view))
            if repeat and repeat.push
            else tr("Rolled again: {result}", result=_result(view))
        )
        yield Sequel(words)


def _result(view: EntryView) -> str:
    return joined(", ", [view.roll.score, view.roll.verdict]) if view.roll else ""


def _sequels(teller: Teller, entries: Sequence[EntryView]) -> Iterator[Sequel]:
    """A ruling that gives an outcome takes the place of the rulings before it, and comes before what it leads to."""
    first, game = entries[0], teller.ledger.game
    if first.roll and _is_a_trial(first) and _needs_its_rule(teller, first.roll.result):
        yield Sequel(rule_text(game, first.roll.result).removesuffix("."))
    overruling = max([at for at, each in enumerate(entries) if _verdict(each) not in ("", "stands")], default=0)
    follows_ruling = overruling and _is_a_trial(first) and carries_rulings(teller.ledger, first.number)
    for at, view in enumerate(entries):
        if verdict := _verdict(view):
            yield Sequel(_ruling_text(view, verdict) if at >= overruling else "", view.why.strip())
        elif names := _entrants(view):
            yield Sequel(trn("{names} enters", "{names} enter", len(names), names=listed(names)))
        elif at:
            yield Sequel(joined(": ", [_effects_text(view, teller.names), _result(view)]), view.why.strip())
        elif not follows_ruling:
            yield Sequel(_effects_text(view, teller.names))
        if follows_ruling and at == overruling:
            yield Sequel(_effects_text(first, teller.names))


def _ruling_text(view: EntryView, verdict: str) -> str:
    grade = cast(Ruling, view.logged.said.command).grade
    return tr("The GM rules: {grade}", grade=grade_word(grade)) if grade not in ("", verdict) else tr(_RULINGS[verdict])


def follows_its_margin(result: Resolved) -> bool:
    margin = result.margin
    return margin is not None and (margin <= 0 if result.outcome == "failure" else margin >= 0)


def _needs_its_rule(teller: Teller, result: Resolved) -> bool:
    """Whether one of the game's own rules decided a roll, and neither its total nor its verdict shows that."""
    wording = teller.ledger.game.wording
    if result.outcome is None or result.side.total is None or result.rule not in wording.rules:
        return False
    return not (follows_its_margin(result) or result.fumble or result.critical or wording.tell(result, teller.names))


def _effects_text(view: EntryView, names: Names) -> str:
    """Where the roll itself is not told, its roller is named with what it dealt."""
    told = _told(view)
    dealer = GM if _is_a_play(view) or _is_a_trial(view) else next(iter(dealers(view)), GM)
    terse = [each if dealer == GM else _dealt(each, dealer, names) for each in told if not each.prose]
    return joined("; ", [sentence(terse, names), *(each.prose for each in told), _saves_made(view)])


def _dealt(view: FactView, dealer: int, names: Names) -> FactView:
    match view.fact:
        case DamageMarked(who, amount) if who != dealer:
            phrase = tr("{name} takes {amount} from {dealer}", name=names[who], amount=amount, dealer=names[dealer])
        case DamageHealed(who, amount) if who != dealer:
            phrase = tr("{healer} heals {name} by {amount}", healer=names[dealer], name=names[who], amount=amount)
        case _:
            return view
    return replace(view, phrase=phrase)


def is_only_dice(result: Resolved) -> bool:
    """Whether its label says what was thrown, and not what for."""
    return isinstance(result, RollResolved) and not result.table and bool(_DICE.match(result.label))

"""Damage: a card for each d6, and one more for every 10. It is their sum, plus the bonus, less 4, and at least 1."""

from collections.abc import Sequence

from rollbook.domain.chance.draw import Deal
from rollbook.domain.chance.tally import Face, Tally, Term, total_of
from rollbook.domain.games.athkri.commands import DrawDamage, DrawDamageBy
from rollbook.domain.games.athkri.events import DamageResolved
from rollbook.domain.games.athkri.rules import labels
from rollbook.domain.games.athkri.rules.blows import damage_dice
from rollbook.domain.games.athkri.rules.checks import TEN, value
from rollbook.domain.games.athkri.state import AthkriState, AthkriTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.resolution.conditions import added_by
from rollbook.domain.resolution.grades import Grade
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.resolution.pipeline import Attempt, NewDraw, Throw
from rollbook.domain.table.events import DamageMarked

DAMAGE_OFFSET = 4
LEAST_DAMAGE = 1
MOST_DAMAGE_CARDS = 30


class CardDamage(Attempt[AthkriState, Throw, DamageResolved], kw_only=True):
    dice: int
    struck: tuple[int, ...]

    def owes_a_card(self, cards: Sequence[str]) -> bool:
        return len(cards) < self.dice + list(map(value, cards)).count(TEN)

    def throw(self, side: ReadySide, new_draw: NewDraw) -> Throw:
        draw = new_draw()
        deal = Deal(draw, self.table.game.deck)
        cards = [deal.card(tr("damage card")) for _ in range(self.dice)]
        while self.owes_a_card(cards):
            cards.append(deal.card(tr("extra card for the 10")))
        faces = tuple([Face("card", card, "exploded" if value(card) == TEN else "") for card in cards])
        drawn = Term("faces", sum(map(value, cards)), labels.DAMAGE_CARDS)
        if (total := drawn.value + total_of(side.terms)) < LEAST_DAMAGE:
            side = side.plus(Term("rule", LEAST_DAMAGE - total, labels.LEAST_DAMAGE))
        return Throw((deal.drawn(),), side.tally(draw.source, faces, drawn))

    def grade(self, throw: Throw, against: Tally | None) -> DamageResolved:
        return self.result(DamageResolved, Grade(None, "damage"), throw.tally)

    def effects(self, result: DamageResolved) -> list[Event]:
        return [result, *[DamageMarked(who, result.side.total or 0) for who in self.struck]]


def attempt_damage(table: AthkriTable, command: DrawDamage | DrawDamageBy) -> CardDamage:
    struck = tuple([table.sheet(who).id for who in command.who])
    dice = damage_dice(table, command)
    if not 1 <= dice.cards <= MOST_DAMAGE_CARDS:
        raise Refusal(
            tr("Damage is one number, or from 1 to {most} d6 with a bonus, such as 2d6+1.", most=MOST_DAMAGE_CARDS)
        )
    side = ReadySide(
        dice.by,
        (
            *dice.added,
            *added_by(dice.by.effects, ("damage",)).terms,
            Term("rule", -DAMAGE_OFFSET, labels.CARDS_FOR_DICE),
        ),
    )
    return CardDamage(table=table, label=labels.DAMAGE_PREFIX + dice.text, side=side, dice=dice.cards, struck=struck)

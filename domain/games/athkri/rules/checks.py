"""Drawing and judging cards: checks, criticals, fumbles and damage."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Deal
from rollbook.domain.chance.faces import FACE_RANKS, JOKER, NUMBER_RANKS, rank
from rollbook.domain.chance.tally import Face, Tally, Term, total_of
from rollbook.domain.games.athkri.commands import Check, DrawDamage, DrawDamageBy
from rollbook.domain.games.athkri.events import CheckResolved, DamageResolved, Hand, JokerKept
from rollbook.domain.games.athkri.rules import labels
from rollbook.domain.games.athkri.rules.blows import damage_dice
from rollbook.domain.games.athkri.state import STATS, AthkriTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import modifier_terms, reach, stat_term

ACE = 1
TEN = 10
FUMBLE_CEILING = 5
DAMAGE_OFFSET = 4
MOST_DAMAGE_CARDS = 30
TOGETHER_SINCE = 3
"""The rules version from which the checks of one line or one `ask` stay open together."""


@cache
def value(card: str) -> int:
    """A Joker that counts at all counts as an Ace."""
    return ACE if card == JOKER else (NUMBER_RANKS + FACE_RANKS).index(rank(card)) + 1


def kept_place(hand: Hand) -> int:
    """The middle card; the highest with advantage, the lowest with disadvantage. The two cancel."""
    return 1 + hand.advantage - hand.disadvantage


@lru_cache(maxsize=1)
def _rising(cards: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted(map(value, cards)))


def kept_value(hand: Hand) -> int:
    return _rising(hand.cards)[kept_place(hand)]


def is_critical(hand: Hand) -> bool:
    return kept_value(hand) >= hand.critical_from


def is_fumble(hand: Hand) -> bool:
    """A kept 1 fumbles unless the next card up is 6 or more."""
    kept, *above = _rising(hand.cards)[kept_place(hand) :]
    return kept == ACE and (not above or above[0] <= FUMBLE_CEILING)


def critical_from(table: AthkriTable) -> int:
    if table.rules["critical"] == "ten-or-more":
        return TEN
    return max([TEN, *map(value, table.game.deck.faces)])


def check(table: AthkriTable, command: Check, chance: Chance) -> list[Event]:
    roller = table.present(command.side.who)
    if command.secret and roller.is_player:
        raise Refusal(tr("A player's check can win a Joker or a chip, so it cannot be secret. Leave out --secret."))
    terms = [stat_term(roller, key, STATS) for key in command.side.stats]
    label = " ".join([term.label for term in terms])
    terms += modifier_terms(command.side)
    draw = chance.draw(0, roller)
    deal = Deal(draw, table.game.deck)
    cards = (deal.card(tr("first card")), deal.card(tr("second card")), deal.card(tr("third card")))
    hand = Hand(cards, table.game.deck, critical_from(table), None, command.keep == "high", command.keep == "low")
    drawn = CheckResolved(
        roll=table.entry,
        label=label,
        side=Tally(roller.id, draw.source, tuple([Face("card", card) for card in cards]), tuple(terms), None),
        rule="joker",
        target=command.target,
        hand=hand,
        secret=command.secret,
    )
    if JOKER in cards and roller.id not in table.game.holders:
        failed = replace(drawn, outcome="failure", settled=True)
        return [deal.drawn(), failed, JokerKept(roller.id)] if roller.is_player else [deal.drawn(), failed]
    if is_critical(hand):
        hand = replace(hand, extra=deal.card(tr("extra card for the critical")))
    return [deal.drawn(), judge(drawn, hand)]


def together(table: AthkriTable, fact: Event, first: int) -> Event:
    is_new_check = isinstance(fact, CheckResolved) and fact.roll == table.entry and not fact.secret
    return replace(fact, together=first) if is_new_check and table.rules_version >= TOGETHER_SINCE else fact


def judge(check: CheckResolved, hand: Hand) -> CheckResolved:
    """The check as it stands on this hand."""
    kept, critical, fumble = kept_value(hand), is_critical(hand), is_fumble(hand)
    terms = [Term("faces", kept, labels.KEPT_CARD)]
    if critical and hand.extra:
        terms.append(Term("faces", value(hand.extra), labels.EXTRA_CARD))
    terms += [term for term in check.side.terms if term.kind != "faces"]
    total = total_of(terms)
    outcome, rule = ("failure", "fumble") if fumble else reach(total, check.target)
    side = replace(check.side, faces=_faces(hand, critical), terms=tuple(terms), total=total)
    return replace(check, side=side, rule=rule, outcome=outcome, critical=critical, fumble=fumble, hand=hand, kept=kept)


def _faces(hand: Hand, critical: bool) -> tuple[Face, ...]:
    values = list(map(value, hand.cards))
    kept = sorted(range(len(values)), key=values.__getitem__)[kept_place(hand)]
    faces = [Face("card", card, "kept" if at == kept else "") for at, card in enumerate(hand.cards)]
    if hand.extra:
        faces.append(Face("card", hand.extra, "extra" if critical else "dropped"))
    return tuple(faces)


def check_damage_dice(dice: int) -> None:
    if not 1 <= dice <= MOST_DAMAGE_CARDS:
        raise Refusal(
            tr("Damage is one number, or from 1 to {most} d6 with a bonus, such as 2d6+1.", most=MOST_DAMAGE_CARDS)
        )


def damage(table: AthkriTable, command: DrawDamage | DrawDamageBy, chance: Chance) -> list[Event]:
    targets = [table.sheet(who) for who in command.who]
    dice = damage_dice(table, command)
    check_damage_dice(dice.cards)
    draw = chance.draw(0, dice.by)
    deal = Deal(draw, table.game.deck)
    cards = [deal.card(tr("damage card")) for _ in range(dice.cards)]
    while owes_a_card(cards, dice.cards):
        cards.append(deal.card(tr("extra card for the 10")))
    terms = damage_terms(cards, dice.added)
    faces = tuple(Face("card", card, "exploded" if value(card) == TEN else "") for card in cards)
    result = DamageResolved(
        roll=table.entry,
        label=labels.DAMAGE_PREFIX + dice.text,
        side=Tally(dice.by.id, draw.source, faces, terms, total_of(terms)),
        rule="damage",
    )
    return [deal.drawn(), result, *(DamageMarked(target.id, total_of(terms)) for target in targets)]


def owes_a_card(cards: Sequence[str], dice: int) -> bool:
    """One card for each d6, and one more for every 10."""
    return len(cards) < dice + sum(value(card) == TEN for card in cards)


def damage_terms(cards: Sequence[str], added: Sequence[Term]) -> tuple[Term, ...]:
    """The cards, plus the bonus, less 4, and at least 1."""
    terms = [Term("faces", sum(map(value, cards)), labels.DAMAGE_CARDS), *added]
    terms.append(Term("rule", -DAMAGE_OFFSET, labels.CARDS_FOR_DICE))
    if total_of(terms) < 1:
        terms.append(Term("rule", 1 - total_of(terms), labels.LEAST_DAMAGE))
    return tuple(terms)

"""The odds of a draw from a deck on record."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from rollbook.domain.features.decks.rules import DrawCards, check_draw, pile_of
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.table.commands import Command
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable


def odds(rules: AnyRules, table: AnyTable, command: Command, patience: Patience) -> Odds | None:
    """For each card that can come, the chance that it is among those drawn."""
    if not isinstance(command, DrawCards):
        return None
    pile, count = pile_of(table, command.deck), command.count * len(check_draw(table, command))
    chances = _among(pile.discarded, count - len(pile.left)) | _among(pile.left, min(count, len(pile.left)))
    return Odds(None, {}, results={card: chances[card] for card in pile.cards if card in chances})


def _among(cards: Sequence[str], count: int) -> dict[str, Fraction]:
    if count < 1:
        return {}
    ways = comb(len(cards), count)
    return {card: 1 - Fraction(comb(len(cards) - copies, count), ways) for card, copies in Counter(cards).items()}

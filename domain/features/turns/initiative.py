"""How places in the order of turns are won: by an expression, or by a card each."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Self

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.decks import as_poker, poker_order
from rollbook.domain.chance.joint import blank_chance
from rollbook.domain.chance.tally import Tally, Term
from rollbook.domain.dice.expression import Stats
from rollbook.domain.features.decks.piles import DECKS, CardsDiscarded, DeckShuffled, Pile
from rollbook.domain.features.decks.rules import deal
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.expressions import dice_for, expression_of
from rollbook.domain.resolution.pipeline import throw_side
from rollbook.domain.resolution.rolls import plain_dice
from rollbook.domain.resolution.stat_words import stat_choices, stat_meant, stats_of
from rollbook.domain.table.events import RuleSet
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.rules import OFF, RULES_VERSION, EntryFacts
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.versions import ACTIONS_SINCE

BY_CARDS = "cards"


class InitiativeRolled(Resolved, kw_only=True):
    """The expression in `label`, rolled for each side."""

    topic = "initiative.rolled/1"
    since = 2
    others: tuple[Tally, ...] = ()

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return (self.side, *self.others)

    @property
    def label_without_the_sheet(self) -> str:
        return self.label

    def with_tallies(self, change: Callable[[Tally], Tally]) -> Self:
        return replace(super().with_tallies(change), others=tuple(map(change, self.others)))

    def without_sheets(self, sheets: Collection[int]) -> Self:
        others = tuple(self.public_tally(tally, sheets) for tally in self.others)
        return replace(super().without_sheets(sheets), others=others)


def check_initiative_rule(value: int | str) -> None:
    advice = tr("The rule is cards or an expression, as in: rule initiative=d20+@dex")
    if isinstance(value, int) or not value:
        raise Refusal(advice)
    if value == OFF:
        return
    check_printable(value)
    try:
        expression_of(value, RULES_VERSION)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {advice}") from None


def check_rule_is_known(facts: EntryFacts, before: AnyTable, fact: RuleSet) -> None:
    """Its notation may be newer than the session."""
    if fact.name == "initiative" and fact.value not in (BY_CARDS, OFF):
        dice_for(facts.table, str(fact.value))


def _stats_or_zero(character: Character, own: Mapping[str, str]) -> Stats:
    on_sheet = stats_of(character, own)

    def look_up(word: str) -> Term:
        return on_sheet(word) if stat_meant(word, stat_choices(character, own)) else Term("stat", 0, word)

    return look_up


def roll_places(facts: EntryFacts, text: str, sides: Mapping[int, Character], chance: Chance) -> dict[int, int]:
    """Each one's total. `sides` go by their place on the line, so that an amendment leaves each their faces."""
    check_printable(text)
    tallies = []
    drawn: list[Event] = []
    for place, character in sides.items():
        dice = plain_dice(facts.table, character, text, facts.rules.stats)
        dice = replace(dice, stats=_stats_or_zero(character, facts.rules.stats))
        tallies.append(throw_side(dice, dice.side, place, chance, drawn).tally)
    facts.apply(drawn)
    first, *others = tallies
    facts.state(
        InitiativeRolled(
            roll=facts.table.entry,
            label=text,
            side=first,
            rule="by-modifier" if _ties_by_modifier(facts) else "in-order",
            others=tuple(others),
        )
    )
    return {tally.who: tally.total or 0 for tally in tallies}


def _ties_by_modifier(facts: EntryFacts) -> bool:
    """In a game whose file has a check. Elsewhere the dice are the table's own, and ties keep the order named."""
    return facts.rules.save is not None and facts.table.rules_version >= ACTIONS_SINCE


def tie_break(facts: EntryFacts, text: str, who: int) -> int:
    """Someone's total on the same faces as everyone else's, so that only their modifiers differ."""
    table, rule = facts.table, str(facts.table.rules.get("initiative", OFF))
    if not _ties_by_modifier(facts) or (text := text or rule) in (OFF, BY_CARDS):
        return 0
    character = table.cast[who]
    dice = plain_dice(table, character, text, facts.rules.stats)
    dice = replace(dice, stats=_stats_or_zero(character, facts.rules.stats))
    return throw_side(dice, dice.side, 0, blank_chance(), []).tally.total or 0


def deal_places(facts: EntryFacts, pile: Pile, to: Sequence[Character], chance: Chance) -> dict[int, int]:
    """What each one's card is worth. In any deck but one of poker cards, those listed first go first."""
    hands = deal(facts, pile.name, to, 1, chance, for_turns=True)
    poker = {card: spelt for card in pile.cards if (spelt := as_poker(card))}

    def worth(card: str) -> int:
        return poker_order(poker[card]) if poker.keys() == set(pile.cards) else len(pile.cards) - pile.cards.index(card)

    return {character.id: worth(card) for character, (card,) in zip(to, hands, strict=True)}


def gather_cards(facts: EntryFacts) -> None:
    """Discard what was dealt for the last order, and shuffle if a Joker was among it."""
    for pile in DECKS.of(facts.table).values():
        for who, card in pile.dealt:
            facts.state(CardsDiscarded(who, pile.name, (card,), for_turns=True))
        if pile.joker_dealt:
            facts.state(DeckShuffled(pile.name, "joker"))

"""The table as a phone shows it: the sheets, who is seated, and what each seat can do."""

from collections.abc import Iterator, Mapping, Sequence

from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.games.protocol import AnyGame, Meter, Offer
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.line import quote
from rollbook.domain.language.offers import offers
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.seating import free_characters, seated, takes_newcomers
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.views.calls import Call, calls_in_words
from rollbook.domain.views.cards import card_word
from rollbook.domain.views.references import in_words
from rollbook.domain.views.sheets import Sheet, sheet, sheets


class Named(Value):
    who: int
    name: str
    typed: str
    """As a line spells it."""


class Held(Value):
    label: str
    card: str
    deck: str
    """Both as a line spells them."""


class SheetShown(Value):
    sheet: Sheet
    brief: tuple[Meter, ...]
    """Its meters, less the lists of stats and saved rolls."""
    is_seated: bool


class SeatShown(Value):
    character: Named
    meters: tuple[Meter, ...]
    offers: tuple[Offer, ...]
    hand: tuple[Held, ...]
    """One button discards any of them, and one gives it."""
    others: tuple[Named, ...]
    """Those whom it could give a card to."""
    is_away: bool
    ended: bool
    only_when_called: bool


class Summons(Value):
    """What a seat must not miss."""

    calls: tuple[Call, ...]
    has_turn: bool


class Choice(Value):
    free: tuple[Named, ...]
    is_open: bool
    """Whether the evening takes newcomers at all."""


class TableShown(Value):
    characters: tuple[SheetShown, ...]
    table: Sheet
    scene: str
    calls: tuple[Call, ...]
    choice: Choice
    seats: Mapping[int, tuple[SeatShown, Summons]]
    decks: Mapping[str, Sequence[str]]
    has_seats: bool
    """An evening of the first release has none."""

    @property
    def sheets(self) -> list[Sheet]:
        return [*(each.sheet for each in self.characters), self.table]


def table_shown(ledger: Ledger) -> TableShown:
    game, table, open_calls = ledger.game, ledger.table, tuple(calls_in_words(ledger))
    *drawn, whole_table = sheets(game, table)
    taken = {seat.who for seat in seated(ledger)}
    shown = [
        SheetShown(each, brief, each.who in taken)
        for each, brief in zip(drawn, _briefly(game, table, drawn), strict=True)
    ]
    seats = {
        who: (
            _seat(game, table, each),
            Summons(tuple(call for call in open_calls if call.by == who), each.sheet.has_turn and not table.ended),
        )
        for each in shown
        if (who := each.sheet.who) in taken
    }
    has_seats = table.rules_version > 1
    choice = Choice(tuple(map(_named, free_characters(ledger))), takes_newcomers(table))
    decks = {pile.name: pile.cards for pile in DECKS.of(table).values()}
    return TableShown(tuple(shown), whole_table, table.scene, open_calls, choice, seats, decks, has_seats)


def _briefly(game: AnyGame, table: AnyTable, drawn: Sequence[Sheet]) -> Iterator[tuple[Meter, ...]]:
    """A list of stats or saved rolls is known by going when they do. Sheets that are laid out alike are tried once."""
    staying: dict[tuple[str, ...], set[str]] = {}
    for whole in drawn:
        if (layout := tuple(meter.label for meter in whole.meters)) not in staying:
            character = table.cast[whole.who]
            counters = {key: stat for key, stat in character.stats.items() if stat.maximum is not None}
            bare = sheet(game, table, replace(character, stats=counters, rolls={}))
            staying[layout] = {meter.label for meter in bare.meters}
        yield tuple(meter for meter in whole.meters if meter.shape != "text" or meter.label in staying[layout])


def _seat(game: AnyGame, table: AnyTable, shown: SheetShown) -> SeatShown:
    character, only_when_called = table.cast[shown.sheet.who], table.rules.get("phones") == "calls"
    barred = ("gm", "versus", "check", "roll") if only_when_called else ("gm", "versus")
    offered = offers(game, table, character)
    own = tuple(each for each in offered if each.kind not in barred and not each.words.startswith("discard "))
    hand = _hand(table, character)
    others = [each for each in table.known if each.id != character.id and not each.removed] if hand else []
    return SeatShown(
        _named(character),
        shown.brief if any(offer.kind == "check" for offer in own) else shown.sheet.meters,
        own,
        hand,
        tuple(map(_named, others)),
        character.removed,
        table.ended,
        only_when_called,
    )


def _named(character: Character) -> Named:
    return Named(character.id, character.name, quote(character.name))


def _hand(table: AnyTable, character: Character) -> tuple[Held, ...]:
    return tuple(
        Held(_pictured(card), quote(card), quote(pile.name))
        for pile in DECKS.of(table).values()
        for card in dict.fromkeys(pile.hand(character.id))
    )


def _pictured(card: str) -> str:
    with in_words():
        return card_word(card)

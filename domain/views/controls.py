"""What can be done from a page: by the GM for those chosen, and by a seat for its character."""

from collections.abc import Iterable, Sequence

from rollbook.domain.kernel.value import Value
from rollbook.domain.language.forms import forms, sheet_blanks
from rollbook.domain.language.offers import naming, offers, offers_for_all
from rollbook.domain.log.corrections.deciding import position_after
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.repeats import latest_roll_of
from rollbook.domain.protocol.buttons import Blank, Choice, Form, Offer
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import Meter
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import THE_GM, Character
from rollbook.domain.views.repeats import repeat_forms
from rollbook.domain.views.sheets import Sheet


class Chosen(Value):
    """One character or several, or else the GM."""

    sheets: tuple[Sheet, ...]
    words: str
    """What names them on a line."""
    offers: tuple[Offer, ...]
    forms: tuple[Form, ...]
    blanks: tuple[Blank, ...]
    """The sheet's, to edit. The GM's are a newcomer's."""
    stats: tuple[Choice, ...]
    their_stats: tuple[Choice, ...]
    """The stats that others have, which could be a target."""

    def offered(self, *kinds: str) -> list[Offer]:
        return [offer for offer in self.offers if offer.kind in kinds]

    def added_to(self, place: str) -> list[Blank]:
        return [blank for form in self.forms if form.place == place for blank in form.blanks]


class SeatView(Value):
    who: int
    name: str
    word: str
    meters: tuple[Meter, ...]
    offers: tuple[Offer, ...]
    forms: tuple[Form, ...]
    is_away: bool
    ended: bool
    only_when_called: bool


def chosen(ledger: Ledger, sheets: Sequence[Sheet], after: int | None) -> Chosen:
    """`after` is the entry after which something forgotten is being put in."""
    game, table = ledger.game, ledger.table
    group = [table.cast[each.who] for each in sheets] or [THE_GM]
    first, is_one = group[0], len(group) == 1
    others = [each for each in table.known if not each.removed and each.id not in {one.id for one in group}]
    foes_first = sorted(others, key=lambda each: each.npc == first.npc)
    return Chosen(
        sheets=tuple(sheets),
        words=naming(table, group),
        offers=tuple(_offers(ledger, first, after) if is_one else offers_for_all(game, table, group)),
        forms=tuple(forms(game, table, group)),
        blanks=tuple(sheet_blanks(game, table, first)) if is_one else (),
        stats=_stats(game, (name for one in group for name in _on_the_sheet(one))),
        their_stats=_stats(
            game, (stat.name for each in foes_first for stat in each.stats.values() if stat.maximum is None)
        ),
    )


def _stats(game: AnyGame, names: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(game.stat_word(name), quote(name)) for name in dict.fromkeys(names))


def _on_the_sheet(character: Character) -> list[str]:
    return [*(stat.name for stat in character.stats.values()), *(roll.name for roll in character.rolls.values())]


def _offers(ledger: Ledger, character: Character, after: int | None) -> list[Offer]:
    """A forgotten play, such as a chip, is one that could be made at that time."""
    now = offers(ledger.game, ledger.table, character)
    if after is None or after > ledger.last:
        return now
    table = ledger.table_before(position_after(ledger, after))
    was = THE_GM if character is THE_GM else table.cast.get(character.id)
    then = offers(ledger.game, table, was) if was else []
    return [*(each for each in now if each.kind != "play"), *(each for each in then if each.kind == "play")]


def seat_view(ledger: Ledger, sheet: Sheet) -> SeatView:
    """Stats that have a button each need no list as well."""
    game, table = ledger.game, ledger.table
    latest = latest_roll_of(ledger, sheet.who)
    again = repeat_forms(ledger, latest, sheet.who) if latest else []
    character, only_when_called = table.cast[sheet.who], table.rules.get("phones") == "calls"
    barred = ("gm", "versus", "check", "roll") if only_when_called else ("gm", "versus")
    own = tuple(each for each in offers(game, table, character) if each.kind not in barred and each.on_a_phone)
    return SeatView(
        sheet.who,
        sheet.name,
        sheet.word,
        meters=sheet.brief if any(offer.kind == "check" for offer in own) else sheet.meters,
        offers=own,
        forms=tuple(form for form in (*again, *forms(game, table, [character])) if form.place == "seat"),
        is_away=sheet.removed,
        ended=table.ended,
        only_when_called=only_when_called,
    )

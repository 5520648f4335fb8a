"""What can be done from a page: by the GM for those chosen, and by a seat for its character."""

from collections.abc import Iterable, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.domain.language.forms import forms, seat_forms, sheet_blanks
from rollbook.domain.language.offers import COUNTED, naming, offers, offers_for_all
from rollbook.domain.log.corrections.deciding import position_after
from rollbook.domain.log.entry import draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.versions import OWN_TURNS_SINCE
from rollbook.domain.protocol.buttons import Blank, Button, Choice, Form, Offer
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import Meter
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.order import Turn, can_act
from rollbook.domain.table.state import THE_GM, Character
from rollbook.domain.views.proposals import Proposal
from rollbook.domain.views.repeats import repeat_forms
from rollbook.domain.views.sheets import Sheet

_LONGEST_TURN = 100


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

    def advice_on(self, place: str) -> list[str]:
        return [form.caption for form in self.forms if form.place == place and form.caption]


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
    may_act: bool
    """Whether it may take an action without the GM's leave."""
    may_propose: bool
    proposals: tuple[Proposal, ...]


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


def seat_view(ledger: Ledger, sheet: Sheet, proposals: Iterable[Proposal], latest: int | None) -> SeatView:
    """`latest` is the roll that it could make again. Stats that have a button each need no list as well."""
    game, table = ledger.game, ledger.table
    again = repeat_forms(ledger, latest, sheet.who) if latest else []
    character, only_when_called = table.cast[sheet.who], table.rules.get("phones") == "calls"
    may_propose = table.rules_version >= OWN_TURNS_SINCE
    barred = ["gm", *(("check", "roll") if only_when_called else ()), *(() if may_propose else ("versus", "area"))]
    own = tuple(each for each in offers(game, table, character) if each.kind not in barred and each.on_a_phone)
    return SeatView(
        sheet.who,
        sheet.name,
        sheet.word,
        meters=sheet.brief if any(offer.kind == "check" for offer in own) else sheet.meters,
        offers=own,
        forms=(*again, *seat_forms(game, table, character), *_counting(character) * may_propose),
        is_away=sheet.removed,
        ended=table.ended,
        only_when_called=only_when_called,
        may_act=sheet.has_turn and not (only_when_called or character.down),
        may_propose=may_propose,
        proposals=tuple(each for each in proposals if each.by == sheet.who),
    )


def _counting(character: Character) -> list[Form]:
    """For gold and the like."""
    name, choices = quote(character.name), list[Choice]()
    for key, stat in character.stats.items():
        if stat.maximum is None and key in COUNTED:
            choices += [
                Choice(tr("gain {stat}", stat=stat.name), f"{key}+="),
                Choice(tr("lose {stat}", stat=stat.name), f"{key}-="),
            ]
    blanks = (
        Blank("choice", tr("Change"), choices=tuple(choices), needed=True),
        Blank("number", tr("Amount"), shape="{}"),
    )
    return [Form("seat", (*blanks, Button(tr("Gain or spend"), f"propose set {name}")))] if choices else []


def who_is_up(ledger: Ledger, sheets: Iterable[Sheet]) -> int | None:
    """Of several who share a turn, the first who has not yet acted in it."""
    waiting = [each.who for each in sheets if each.has_turn and can_act(ledger.table, each.who)]
    for position in range(ledger.play_count - 1, max(0, ledger.play_count - _LONGEST_TURN), -1):
        facts = () if ledger.is_voided(number := ledger.played_at(position).number) else ledger.facts(number)
        if len(waiting) < 2 or any(isinstance(fact, Turn) for fact in facts):
            break
        acted = {each.who for each in draws_in(facts)[:1]}
        waiting = [who for who in waiting if who not in acted]
    return next(iter(waiting), None)

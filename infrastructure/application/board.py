"""A session as the GM's screen shows it. It looks at the table and the latest entries, however long the log is."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from rollbook.domain.features.clocks.rules import CLOCKS
from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.features.tags.rules import TAGS
from rollbook.domain.games.forms import Choice
from rollbook.domain.games.protocol import Offer
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.forms import forms, sheet_blanks
from rollbook.domain.language.line import quote
from rollbook.domain.language.offers import naming, offers, offers_for_all
from rollbook.domain.language.tweaks import Piece, pieces
from rollbook.domain.log.commands import Dispute
from rollbook.domain.log.corrections.deciding import amendable, is_undoable, latest_undoable, position_after
from rollbook.domain.log.corrections.rulings import current_result, disputes_of, roll_behind
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.seating import seated
from rollbook.domain.log.secrecy.reveal import fallen, has_more_to_reveal
from rollbook.domain.table.hidden import hides_monsters
from rollbook.domain.table.house_rules import house_rules
from rollbook.domain.table.results import RollResolved
from rollbook.domain.table.state import THE_GM, Character
from rollbook.domain.views.calls import Call, calls_in_words
from rollbook.domain.views.explanation import explain
from rollbook.domain.views.items import item
from rollbook.domain.views.sheets import sheet, whose_turn
from rollbook.domain.views.story import CROWDED, Teller
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.board_results import (
    Board,
    Chosen,
    Examined,
    Focus,
    OpenDispute,
    Shown,
    Tile,
)
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat.session import Session, heading_of

STORY = 40
"""How many entries are shown at once."""


def board_of(sessions: Sessions, access: Access, focus: Focus) -> Board:
    with sessions.reading(access) as session:
        return board(session, focus)


def board(session: Session, focus: Focus) -> Board:
    ledger, teller = session.ledger, Teller(session.ledger)
    game, table, waiting = ledger.game, ledger.table, calls_in_words(ledger)
    tiles, house = _tiles(ledger, waiting), house_rules(game.rules)
    until, latest = min(focus.until or ledger.last, ledger.last), latest_undoable(ledger)
    return Board(
        heading=heading_of(ledger, session.name),
        game=game,
        names=teller.names,
        last=ledger.last,
        receipt=receipt_of(ledger.entries[-1]),
        ended=table.ended,
        scene=table.scene,
        title=table.title,
        rules={name: str(table.rules.get(name, "")) for name in house},
        rule_words={name: rule.words for name, rule in house.items()},
        rules_version=table.rules_version,
        hides_monsters=hides_monsters(table),
        fallen=tuple(ledger.names[who] for who in fallen(ledger)),
        has_secrets=table.ended and has_more_to_reveal(ledger),
        rolls_initiative="turns" in game.rules.replaces or table.rules.get("initiative", "off") != "off",
        tiles=tiles,
        table=sheet(game, table, THE_GM),
        clocks=_named(each.name for each in CLOCKS.of(table).values()),
        decks=_named(each.name for each in DECKS.of(table).values()),
        tables=_named(each.name for each in game.rules.result_tables(table)),
        calls=tuple(waiting),
        disputes=_open_disputes(teller, ledger.subjects),
        story=tuple(_shown(teller, number) for number in range(until, max(0, until - STORY), -1)),
        undoes=teller.tell(ledger.entry(latest)).numbered.strip() if latest else "",
        undo_to=batch - 1 if (batch := ledger.entries[-1].said.batch) else None,
        can_redo=ledger.redoable is not None,
        chosen=_chosen(ledger, [tile for tile in tiles if tile.id in focus.who and not tile.removed], focus.after),
        examined=_examined(teller, focus.entry) if focus.entry and focus.entry <= ledger.last else None,
        warnings=tuple(session.warnings),
    )


def _named(names: Iterable[str], word: Callable[[str], str] = str) -> tuple[Choice, ...]:
    return tuple(Choice(word(name), quote(name)) for name in dict.fromkeys(names))


def _tiles(ledger: Ledger, waiting: Sequence[Call]) -> tuple[Tile, ...]:
    game, table = ledger.game, ledger.table
    turn, seats, called = whose_turn(game, table), {seat.who for seat in seated(ledger)}, {each.by for each in waiting}

    def tile(each: Character) -> Tile:
        views = (game.wording.view(table, each), *game.feature_views(table, each))
        return Tile(
            id=each.id,
            name=each.name,
            word=quote(each.name),
            npc=each.npc,
            hidden=each.hidden,
            unseen=each.unseen,
            removed=each.removed,
            seated=each.id in seats,
            called=each.id in called,
            has_turn=each.id == turn,
            meters=sheet(game, table, each).meters,
            overview=" ".join(view.overview for view in views if view.overview),
            damage=each.damage if each.sealed or all(view.damage is None for view in views) else 0,
        )

    return tuple(map(tile, table.known))


def _shown(teller: Teller, number: int) -> Shown:
    ledger, entry = teller.ledger, teller.ledger.entry(number)
    is_secret = bool(entry.seal and ledger.secrecy(entry.subject))
    return Shown(
        item(teller, teller.tell(entry)), is_secret or bool(ledger.sheets.sheets_under(entry.subject)), is_secret
    )


def _open_disputes(teller: Teller, subjects: Iterable[int]) -> tuple[OpenDispute, ...]:
    ledger, found = teller.ledger, []
    for number in subjects:
        if len(ledger.about(number)) == len(ledger.plays_on(number)):
            continue
        for each in disputes_of(ledger, number, CROWDED):
            if each.ruling is None and isinstance(command := each.dispute.said.command, Dispute):
                by = "" if command.by is None else teller.names[command.by]
                found.append(OpenDispute(number, teller.tell(ledger.entry(number)).text, by, each.dispute.said.why))
    return tuple(found)


def _chosen(ledger: Ledger, tiles: Sequence[Tile], after: int | None) -> Chosen:
    game, table = ledger.game, ledger.table
    group = [table.cast[tile.id] for tile in tiles] or [THE_GM]
    first, is_one, turn = group[0], len(group) == 1, whose_turn(game, table)
    others = [each for each in table.known if not each.removed and each.id not in {one.id for one in group}]
    foes_first = sorted(others, key=lambda each: each.npc == first.npc)
    theirs = [stat.name for each in foes_first for stat in each.stats.values() if stat.maximum is None]
    own = [form for form in forms(game, table, first) if is_one or form.kind in ("check", "damage")]
    return Chosen(
        tiles=tuple(tiles),
        words=naming(table, group),
        offers=tuple(_offers(ledger, first, after) if is_one else offers_for_all(game, table, group)),
        forms=tuple(own),
        sheet=sheet(game, table, first) if is_one else None,
        blanks=tuple(sheet_blanks(game, table, first)) if is_one else (),
        stats=_named((name for one in group for name in _on_the_sheet(one)), game.stat_word),
        tags=_named(tag.name for one in group for tag in TAGS.of(one).values()),
        their_stats=_named(theirs, game.stat_word),
        blows=tuple(
            Choice(f"{each.name}: {roll.name} ({roll.expression})", f"{quote(roll.name)} by {quote(each.name)}")
            for each in sorted(foes_first, key=lambda each: each.id != turn)
            for roll in each.rolls.values()
        ),
    )


def _offers(ledger: Ledger, character: Character, after: int | None) -> list[Offer]:
    """A forgotten play, such as a chip, is one that could be made at that time."""
    now = offers(ledger.game, ledger.table, character)
    if after is None or after > ledger.last:
        return now
    table = ledger.table_before(position_after(ledger, after))
    was = THE_GM if character is THE_GM else table.cast.get(character.id)
    then = offers(ledger.game, table, was) if was else []
    return [*(each for each in now if each.kind != "play"), *(each for each in then if each.kind == "play")]


def _on_the_sheet(character: Character) -> list[str]:
    return [*(stat.name for stat in character.stats.values()), *(roll.name for roll in character.rolls.values())]


def _examined(teller: Teller, number: int) -> Examined:
    ledger, entry = teller.ledger, teller.ledger.entry(number)
    subject = roll_behind(ledger, number)
    now = None if ledger.is_voided(subject) else current_result(ledger, subject)
    return Examined(
        shown=_shown(teller, number),
        sections=tuple(explain(teller, number, CROWDED)),
        receipt=receipt_of(entry),
        subject=subject,
        disputes=_open_disputes(teller, [subject]),
        pieces=_pieces(ledger, number),
        is_roll=now is not None,
        can_be_partial=bool(now and isinstance(now.result, RollResolved) and now.result.success_at is not None),
        is_play=number > 1 and ledger.is_play(subject),
        can_undo=not ledger.table.ended and is_undoable(ledger, number),
        can_reveal=ledger.secrecy(entry.subject) is not None,
    )


def _pieces(ledger: Ledger, number: int) -> tuple[Piece, ...]:
    with suppress(Refusal):
        line = ledger.said(amendable(ledger, number).number).line.replace(" --rejudge", "")
        return tuple(pieces(ledger.game, ledger.table_for(number), line))
    return ()

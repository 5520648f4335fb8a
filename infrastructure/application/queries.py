"""Looking back at one session: its table, its log, and what changed."""

from collections.abc import Iterator, Sequence

from rollbook.domain.features.clocks.rules import CLOCKS
from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.games.usage import QUESTIONS, Usage
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.language.completion import completions, named
from rollbook.domain.log.commands import RenewKeys, SecretLine, TakeSeat
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.seating import seated
from rollbook.domain.log.start import language_of
from rollbook.domain.table.state import THE_GM
from rollbook.domain.views import history as histories
from rollbook.domain.views.calls import calls, waiting_for
from rollbook.domain.views.differences import things_of
from rollbook.domain.views.luck import luck_report
from rollbook.domain.views.overview import overviews
from rollbook.domain.views.search import find_character, in_scene
from rollbook.domain.views.sheets import character_state, sheet, sheets, table_fields
from rollbook.domain.views.story import Teller, people_in
from rollbook.infrastructure.application.entries import entry_view
from rollbook.infrastructure.application.filters import LogFilter
from rollbook.infrastructure.application.results import History, HistoryStep, Log, Luck, Overview, ReceiptFor, State
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.progress import tracked


def state(name: str, ledger: Ledger, who: str | None = None) -> State:
    only = None if who is None else find_character(ledger, who)
    game, table = ledger.game, ledger.table
    if only and only not in table.cast:
        raise Refusal(
            tr("The entry that added {name} was undone. To look further back: state --at N", name=ledger.names[only])
        )
    return State(
        session=name,
        entry=ledger.last,
        receipt=receipt_of(ledger.entries[-1]),
        system=game.name,
        title=game.title,
        language=language_of(ledger.start),
        ended=table.ended,
        scene=table.scene,
        rules=tuple(table.rules.items()),
        own=table_fields(game, table),
        characters=tuple(character_state(game, table, each) for each in table.known if only in (None, each.id)),
        sheets=tuple(sheets(game, table)) if only is None else (sheet(game, table, table.character(only)),),
        calls=tuple(call for call in calls(ledger) if only in (None, call.by)),
        seats=tuple(table.cast[seat.who].name for seat in seated(ledger) if only in (None, seat.who)),
    )


def overview(listing: Listing, ledger: Ledger, after: int | None) -> Overview:
    fresh = () if after is None else ledger.entries[after:]
    return Overview(
        listing,
        ledger.game.title,
        ledger.last,
        receipt_of(ledger.entries[-1]),
        ledger.table.ended,
        (*waiting_for(ledger), *overviews(ledger.game, ledger.table)),
        tuple(map(Teller(ledger).tell, fresh)) if fresh else (),
    )


def log(name: str, ledger: Ledger, wanted: LogFilter) -> Log:
    teller = Teller(ledger)
    entries = [teller.tell(entry) for entry in tracked(ledger.entries, tr("reading"))]
    if wanted.scene is not None:
        entries = in_scene(entries, wanted.scene)
    if wanted.span is not None:
        entries = [told for told in entries if told.entry.number in wanted.span]
    if wanted.who:
        person = find_character(ledger, wanted.who)
        entries = [told for told in entries if person in people_in(told, ledger)]
    if wanted.kinds:
        known = [*ledger.game.usages, SecretLine.tag(), TakeSeat.tag(), RenewKeys.tag()]
        verbs = {keyword(word, known, tr("a kind of entry")) for word in wanted.kinds}
        entries = [told for told in entries if told.kind in verbs]
    return Log(name, tuple(entry_view(teller, told) for told in (entries[-wanted.last :] if wanted.last else entries)))


def history(ledger: Ledger, who: str, thing: str | None) -> History:
    if thing is None and _is_on_the_table(ledger, who):
        who, thing = "gm", who
    teller, person = Teller(ledger), find_character(ledger, who)
    found = histories.history(ledger, tracked(histories.moments(ledger), tr("looking back")), person, thing)
    steps = tuple(
        HistoryStep(teller.tell(entry), shift, histories.step_text(ledger.game, shift)) for entry, shift in found
    )
    return History(teller.names[person], steps)


def _is_on_the_table(ledger: Ledger, word: str) -> bool:
    """Whether it names a clock or a deck, and begins nobody's name."""
    key, table = fold(word), ledger.table
    return key in (*CLOCKS.of(table), *DECKS.of(table)) and not any(
        fold(name).startswith(key) for name in ledger.names.values()
    )


def luck(ledgers: Sequence[Ledger], who: str | None) -> Luck:
    found = luck_report(ledgers)
    if who is not None:
        ledger = next((each for each in reversed(ledgers) if fold(who) in map(fold, each.names.values())), ledgers[-1])
        found = found.only(ledger.names[find_character(ledger, who)])
    return Luck(found)


def receipt(name: str, ledger: Ledger, number: int | None) -> ReceiptFor:
    entry = ledger.entry(ledger.last if number is None else number)
    return ReceiptFor(name, entry.number, receipt_of(entry), entry.link.hex())


def next_words(ledger: Ledger, before: str) -> Iterator[str]:
    """What Tab offers from the table. A command that writes nothing takes a name."""
    game, table, (verb, *rest) = ledger.game, ledger.table, before.split()
    if verb == "history" and rest:
        for each in named([*table.known, THE_GM], before)[-1:] or table.known:
            yield from (histories.short_name(*thing) for thing in things_of(game, table, each.id).items())
            yield from game.language.own_words.things.offered(things_of(game, table, each.id))
        return
    if verb == "answer" and not rest:
        waiting = calls(ledger)
        yield from (str(call.entry) for call in waiting)
        yield from [*(call.name for call in waiting), "all"] if len(waiting) > 1 else ()
        return
    if verb == "unseat":
        yield from (table.cast[seat.who].name for seat in seated(ledger))
        return
    yield from completions(game, table, game.usage(verb) or QUESTIONS.get(verb) or Usage(verb, "", ""), before)

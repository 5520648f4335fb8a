"""Looking back at one session: its table, its log, and what changed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.completion import completions, named
from rollbook.domain.log.commands import RenewKeys, SecretLine, TakeSeat
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.seating import seated
from rollbook.domain.syntax.usage import QUESTIONS, Usage
from rollbook.domain.table.state import GM, THE_GM
from rollbook.domain.views import history as histories
from rollbook.domain.views.calls import calls, waiting_for
from rollbook.domain.views.differences import things_of
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.luck import luck_report
from rollbook.domain.views.mends import Mended
from rollbook.domain.views.overview import overviews
from rollbook.domain.views.search import find_character, holding, in_scene
from rollbook.domain.views.sheets import names_the_unseen
from rollbook.domain.views.table import table_view
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.results import History, HistoryStep, Log, Luck, Overview, ReceiptFor, State


def state(name: str, ledger: Ledger, who: str | None = None) -> State:
    only = None if who is None else find_character(ledger, who)
    if only and only not in ledger.table.cast:
        raise Refusal(
            tr("The entry that added {name} was undone. To look further back: state --at N", name=ledger.names[only])
        )
    view = table_view(ledger)
    if only is None:
        shown = (*view.players_first, view.sheet)
    else:
        view = replace(
            view,
            characters=tuple(each for each in view.characters if each.who == only),
            calls=tuple(call for call in view.calls if call.by == only),
            seats={who: name for who, name in view.seats.items() if who == only},
        )
        shown = view.characters or (view.sheet,)
    return State(
        name, view, shown, secret=any(each.secret for each in shown) or any(call.secret for call in view.calls)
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


class LogFilter(NamedTuple):
    """Which entries of a log are wanted."""

    who: str | None = None
    scene: str | None = None
    kinds: tuple[str, ...] = ()
    span: range | None = None
    last: int | None = None
    words: str = ""


def log(name: str, ledger: Ledger, wanted: LogFilter, mended: Mended) -> Log:
    """It reads back from the end, so that the last few entries cost no more in a long log."""
    numbers = range(1, ledger.last + 1) if wanted.scene is None else in_scene(ledger, wanted.scene)
    person = find_character(ledger, wanted.who) if wanted.who else None
    known = [*ledger.game.usages, SecretLine.tag(), TakeSeat.tag(), RenewKeys.tag()]
    verbs = {keyword(word, known, tr("a kind of entry")) for word in wanted.kinds}
    entries = [ledger.entry(number) for number in reversed(numbers) if wanted.span is None or number in wanted.span]
    teller = Teller(ledger, mended=mended)
    sought = entries if wanted.last else tracked(entries, tr("reading"))
    views = map(teller.tell, holding(teller, sought, wanted.words) if wanted.words else sought)
    fitting = (view for view in views if person in (None, *view.people) and (not verbs or view.kind in verbs))
    found = tuple(islice(fitting, wanted.last or None))[::-1]
    return Log(name, found, secret=any(view.secret for view in found))


def history(ledger: Ledger, who: str, thing: str | None) -> History:
    if thing is None and _is_on_the_table(ledger, who):
        who, thing = "gm", who
    teller, person = Teller(ledger), find_character(ledger, who)
    found = histories.history(ledger, tracked(histories.moments(ledger), tr("looking back")), person, thing)
    steps = tuple(
        HistoryStep(teller.tell(entry), shift, histories.step_text(ledger.game, shift)) for entry, shift in found
    )
    secret = person in ledger.sheets.hidden or any(step.entry.secret for step in steps)
    secret = secret or names_the_unseen(ledger.table, [step.text for step in steps])
    return History(teller.names[person], steps, secret=secret)


def _is_on_the_table(ledger: Ledger, word: str) -> bool:
    """Whether it names something that was put there, and begins nobody's name."""
    key, things = fold(word), things_of(ledger.game, ledger.table, GM).values()
    is_there = any(thing.subject.group and fold(thing.subject.name) == key for thing in things)
    return is_there and not any(fold(name).startswith(key) for name in ledger.names.values())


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

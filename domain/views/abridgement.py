"""An evening or a campaign as a story to post: the cast, the highlights, the scenes and the closing sheets."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM
from rollbook.domain.views.beats import beats
from rollbook.domain.views.highlights import Highlight, Moment, highlights
from rollbook.domain.views.latest_names import latest_names
from rollbook.domain.views.luck import luck_report
from rollbook.domain.views.passages import Passage, passage
from rollbook.domain.views.sheets import Sheet, sheets


class Scene(Value):
    title: str
    """Empty for what comes before the first scene."""
    why: str
    secret: bool
    passages: tuple[Passage, ...]


class Evening(Value):
    title: str
    date: str
    scenes: tuple[Scene, ...]


class Abridgement(Value):
    title: str
    game: str
    dates: str
    players: tuple[str, ...]
    others: tuple[str, ...]
    highlights: tuple[Highlight, ...]
    evenings: tuple[Evening, ...]
    ended: bool
    sheets: tuple[Sheet, ...]


def abridge(ledgers: Sequence[Ledger], session_names: Sequence[str]) -> Abridgement:
    """It tells all that the ledgers hold, so the players' story is made from the players' ledgers."""
    named = [(ledger, {**names, GM: tr("the GM")}) for ledger, names in latest_names(ledgers)]
    titles = [ledger.table.title or name for ledger, name in zip(ledgers, session_names, strict=True)]
    moments = [
        list(_moments(ledger, names, title if len(ledgers) > 1 else ""))
        for (ledger, names), title in zip(named, titles, strict=True)
    ]
    best = highlights([moment for evening in moments for moment in evening], luck_report(ledgers))
    featured = [each.moment for each in best if each.moment]
    evenings = tuple(
        Evening(title, ledger.entries[0].at[:10], tuple(_scenes(evening, featured)))
        for ledger, title, evening in zip(ledgers, titles, moments, strict=True)
    )
    cast = {names[each.id]: each.npc for ledger, names in named for each in ledger.table.known}
    first, last = evenings[0], evenings[-1]
    return Abridgement(
        title=first.title if len(evenings) == 1 else tr("{first} to {last}", first=first.title, last=last.title),
        game=ledgers[0].game.title,
        dates=first.date if first.date == last.date else tr("{first} to {last}", first=first.date, last=last.date),
        players=tuple(name for name, npc in cast.items() if not npc),
        others=tuple(name for name, npc in cast.items() if npc),
        highlights=best,
        evenings=evenings,
        ended=ledgers[-1].table.ended,
        sheets=tuple(_closing_sheets(ledgers[-1])),
    )


def _moments(ledger: Ledger, names: Names, evening: str) -> Iterator[Moment]:
    place = evening
    for beat in beats(ledger):
        if beat.scene:
            place = f"{evening}, {beat.scene}" if evening else beat.scene
        yield Moment(beat, ledger.game, names, place)


def _scenes(moments: Sequence[Moment], featured: Sequence[Moment]) -> Iterator[Scene]:
    """A roll that is a highlight is told in its place too."""
    scenes: list[tuple[Scene, list[Passage]]] = [(Scene("", "", False, ()), [])]
    for moment in moments:
        beat = moment.beat
        if beat.scene is not None:
            scenes.append((Scene(beat.scene, beat.why, beat.secret, ()), []))
        elif beat.matters or any(moment is each for each in featured):
            scenes[-1][1].append(passage(moment.game, beat, moment.names))
    return (replace(scene, passages=tuple(told)) for scene, told in scenes if scene.title or told)


def _closing_sheets(ledger: Ledger) -> Iterator[Sheet]:
    """Those of the characters still in play, and of the table's only its clocks."""
    for sheet in sheets(ledger.game, ledger.table):
        if sheet.who != GM:
            if not ledger.table.cast[sheet.who].removed:
                yield replace(sheet, has_turn=False)
        elif clocks := tuple(meter for meter in sheet.meters if meter.shape == "clock"):
            yield Sheet(GM, tr("Clocks"), clocks)

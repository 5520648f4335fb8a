"""An evening or a campaign abridged, to post: the cast, the highlights, the scenes and who is hurt."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.wording import Meter
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import GM, THE_GM, AnyTable
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.highlights import Highlight, highlights
from rollbook.domain.views.latest_names import latest_names
from rollbook.domain.views.luck import luck_report
from rollbook.domain.views.mends import Mended
from rollbook.domain.views.passages import Passage, passages
from rollbook.domain.views.rounds import by_rounds
from rollbook.domain.views.sheets import Sheet, sheets


class Scene(Value):
    title: str
    """Empty for what comes before the first scene."""
    why: str
    secret: bool
    passages: list[Passage]


class Evening(Value):
    title: str
    date: str
    scenes: tuple[Scene, ...]


class Story(Value):
    title: str
    game: str
    dates: str
    players: tuple[str, ...]
    others: tuple[str, ...]
    highlights: tuple[Highlight, ...]
    evenings: tuple[Evening, ...]
    ended: bool
    sheets: tuple[Sheet, ...]


def abridge(ledgers: Sequence[Ledger], session_names: Sequence[str], mended: Sequence[Mended]) -> Story:
    """It tells all that the ledgers hold, so the players' story is made from the players' ledgers."""
    tellers = [
        Teller(ledger, {**names, GM: tr("the GM")}, later)
        for (ledger, names), later in zip(latest_names(ledgers), mended, strict=True)
    ]
    titles = [ledger.table.title or name for ledger, name in zip(ledgers, session_names, strict=True)]
    told = [
        list(passages(each, title if len(ledgers) > 1 else "")) for each, title in zip(tellers, titles, strict=True)
    ]
    best = highlights(
        [passage for evening in told for passage in evening if not passage.entry.mended], luck_report(ledgers)
    )
    evenings = tuple(
        Evening(title, ledger.entries[0].at[:10], _scenes(evening, best))
        for ledger, title, evening in zip(ledgers, titles, told, strict=True)
    )
    cast = {teller.names[each.id]: each.npc for teller in tellers for each in teller.ledger.table.known}
    first, last = evenings[0], evenings[-1]
    return Story(
        title=first.title if len(evenings) == 1 else tr("{first} to {last}", first=first.title, last=last.title),
        game=ledgers[-1].game.title,
        dates=first.date if first.date == last.date else tr("{first} to {last}", first=first.date, last=last.date),
        players=tuple(name for name, npc in cast.items() if not npc),
        others=tuple(name for name, npc in cast.items() if npc),
        highlights=best,
        evenings=evenings,
        ended=ledgers[-1].table.ended,
        sheets=tuple(_closing_sheets(ledgers[-1])),
    )


def _scenes(told: Sequence[Passage], best: Sequence[Highlight]) -> tuple[Scene, ...]:
    """A roll that is a highlight is told in its place too."""
    scenes = [Scene("", "", False, [])]
    for passage in told:
        if passage.entry.scene:
            scenes.append(Scene(passage.entry.scene, passage.why, passage.secret, []))
        elif passage.matters or any(passage is each.passage for each in best):
            scenes[-1].passages.append(passage)
    kept = {each.passage.entry.number for each in best if any(each.passage is one for one in told) and each.passage}
    summed = [replace(scene, passages=list(by_rounds(scene.passages, kept))) for scene in scenes]
    return tuple(scene for scene in summed if scene.passages or scene.why)


def shortened(story: Story, count: int) -> Story:
    """With only the weightiest of its passages, and of equals the latest."""
    told = [passage for evening in story.evenings for scene in evening.scenes for passage in scene.passages]
    kept = set(map(id, sorted(told, key=lambda each: each.weight)[::-1][:count]))

    def scenes(evening: Evening) -> tuple[Scene, ...]:
        found = (replace(each, passages=[one for one in each.passages if id(one) in kept]) for each in evening.scenes)
        return tuple(scene for scene in found if scene.passages)

    return replace(story, evenings=tuple(replace(each, scenes=scenes(each)) for each in story.evenings))


def _closing_sheets(ledger: Ledger) -> Iterator[Sheet]:
    """Who is hurt, and what of the table belongs in a story."""
    game, table = ledger.game, ledger.table
    present = [each for each in sheets(game, table) if each.who != GM and not each.removed]
    fallen = [each for each in present if each.npc and each.is_down]
    for each in present:
        if each not in fallen and (meters := tuple(_hurts(table, each))):
            yield Sheet(each.who, each.name, meters)
    if fallen:
        yield Sheet(GM, tr("Went down"), (Meter("", "alert", listed(each.name for each in fallen)),))
    for view in game.views(table, THE_GM):
        if view.closing and view.meters:
            yield Sheet(GM, view.closing, tuple(view.meters))


def _hurts(table: AnyTable, sheet: Sheet) -> Iterator[Meter]:
    for meter in sheet.meters:
        is_wounded = meter.shape == "bar" and fold(meter.label) == health_stat(table) and sheet.damage
        if is_wounded or meter.shape in ("alert", "badges") or (meter.shape == "boxes" and meter.filled):
            yield meter
    if sheet.running_total:
        yield Meter(tr("damage"), text=str(sheet.running_total))

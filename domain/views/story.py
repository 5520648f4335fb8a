"""An evening or a campaign abridged, to post: the cast, the highlights, the scenes and the closing sheets."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.state import GM, THE_GM
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.highlights import Highlight, highlights
from rollbook.domain.views.latest_names import latest_names
from rollbook.domain.views.luck import luck_report
from rollbook.domain.views.passages import Passage, passages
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


def abridge(ledgers: Sequence[Ledger], session_names: Sequence[str]) -> Story:
    """It tells all that the ledgers hold, so the players' story is made from the players' ledgers."""
    tellers = [Teller(ledger, {**names, GM: tr("the GM")}) for ledger, names in latest_names(ledgers)]
    titles = [ledger.table.title or name for ledger, name in zip(ledgers, session_names, strict=True)]
    told = [
        list(passages(each, title if len(ledgers) > 1 else "")) for each, title in zip(tellers, titles, strict=True)
    ]
    best = highlights([passage for evening in told for passage in evening], luck_report(ledgers))
    evenings = tuple(
        Evening(title, ledger.entries[0].at[:10], _scenes(evening, best))
        for ledger, title, evening in zip(ledgers, titles, told, strict=True)
    )
    cast = {teller.names[each.id]: each.npc for teller in tellers for each in teller.ledger.table.known}
    first, last = evenings[0], evenings[-1]
    return Story(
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


def _scenes(told: Sequence[Passage], best: Sequence[Highlight]) -> tuple[Scene, ...]:
    """A roll that is a highlight is told in its place too."""
    scenes = [Scene("", "", False, [])]
    for passage in told:
        if passage.entry.scene:
            scenes.append(Scene(passage.entry.scene, passage.why, passage.secret, []))
        elif passage.matters or any(passage is each.passage for each in best):
            scenes[-1].passages.append(passage)
    return tuple(scene for scene in scenes if scene.title or scene.passages)


def _closing_sheets(ledger: Ledger) -> Iterator[Sheet]:
    """Those of the characters still in play, and what of the table belongs in a story."""
    game, table = ledger.game, ledger.table
    yield from (replace(each, has_turn=False) for each in sheets(game, table) if each.who != GM and not each.removed)
    for view in game.views(table, THE_GM):
        if view.closing and view.meters:
            yield Sheet(GM, view.closing, tuple(view.meters))

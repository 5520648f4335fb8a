"""What a page offers for a Simbran character."""

from collections.abc import Iterator

from rollbook.domain.games.protocol import Offer
from rollbook.domain.games.simbran.lists import RANGES, TALENT
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.messages import tr
from rollbook.domain.table.state import Character


def offers(table: SimbranTable, character: Character) -> Iterator[Offer]:
    abilities = own_stats(character, but=RANGES)
    yield from checks_on(
        character, [(label, name, tr("talent") if value == TALENT else value) for label, name, value in abilities]
    )

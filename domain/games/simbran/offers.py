"""What a page offers for a Simbran character."""

from collections.abc import Iterator, Sequence

from rollbook.domain.features.result_tables.buttons import result_table_forms
from rollbook.domain.games.simbran.lists import GENERAL, RANGES, TALENT
from rollbook.domain.games.simbran.phrases import FUMBLES
from rollbook.domain.games.simbran.rules.sheets import result_tables
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.protocol.buttons import Blank, Choice, Form, Offer, line_form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, Character


def offers(table: SimbranTable, character: Character) -> Iterator[Offer]:
    abilities = own_stats(character, but=RANGES)
    yield from checks_on(
        character, [(label, name, tr("talent") if value == TALENT else value) for label, name, value in abilities]
    )


def _purposes(table: SimbranTable) -> tuple[Choice, ...]:
    """A table by any other name would never be read."""
    abilities = dict.fromkeys(name for each in table.known for _, name, _ in own_stats(each, but=RANGES))
    return (
        Choice(tr("all manoeuvres"), GENERAL),
        *(Choice(tr("fumbles with: {kind}", kind=tr(label)), kind) for kind, label in FUMBLES.items()),
        *(Choice(tr("manoeuvres with: {ability}", ability=name), quote(name)) for name in abilities),
    )


def forms(table: SimbranTable, chosen: Sequence[Character]) -> Iterator[Form]:
    character, hidden = chosen[0], Blank("signed", tr("Hidden modifier"), "hidden=")
    if character.id == GM:
        yield from result_table_forms(result_tables(table.game).values(), _purposes(table))
        advice = tr(
            "Give each ability as a new stat, such as climb with 35. Add :physical or :mental for its fumbles. "
            "For a talent, which needs no roll, the value is talent."
        )
        yield Form("sheet", (), caption=advice)
        return
    yield Form("check", (hidden,))
    if len(chosen) > 1:
        return
    name = quote(character.name)
    unowned, takes = [Blank("word", tr("Ability"), needed=True)], "own modifier extra target why"
    label = tr("Check an ability that is not on the sheet")
    yield line_form(label, f"check {name} unowned", unowned, rolls=True, takes=takes)
    earned = [each.name for each in table.game.earned.get(character.id, ())]
    owned = [stat for _, stat, value in own_stats(character, but=RANGES) if value != TALENT]
    if abilities := tuple(Choice(each, quote(each)) for each in dict.fromkeys([*earned, *owned])):
        blanks = (
            Blank("choice", tr("Ability"), choices=abilities, needed=True),
            Blank("words", tr("Dice"), needed=True, value="1d4"),
        )
        yield line_form(tr("Improve an ability"), f"improve {name}", blanks, rolls=True)

"""What a page offers for a Simbran character."""

from collections.abc import Iterator, Sequence

from rollbook.domain.features.result_tables.buttons import result_table_forms
from rollbook.domain.games.simbran.lists import RANGES, TALENT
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


def forms(table: SimbranTable, chosen: Sequence[Character]) -> Iterator[Form]:
    character, hidden = chosen[0], Blank("signed", tr("Hidden modifier"), "hidden=")
    if character.id == GM:
        yield from result_table_forms(result_tables(table.game).values())
        return
    yield Form("check", (hidden,))
    if len(chosen) > 1:
        return
    name = quote(character.name)
    unowned = (
        Blank("word", tr("Ability"), needed=True),
        Blank("signed", tr("Modifier")),
        hidden,
        Blank("number", tr("Target"), "vs "),
    )
    yield line_form(tr("Check an ability that is not on the sheet"), f"check {name} unowned", unowned, rolls=True)
    earned = [each.name for each in table.game.earned.get(character.id, ())]
    owned = [stat for _, stat, value in own_stats(character, but=RANGES) if value != TALENT]
    if abilities := tuple(Choice(each, quote(each)) for each in dict.fromkeys([*earned, *owned])):
        blanks = (
            Blank("choice", tr("Ability"), choices=abilities, needed=True),
            Blank("words", tr("Dice"), needed=True, value="1d4"),
        )
        yield line_form(tr("Improve an ability"), f"improve {name}", blanks, rolls=True)

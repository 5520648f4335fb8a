"""What a page offers for a Simbran character."""

from collections.abc import Iterator

from rollbook.domain.games.forms import Blank, Choice, Form
from rollbook.domain.games.protocol import Offer
from rollbook.domain.games.simbran.lists import RANGES, TALENT
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.line import quote
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.table.state import GM, Character


def offers(table: SimbranTable, character: Character) -> Iterator[Offer]:
    abilities = own_stats(character, but=RANGES)
    yield from checks_on(
        character, [(label, name, tr("talent") if value == TALENT else value) for label, name, value in abilities]
    )


def forms(table: SimbranTable, character: Character) -> Iterator[Form]:
    if character.id == GM:
        return
    name, hidden = quote(character.name), Blank("signed", tr("Hidden modifier"), "hidden=")
    yield Form("check", (hidden,))
    unowned = (
        Blank("word", tr("Ability"), needed=True),
        Blank("signed", tr("Modifier")),
        hidden,
        Blank("number", tr("Target"), "vs "),
    )
    yield Form("roll", unowned, tr("Check an ability that is not on the sheet"), f"check {name} unowned")
    earned = [each.name for each in table.game.earned.get(character.id, ())]
    owned = [stat for _, stat, value in own_stats(character, but=RANGES) if value != TALENT]
    if abilities := tuple(Choice(each, quote(each)) for each in dict.fromkeys([*earned, *owned])):
        blanks = (
            Blank("choice", tr("Ability"), choices=abilities, needed=True),
            Blank("dice", tr("Dice"), needed=True, value="1d4"),
        )
        yield Form("roll", blanks, tr("Improve an ability"), f"improve {name}")

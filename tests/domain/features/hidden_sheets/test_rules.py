import pytest

from rollbook.domain.features.hidden_sheets.rules import NameSealed, NameShown, SheetHidden, Show
from rollbook.domain.table.commands import Add, Newcomer, Rename, Setting
from rollbook.domain.table.events import CharacterAdded, CharacterSeated, StatSet
from support.rules import OGRE, given

LICH = 4
UNSEEN = CharacterAdded(LICH, "", npc=True), NameSealed(LICH, "Lich"), SheetHidden(LICH)


def test_a_sheet_is_hidden_as_it_is_added():
    assert given().when(Add((Newcomer(LICH, "Lich", npc=True, settings=(Setting("ac", 17),), hidden=True),))) == [
        CharacterAdded(LICH, "Lich", npc=True),
        StatSet(LICH, "ac", 17),
        SheetHidden(LICH),
        CharacterSeated(LICH),
    ]


def test_someone_unseen_is_added_with_no_name():
    added = given().when(Add((Newcomer(LICH, "Lich", npc=True, hidden=True, unseen=True),)))
    assert added == [*UNSEEN, CharacterSeated(LICH)]


def test_a_new_name_for_someone_unseen_is_sealed_too():
    assert given(*UNSEEN).when(Rename(LICH, "Vecna")) == [NameSealed(LICH, "Vecna")]


def test_show_gives_the_name_once():
    table = given(*UNSEEN)
    assert table.when(Show((LICH,))) == [NameShown(LICH, "", "Lich")]
    table.refuses(Show((LICH,)), saying="know of Lich already")


def test_only_the_unseen_can_be_shown():
    given(SheetHidden(OGRE)).refuses(Show((OGRE,)), saying="reveal Ogre")


@pytest.mark.parametrize("newcomer", [Newcomer(4, "Cy", hidden=True), Newcomer(4, "Lich", npc=True, unseen=True)])
def test_a_player_hides_no_sheet_and_an_open_sheet_hides_no_name(newcomer):
    given().refuses(Add((newcomer,)), saying="Only one of the GM's characters")

import pytest

from rollbook.domain.features.lists.rules import LESS, MORE, WHOLE_LIST, ListSet
from rollbook.domain.table.commands import Change, Erasure, Set, Setting, Unset
from support.rules import ANA, given

PACKED = ListSet(ANA, "gear", ("Rope", "torch")), ListSet(ANA, "resist", ("fire",))


def writing(name, how, text):
    return Set((Change(ANA, (Setting(name, text, how),)),))


@pytest.mark.parametrize(
    ("name", "how", "text", "items"),
    [
        ("gear", WHOLE_LIST, "lamp, iron spike", ("lamp", "iron spike")),
        ("gear", MORE, "torch", ("Rope", "torch", "torch")),
        ("gear", LESS, "rope", ("torch",)),
        ("resist", MORE, "Fire,cold", ("fire", "cold")),
    ],
)
def test_a_list_is_replaced_added_to_and_taken_from(name, how, text, items):
    assert given(*PACKED).when(writing(name, how, text)) == [ListSet(ANA, name, items)]


def test_unset_takes_a_list_off():
    assert given(*PACKED).when(Unset((Erasure(ANA, ("gear",)),))) == [ListSet(ANA, "gear")]


def test_what_is_not_there_or_is_too_much_is_refused():
    given(*PACKED).refuses(writing("gear", LESS, "lamp"), saying="Ana has no lamp under gear")
    given(*PACKED).refuses(writing("gear", MORE, "pin," * 199), saying="at most 200")
    given(system="zuria").refuses(writing("resist", MORE, "fire"), saying="its own wounds")


def test_one_line_can_add_to_a_list_twice(table):
    table.given("new --system dice", "add Ana", "set Ana gear+=rope gear+=lamp")
    assert table.sheet("Ana", "lists.gear") == ["rope", "lamp"]

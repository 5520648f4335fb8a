import pytest

from rollbook.domain.language.forms import Filled, forms, line_from, sheet_blanks
from rollbook.domain.language.offers import offers_for_all
from rollbook.domain.language.tweaks import pieces
from rollbook.domain.table.state import THE_GM


@pytest.mark.parametrize(
    ("blank", "words"),
    [
        (Filled("signed", ("2",)), "+2"),
        (Filled("signed", ("-20",), "hidden="), "hidden=-20"),
        (Filled("number", ("",), "vs "), ""),
        (Filled("word", ("my party.csv",), "--file="), '--file="my party.csv"'),
        (Filled("names", ("Mary Jane, Goblin1-3,, O'Brien",)), '"Mary Jane" Goblin1-3 O\'Brien'),
        (Filled("pair", ("animal handling", "3")), '"animal handling=3"'),
        (Filled("rows", ("1-4:gold coins\n\n5-6:gem",)), '"1-4:gold coins" 5-6:gem'),
        (Filled("all", ("vs", "")), ""),
        (Filled("list", ("register:yes", "intent:no"), "language="), "language=register:yes,intent:no"),
        (Filled("why", ('she said "no" # twice',)), '--why "she said ""no"" # twice"'),
    ],
)
def test_a_blank_makes_its_words(blank, words):
    assert line_from("verb", [blank]) == f"verb {words}".strip()


@pytest.mark.parametrize("system", ["zuria", "simbran"])
def test_every_form_makes_a_line_that_can_be_played(table, system):
    table.given(f"new --system {system}", "add 'Ana María' Bo climb=38", "deck omens tarot", "draw Ana")
    game, state = table.ledger.game, table.ledger.table
    whole = [form for form in forms(game, state, [state.cast[1]]) if form.place in ("drawer", "seat")]
    whole = [form for form in whole if form.id != "arming"]  # An action needs at least one step, of any kind.
    assert len(whole) > 1
    for form in whole:
        blanks = [
            Filled("words", (each.choices[0].words if each.choices else each.value or usual,), each.before)
            for each in form.blanks
            if each.needed and (usual := "thing" if each.kind == "word" else "2")
        ]
        assert table.given(line_from(form.buttons[0].words, blanks), "undo")["entry"]


def test_a_sheet_is_edited_as_it_would_be_typed(table):
    table.given("new --system d20", "add Ana hp=5/9 wits=2 axe=d8+1")
    game, state = table.ledger.game, table.ledger.table
    assert {each.before + each.value for each in sheet_blanks(game, state, state.cast[1])} == {
        "hp=5/9",
        "wits=2",
        "axe=d8+1",
    }
    assert [each.label for each in sheet_blanks(game, state, THE_GM)] == [
        "hp",
        "dex",
        "str",
        "con",
        "int",
        "wis",
        "cha",
        "wits",
    ]


def test_a_group_is_offered_what_all_who_can_roll_have(table):
    def checks():
        game, state = table.ledger.game, table.ledger.table
        return [each.words for each in offers_for_all(game, state, list(state.cast.values())) if each.kind == "check"]

    table.given("new --system zuria", "add Ana 'Bo Li' Cy", "set Ana riding=1")
    assert (checks()[0], len(checks())) == ("check party strength", 8)
    table.given("damage Cy 30")
    assert checks()[0] == 'check Ana "Bo Li" strength'


@pytest.mark.parametrize(
    ("system", "line", "kinds"),
    [
        (
            "athkri",
            "check Ana wits -1:dark vs 12 = 9 3 5 # why",
            "choice choice optional modifier fixed number fixed face face face fixed",
        ),
        ("zuria", "check Ana wits help=2 vs good", "choice choice optional modifier fixed choice"),
        ("d20", 'check Ana --why "a b" wits adv', "choice modifier target fixed"),
        ("d20", 'roll "Bo Li" d20+1 adv --secret', "choice text optional modifier target fixed"),
        ("d20", "damage Ana 3", "choice number"),
        ("d20", "note The door # isn't locked", "text"),
    ],
)
def test_a_line_is_cut_into_pieces_that_make_it_again(table, system, line, kinds):
    table.given(f"new --system {system}", "add Ana 'Bo Li' wits=1")
    found = pieces(table.ledger.game, table.ledger.table, line)
    assert " ".join(each.kind for each in found[1:]) == kinds
    assert " ".join(each.words for each in found if each.words) == line

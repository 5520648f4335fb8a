"""A line that was meant to be secret is sealed or refused, and prose about secrets is neither."""

import pytest

SLIPS = [
    *("a trap --secert", "a trap -secret", "a trap--secret", "a trap #--secret", "a trap --secret.", "-secret a trap"),
    *("a trap (--secret)", "a trap --secret=yes", "a trap -- secret", "a trap - -secret", "a trap ---secret"),
    *("a trap—secret", "a trap –secrte", "a trap −−secret", "a trap --sec", "a trap --SEKRET", "--secreta trap"),
    *(
        "a trap --hidden",
        "a trap --gm",
        "a trap --private",
        "a trap __secret",
        "a trap --\u200bsecret",
        "a--secret trap",
    ),
]
PROSE = [
    *("a secret door", "the top-secret plan", "it is top-secret", "secret", "the door—secret and old—opens"),
    *("the plan -- secret until dawn -- holds", "she left--secretly", "- secret door found", "the plural takes -s"),
    *("Ana stays hidden", "hidden: 3 goblins", "the secretary -- second floor", "well-hidden"),
]
PLACES = ["note {}", "scene {}", "roll d20 # {}", 'check Ana climb --why "{}"', "damage Ana 1 # {}", "amend 3 note {}"]


@pytest.fixture
def evening(table):
    table.given("new --system simbran", "add Ana climb=30", "note dusk", "check Ana climb = 50")
    return table


@pytest.mark.parametrize("place", [*PLACES, 'note x --why "{}"', 'check Ana climb +1:"{}"', "new --system dice # {}"])
def test_a_slip_is_refused_wherever_it_stands(evening, place):
    for slip in SLIPS:
        evening.refuses(place.format(slip), "slip for --secret")


@pytest.mark.parametrize("place", PLACES)
def test_prose_is_recorded_in_the_open(evening, place):
    for prose in PROSE:
        evening.given(place.format(prose))
        assert prose in evening.text("log --players")


def test_a_slip_in_a_shells_arguments_is_refused(evening, shell):
    for slip in SLIPS:
        for arguments in (
            ["note", slip],
            ["note", *slip.split()],
            ["roll", "d20", "--why", slip],
            ["amend", 3, "note", slip],
        ):
            status, _, errors = shell(*arguments)
            assert (status, "slip for --secret" in errors) == (1, True), arguments


@pytest.mark.parametrize(
    "line",
    [
        "check Ana climb # cursed hidden=-20",
        "check Ana climb # cursed hiden = −20",
        "check Ana climb # cursed, hidden -20",
        "check Ana climb --why hidden=20:cursed",
        "check Ana climb +0:cursed,hidden=-20",
        "amend 4 check Ana climb # hidden:-20",
    ],
)
def test_a_hidden_modifier_in_a_reason_or_a_label_is_refused(evening, line):
    evening.refuses(line, "A hidden modifier is a word of its own")


def test_a_roll_that_can_have_no_hidden_modifier_says_so(evening):
    evening.refuses("roll d20 # cursed hidden=-2", "Make it --secret")
    assert evening.when("roll d20+2 # Ana is hidden +2", "warnings") == []


def test_a_label_on_dice_is_no_place_for_it_either(evening):
    evening.refuses("roll d20[trap--secret]", "slip for --secret")


def test_a_sealed_line_may_say_anything(evening):
    evening.given("note --secret the butler--secret", "check Ana climb --secret # butler hidden=-20")
    assert "butler" not in evening.text("log --players")


@pytest.mark.parametrize(
    "line",
    [
        "tag Ana cursed--secret",
        "clock doom--secert 6",
        "deck fates life,death--secret",
        "table fates 1:life 2:death—secret",
        "damage Ana 2d6[poison--secret]",
        "rename Ana Traitor--secret",
    ],
)
def test_a_slip_is_refused_on_a_line_that_cannot_be_secret(table, line):
    table.given("new --system dice", "add Ana", "tag Ana top-secret")
    table.refuses(line, "slip for --secret")


@pytest.mark.parametrize("line", ["add Lich --npc secret hp=90", "add Lich hidden hp=90 --npc", "add Lich hp=9 secret"])
def test_secret_without_its_dashes_is_not_a_second_character(evening, line):
    evening.refuses(line, "To keep someone unseen, type --secret")
    assert "added Secret" in evening.when("add Lich Secret --npc", "text")

"""Lines that a GM types in a hurry, where two mechanisms meet."""


def test_a_counter_that_is_also_someones_name_can_be_filled(table):
    table.given("new --system dice", "add Ana Hope hope=0/3", "rest Ana hope")
    assert (table.sheet("Ana", "stats.hope"), table.sheet("Hope", "stats.hope")) == (3, 0)
    table.given("rest Hope hope")
    assert table.sheet("Hope", "stats.hope") == 3


def test_spending_for_two_says_what_to_type(table):
    table.given("new --system dice", "add Ana Bo slots=2/2")
    table.refuses("spend Ana Bo slots", "spend takes one name")

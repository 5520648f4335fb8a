"""Lines that a GM types in a hurry, where two mechanisms meet."""


def test_a_counter_that_is_also_someones_name_can_be_filled(table):
    table.given("new --system dice", "add Ana Hope hope=0/3", "rest Ana hope")
    assert (table.sheet("Ana", "stats.hope"), table.sheet("Hope", "stats.hope")) == (3, 0)
    table.given("rest Hope hope")
    assert table.sheet("Hope", "stats.hope") == 3

import pytest


def test_a_clock_stops_at_its_bounds_and_carries_over_until_it_ends(table):
    table.given("new one --system zuria")
    steps = {"clock alarm 6": [0, 6], "clock al +9": [6, 6], "clock alarm -9": [0, 6], "clock Alarm 2/8": [2, 8]}
    for line, clock in steps.items():
        table.given(line)
        assert table.when("state", "clocks.alarm") == clock
    table.given("end", "new --after one")
    assert table.when("state", "clocks") == {"alarm": [2, 8]}
    table.given("clock alarm --end")
    assert table.when("state", "clocks") == {}
    assert table.when("verify --campaign", "ok")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("clock alram +1", "Did you mean alarm?"),
        ("clock 6", "name comes first"),
        ("clock doom", "needs a size"),
    ],
)
def test_a_bad_line_says_what_to_type(table, line, saying):
    table.given("new --system dice", "clock alarm 6")
    table.refuses(line, saying)

import pytest

from rollbook.domain.views.entries import Teller


@pytest.mark.parametrize(
    ("text", "shown"),
    [("(2d6+1)*2", "sum 7 = 16"), ("2d6/2", "sum 7 = 3"), ("-2d6", "sum 7 = -7"), ("2d6+1", "sum 7 +1 = 8")],
)
def test_a_sum_is_shown_as_it_was_entered(table, text, shown):
    table.given("new --system dice", f"roll {text} = sum 7")
    ledger = table.ledger
    assert Teller(ledger).tell(ledger.entry(2)).roll.sides[0].working == shown
    assert "<span>sum 7</span>" in table.exported("--format html")
    assert shown in table.text("log")
    assert "[sum 7]" in table.exported("--format csv")

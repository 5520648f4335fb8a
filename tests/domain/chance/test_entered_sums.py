import pytest

from rollbook.domain.table.results import last_result
from rollbook.domain.views.phrases import tally_text


@pytest.mark.parametrize(
    ("text", "shown"),
    [("(2d6+1)*2", "sum 7 = 16"), ("2d6/2", "sum 7 = 3"), ("-2d6", "sum 7 = -7"), ("2d6+1", "sum 7 +1 = 8")],
)
def test_a_sum_is_shown_as_it_was_entered(table, text, shown):
    table.given("new --system dice", f"roll {text} = sum 7")
    ledger = table.ledger
    assert tally_text(ledger.game, last_result(ledger.facts(2)).side, ledger.facts(2)) == shown
    assert "<span>sum 7</span>" in table.exported("--format html")
    assert shown in table.text("log")
    assert "[sum 7]" in table.exported("--format csv")

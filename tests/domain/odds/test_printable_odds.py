from fractions import Fraction

import pytest

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.odds.chances import Odds, Otherwise
from rollbook.domain.views.odds import check_fractions

EVEN, ENDLESS = Fraction(1, 2), Fraction(1, 2**10_000)


@pytest.mark.parametrize(
    "odds",
    [
        Odds(ENDLESS, {}),
        Odds(None, {}, critical=ENDLESS),
        Odds(EVEN, {}, fumble=ENDLESS),
        Odds(EVEN, {}, others=(Otherwise("other", "another way", Odds(ENDLESS, {})),)),
    ],
)
def test_odds_are_refused_if_any_fraction_in_them_is_too_long_to_print(odds):
    with pytest.raises(Refusal, match="thousands of digits"):
        check_fractions(odds)

"""What was written out for speed gives what the standard library gives."""

import hmac
import re

import pytest

from rollbook.domain.chance.faces import Address
from rollbook.domain.chance.generated import FIRST_MIX, Stream
from rollbook.domain.kernel.patterns import lazy_pattern


@pytest.mark.parametrize("length", [0, 1, 32, 64, 65, 200])
def test_a_pick_is_hmac_sha256_under_a_seed_of_any_length(length):
    seed = bytes(range(length))
    stream = Stream.at(seed, FIRST_MIX, Address("table", 2, 7))
    for position in range(3):
        message = FIRST_MIX + b"".join(number.to_bytes(8) for number in (2, 7, position))
        assert stream.pick(2**256) == int.from_bytes(hmac.digest(seed, message, "sha256"))


def test_a_lazy_pattern_matches_with_its_flags():
    pattern = lazy_pattern(r"d([0-9]+)", re.IGNORECASE)
    assert (pattern.fullmatch("D20")[1], pattern.sub("#", "d6+D8"), pattern.groups) == ("20", "#+#", 1)


def test_a_lazy_pattern_is_compiled_only_when_used():
    pattern = lazy_pattern("(")
    with pytest.raises(re.error):
        pattern.match("")

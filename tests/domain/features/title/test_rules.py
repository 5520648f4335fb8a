import pytest

from rollbook.domain.features.title.rules import SetTitle, TitleSet
from support.rules import given


@pytest.mark.parametrize("title", ["The cave", "x" * 200], ids=len)
def test_a_title_is_recorded_as_it_is_given(title):
    assert given(TitleSet("The inn")).when(SetTitle(title)) == [TitleSet(title)]


@pytest.mark.parametrize("title", ["", "x" * 201, "The  cave", " The cave"], ids=len)
def test_a_title_is_one_short_tidy_line(title):
    given().refuses(SetTitle(title), saying="one line of at most 200")

import pytest

from support import pinned


@pytest.mark.parametrize("form", pinned.FORMS)
@pytest.mark.parametrize("file", pinned.FILES)
def test_the_cases_print_what_is_pinned(file, form):
    expected = (pinned.PINNED / f"{file}.{form}").read_text("utf-8")
    assert pinned.printed(file, form).splitlines() == expected.splitlines()

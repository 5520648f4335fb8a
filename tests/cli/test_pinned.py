import json

import pytest

from support import pinned


@pytest.mark.parametrize(("file", "form"), pinned.TRANSCRIPTS)
def test_the_cases_print_what_is_pinned(file, form):
    expected = (pinned.PINNED / f"{file}.{form}").read_text("utf-8")
    read = json.loads if form == "jsonl" else str
    assert list(map(read, pinned.printed(file, form).splitlines())) == list(map(read, expected.splitlines()))

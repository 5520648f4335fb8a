import time

import pytest

from rollbook.infrastructure.application import questions


@pytest.mark.parametrize(
    "text",
    ["d6! vs 1000000", "d2! vs 1000000000", "d100oe vs 1000000", "d1000*d1000*d1000 vs 9", "50d20!kh10 vs 900"],
)
def test_no_step_of_the_working_outlasts_the_deadline(table, monkeypatch, text):
    monkeypatch.setattr(questions, "PATIENCE", 0.3)
    table.given("new --system dice")
    started = time.process_time()
    table.refuses(f"odds roll {text}", "too large")
    assert time.process_time() - started < 1


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("d1000000 vs 9", "too large"),
        ("d6!-d6! vs 1", "endless series"),
        ("d6!" + "*9007199254740991" * 30, "too large"),
        ("d6" + "*9007199254740991" * 300, "too large"),
    ],
    ids=["memory", "endless", "beyond a float", "beyond print"],
)
def test_what_no_time_would_help_is_refused_without_a_deadline(table, monkeypatch, text, saying):
    monkeypatch.setattr(questions, "PATIENCE", 600)
    table.given("new --system dice")
    table.refuses(f"odds roll {text}", saying)

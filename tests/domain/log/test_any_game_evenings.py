"""Random evenings that use every shared mechanism in every system, with two hidden sheets and corrections."""

import os

import pytest

from rollbook.domain.games.shipped import shipped_games
from support.evenings import Evening
from support.sweeps import sampled
from support.table import Table

EVENINGS = int(os.environ.get("ROLLBOOK_TEST_EVENINGS", 2))
LINES_EACH = 130


@pytest.mark.parametrize("seed", sampled(range(EVENINGS), 0))
@pytest.mark.parametrize("system", sampled(shipped_games().systems, "dice", "simbran", "pool", "wild"))
def test_random_evenings_of_any_game(tmp_path, system, seed):
    path = tmp_path / "book.db"
    with Table(path) as table:
        evening = Evening(table, system, seed)
        evening.play(LINES_EACH)
        evening.check_nothing_shows()
        evening.check_record(path)

        table.run("reveal Orc")
        evening.play(LINES_EACH // 4)
        evening.check_record(path)

        table.given("end", "new two --after one")
        evening.play(LINES_EACH // 4)
        evening.mend("one", LINES_EACH // 10)
        assert table.when("verify --campaign", "ok")
        assert table.when("verify --players --campaign", "ok")
        table.run("end")
        if hidden := [name for name, each in table.state()["characters"].items() if each["hidden"]]:
            table.run(f"reveal {' '.join(hidden)}")
        table.given("reveal all", "use one", "reveal all")
        for report in table.when("verify --players --campaign", "sessions"):
            assert (report["findings"], report["unchecked_entries"]) == ([], [])
        assert table.state(players=True) == table.state()
        assert len(evening.done) >= 12

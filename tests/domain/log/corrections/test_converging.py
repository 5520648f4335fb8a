"""A correction stops judging and folding once the table is what it was, and nothing else changes for that."""

from contextlib import closing, suppress
from functools import partial
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.domain.log import order_of_play
from rollbook.domain.log.corrections import rejudge
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.views.sheets import sheets
from rollbook.infrastructure.present.html.rendering import sheet_html
from rollbook.infrastructure.present.html.timeline import timeline
from support.table import Table, under_rules_version
from support.timeline import sheets_after_each_entry

SHARED = [
    "note x",
    "scene A",
    "scene B",
    "set Ana a=1 b=2",
    "set Ana b=2 a=1",
    "damage Ana 3",
    "heal Ana 3",
    "roll Bo 2d6",
]
SHARED += ["roll d6 = 3", "roll d6 --secret", "add Cy", "add Cy --npc", "rename Bo Di", "remove Bo"]
OWN = {
    "athkri": ["check Ana vs 5", "check Ana = joker 2 3", "chip Ana", "chip Ana --on {n} --rejudge", "joker Ana face"],
    "zuria": ["check Ana vs 1", "attack Ana vs Bo", "initiative", "next", "language Ana 5/5", "check Ana --secret"],
    "simbran": ["check Ana luck vs 50", "check Ana luck hidden=5 vs 50", "check Ana luck = 99 40", "check Bo luck = 2"],
}
CORRECTIONS = ["undo", "redo", "undo {n} --rejudge", "undo --to {n}", "ruling {n} success", "reveal {n}"]


def play(table, game, data):
    plays = st.sampled_from(SHARED + OWN[game] * 2)
    lines = st.one_of(plays, plays.map("amend {{n}} {} --rejudge".format), st.sampled_from(CORRECTIONS))
    table.given(f"new --system {game} --seed x", "add Ana Bo luck=2")
    for line in data.draw(st.lists(plays, min_size=6, max_size=6)) + data.draw(
        st.lists(lines, min_size=20, max_size=20)
    ):
        with suppress(Refusal):
            table.run(line.format(n=data.draw(st.integers(3, table.ledger.last + 1))))


def tables(ledger):
    return [repr(ledger.table_before(position)) for position in range(ledger.play_count + 1)]


@pytest.mark.parametrize("book", [Table, partial(under_rules_version, 1)])
@pytest.mark.parametrize("game", OWN)
@settings(max_examples=4)
@given(data=st.data())
def test_stopping_early_gives_what_going_to_the_end_gives(book, game, data):
    with TemporaryDirectory() as folder, closing(book(f"{folder}/book.db")) as table:
        play(table, game, data)
        ledger = table.ledger
        assert tables(ledger) == tables(Ledger.of(ledger.game, ledger.entries))
        with patch.object(rejudge, "is_same_table", lambda *_: False):
            assert table.when("verify", "findings") == []
        assert table.when("verify --players", "findings") == []


@pytest.mark.parametrize("game", OWN)
@settings(max_examples=4)
@given(data=st.data())
def test_a_page_that_keeps_only_changes_shows_every_sheet_after_every_entry(game, data):
    with TemporaryDirectory() as folder, closing(Table(f"{folder}/book.db")) as table:
        play(table, game, data)
        ledger = table.ledger
        for number, shown in enumerate(sheets_after_each_entry(timeline([ledger])), 1):
            due = [sheet_html(each) for each in sheets(ledger.game, ledger.until(number).table)]
            assert sorted(shown) == sorted(due)


@pytest.mark.parametrize("book", [Table, partial(under_rules_version, 1)])
def test_amending_an_early_note_does_not_go_over_the_rest(book):
    with book("long.db") as table:
        table.given("new --system dice", "note rain", *["roll d6"] * 40)
        with (
            patch.object(rejudge, "evolve", wraps=rejudge.evolve) as judged,
            patch.object(order_of_play, "evolve", wraps=order_of_play.evolve) as folded,
        ):
            table.given("amend 2 note snow", "state")
        assert (judged.call_count, folded.call_count) == (1, 1)


def test_a_page_grows_in_step_with_the_disputes_on_one_entry(table):
    table.given("new --system dice", "roll d20 vs 10")
    sizes = []
    for _ in range(3):
        table.given(*["dispute 2", "ruling 2 success"] * 15)
        sizes.append(len(table.exported("--format html")))
    assert sizes[2] - sizes[1] < 1.05 * (sizes[1] - sizes[0])


def test_a_dispute_shows_only_the_latest_of_a_crowd_and_explain_shows_all(table):
    table.given("new --system dice", "roll d20 vs 12", *["dispute 2", "ruling 2 stands"] * 30)
    evidence = table.when("dispute 2", "evidence")
    later, marks = evidence["explanation"]["explanation"]["later"], evidence["explanation"]["marks"]
    assert (len(later), later[0]) == (21, "Only the last 20 are here. For all of them: explain 2")
    assert (len(marks), marks[0], marks[-1]) == (21, "disputed earlier too", "disputed at 63, open")
    assert evidence["replay"]["ok"]
    assert table.when("explain 2", "explanation.later.#") == 61

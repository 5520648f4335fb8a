"""Marked text, planted wherever a secret can be typed, reaches players only once it is revealed."""

import json
import re
from contextlib import closing, suppress
from functools import partial
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.infrastructure.application.page import PlayersPages
from rollbook.infrastructure.present.html.rendering import sheet_html
from rollbook.infrastructure.web.players.evening import Evening
from rollbook.infrastructure.web.players.frames import rendered
from support.table import Table, under_rules_version

MARK = re.compile(r"zq\d+zq")
SECRETS = (
    "note --secret {m} # {m}",
    "roll Ana d20+2[{m}] vs 12 --secret --why {m}",
    "check Ana climb +5:{m} vs 60 --secret # {m}",
    "check Ana climb hidden=-20:{m} vs 60 # {m}",
)
ABOUT = (
    "amend {n} {line}",
    "dispute {n} --why {m}",
    "ruling {n} stands # {m}",
    "ruling {n} failure --why {m}",
    "undo {n} --rejudge # {m}",
    "undo --to {before} # {m}",
    "reveal {n}",
)
OTHERS = ("undo # {m}", "redo # {m}", "note rain", "amend 2 add Ana climb={n} --rejudge")
STEPS = st.lists(st.tuples(st.sampled_from(SECRETS + ABOUT + OTHERS), st.integers(0, 9)), min_size=4, max_size=14)
EVERYTHING = [(line, at) for at in range(4) for line in (SECRETS[at], ABOUT[0], ABOUT[4], OTHERS[1], *ABOUT[1:4])]
PARTLY_REVEALED = [*((line, 0) for line in SECRETS), (ABOUT[5], 0), (ABOUT[6], 1), (OTHERS[1], 0), (ABOUT[0], 1)]


class Planter:
    """Keeps its own account of which secrets each mark belongs to, from the replies alone."""

    def __init__(self, table):
        self.table, self.secrets, self.revealed = table, {}, set()
        self.belongs_to, self.marks = {}, {}

    def play(self, template, pick):
        mark, secrets = f"zq{len(self.marks)}zq", list(self.secrets)
        number = secrets[pick % len(secrets)] if secrets else 2
        again = self.secrets.get(number, "note rain").format(m=mark)
        before = self.in_force()
        entry = self.table.when(template.format(m=mark, n=number, before=number - 1, line=again), "entry")
        owners = set()
        if template in SECRETS:
            self.secrets[entry], owners = template, {entry}
        elif template.startswith(("undo", "redo")):
            owners = {each for moved in (before ^ self.in_force()) - {entry} for each in self.belongs_to.get(moved, ())}
        elif template.startswith("reveal"):
            self.revealed.add(number)
        elif template in ABOUT:
            owners = {number} & self.secrets.keys()
        self.belongs_to[entry] = owners
        if "{m}" in template or ("{line}" in template and owners):
            self.marks[mark] = owners
        if template.startswith("amend {n}"):
            assert number not in self.revealed, "a line typed as secret was published"

    def in_force(self):
        return {each["entry"] for each in self.table.when("log", "entries") if each["in_force"]}

    @property
    def kept(self):
        return {mark for mark, owners in self.marks.items() if owners - self.revealed}


def everything_for_players(table):
    found = [table.exported("--format", name) for name in ("jsonl", "markdown", "csv", "html")]
    numbers = range(1, table.ledger.last + 1)
    lines = ["log", "state", "verify", "replay", "stats", "history Ana", "history gm", "whatif --rule improve-at=1"]
    for line in [*lines, *(f"explain {number}" for number in numbers)]:
        found += [json.dumps(table.run(f"{line} --players")), table.text(f"{line} --players")]
    access = table._workspace.access()
    pages = PlayersPages(table.app.sessions)
    page, records = pages.page(access), Evening(table.app, access).head.lines
    found += [*records, repr(rendered(pages.entries(access, numbers))), *map(sheet_html, page.table.characters)]
    return "".join([*found, page.heading, repr(page.table)])


@pytest.mark.parametrize("book", [Table, partial(under_rules_version, 1)])
@settings(max_examples=4, phases=[Phase.explicit, Phase.generate])
@example(steps=EVERYTHING)
@example(steps=PARTLY_REVEALED)
@given(steps=STEPS)
def test_a_planted_mark_is_in_nothing_that_players_can_get(book, steps):
    with TemporaryDirectory() as folder, closing(book(f"{folder}/book.db")) as table:
        table.given("new --system simbran --seed x", "add Ana climb=30")
        planter = Planter(table)
        for step in steps:
            with suppress(Refusal):
                planter.play(*step)
        assert planter.kept <= set(MARK.findall(table.exported("--gm")))
        assert not planter.kept & set(MARK.findall(everything_for_players(table)))
        assert planter.marks.keys() - planter.kept <= set(MARK.findall(table.exported()))
        assert table.when("verify --players", "findings") == []


def test_every_place_takes_a_mark(table):
    table.given("new --system simbran --seed x", "add Ana climb=30")
    planter = Planter(table)
    for step in EVERYTHING:
        with suppress(Refusal):
            planter.play(*step)
    assert len(planter.secrets) == len(SECRETS)
    assert len(planter.kept) == len(EVERYTHING) - 1  # A note cannot be ruled a failure.

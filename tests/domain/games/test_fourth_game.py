"""A game that no shared code has heard of gets all that the shipped ones get."""

import pytest

from rollbook import Refusal
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import replace
from rollbook.domain.registry import BadGame, Registry
from rollbook.domain.syntax.line import split
from rollbook.infrastructure.commands.completion import complete
from support.fourth_game import DARE, FEATHERS, DareResolved, FeatherWon, with_feathers
from support.table import Table


@pytest.fixture
def table():
    with Table("book.db", games=with_feathers()) as table:
        table.given("new roost --system feathers", "add Ana Bo nerve=2")
        yield table


@pytest.mark.parametrize(
    ("faces", "text"),
    [
        ("3 9", "Ana dare: 3 [9] +2 = 11 vs 15, failure"),
        ("17 4", "Ana dare: [17] 4 +2 = 19 vs 15, success; Ana wins a feather"),
    ],
)
def test_its_kept_die_prints_as_it_fell(table, faces, text):
    assert table.when(f"dare Ana nerve = {faces}", "text") == text
    assert table.text("log --kind dare") == f"  3  {text}"


def test_its_own_event_reaches_the_sheet_the_history_and_the_next_evening(table):
    table.given("dare Ana = 17 4")
    assert table.when("history Ana feathers", "changes.0.entry", "changes.0.after") == (3, 1)
    table.given("end", "new --after roost")
    assert table.sheet("Ana", "feathers") == 1
    assert table.when("verify --campaign", "ok")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("da", ["damage", "dare"]), ("dare A", ["Ana"]), ("dare Ana n", ["nerve"]), ("dare Ana --s", ["--secret"])],
)
def test_its_verb_completes(table, typed, offered):
    assert complete(table._workspace, typed)[1] == offered


def test_its_verb_has_help_and_stays_in_its_own_game(table):
    assert table.when("help", "commands.dare") == "dare Ana nerve"
    table.given("new --system dice")
    table.refuses("dare gm", "dare belongs to Feathers")


def test_it_is_corrected(table):
    table.given("dare Ana = 14 4")
    assert table.text("whatif 3 dare Ana nerve").startswith(
        "entry 3: total 14 -> 16, outcome failure -> success, feather none -> Ana"
    )
    table.given("amend 3 dare Ana nerve")
    assert table.sheet("Ana", "feathers") == 1
    table.refuses("amend 2 add Ana Bo nerve=0", "--rejudge")
    table.given("undo")
    assert table.sheet("Ana", "feathers") == 0


def test_it_is_audited_and_exported(table):
    table.given("dare Ana = 17 4", "dare Bo", "dare gm --secret # the owl", "end")
    for name in ("jsonl", "html", "markdown", "csv"):
        exported = table.exported("--format", name)
        assert "dare" in exported and "the owl" not in exported
    table.given("export -o roost.html")
    assert table.when("verify roost.html", "ok", "dice", "rolls.generated") == (True, "ok", 2)
    with Table("other.db") as without, pytest.raises(Refusal, match="newer rules"):
        without.run("state --from roost.html")


def test_a_session_replays_under_the_rules_that_it_was_played_by():
    with Table("book.db", games=with_feathers(version=1)) as old:
        assert old.given("new old --system feathers", "add Ana", "dare Ana = 16 2")["outcome"] == "failure"
    with Table("book.db", games=with_feathers()) as table:
        assert table.when("dare Ana = 16 2", "outcome") == "failure"
        assert (table.when("verify", "findings"), table.when("replay", "ok")) == ([], True)
        assert table.given("end", "new --after old", "dare Ana = 16 2")["outcome"] == "success"
    with Table("book.db", games=with_feathers(version=1)) as old, pytest.raises(Refusal, match="Upgrade Rollbook"):
        old.run("state")


def test_an_event_that_its_game_did_not_list_is_never_written():
    with Table("book.db", games=with_feathers(events=(DareResolved,))) as table:
        table.given("new --system feathers", "add Ana")
        with pytest.raises(BadGame, match="FeatherWon"):
            table.app.submit(table._workspace.access(), split("dare Ana = 20 20"))
        assert table.when("state", "entry") == 2


class Stray(Event):
    topic = "note.taken/1"


class Twin(Event):
    topic = FeatherWon.topic


@pytest.mark.parametrize(("events", "saying"), [((Stray,), "must begin with"), ((FeatherWon, Twin), "is taken")])
def test_the_registry_refuses_a_clashing_topic(events, saying):
    with pytest.raises(BadGame, match=saying):
        with_feathers(events=events)


@pytest.mark.parametrize("verb", ["undo", "state", "odds", "quit"])
def test_the_registry_refuses_a_verb_that_would_shadow_a_command(verb):
    language = replace(FEATHERS.language, usages=[DARE._replace(shape=verb)], verbs={verb: print})
    with pytest.raises(BadGame, match=f"the verb {verb} is taken"):
        Registry([replace(FEATHERS, language=language)])


def test_the_registry_refuses_a_verb_with_no_reader_and_a_name_given_twice():
    with pytest.raises(BadGame, match="both a usage and a reader"):
        Registry([replace(FEATHERS, language=replace(FEATHERS.language, verbs={}))])
    with pytest.raises(BadGame, match="feathers is taken"):
        Registry([FEATHERS, FEATHERS])

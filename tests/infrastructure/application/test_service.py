"""The application service, called with typed values as a front end calls it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from eventsourcing.application import Application

from rollbook import Refusal
from rollbook.domain.kernel.refusal import InternalError, MissingFace
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import End, Undo
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.start import NewSession
from rollbook.domain.syntax.line import split
from rollbook.domain.table.commands import Add, Damage, Newcomer, Note, Roll, Setting
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.queries import LogFilter
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.application.verifying import verify
from rollbook.infrastructure.logformat.codec import EntryOpened
from rollbook.infrastructure.present.json.reply import as_json
from rollbook.infrastructure.results import NeedsConfirmation, Recorded
from support import forging
from support.fourth_game import with_feathers
from support.table import Table


@pytest.fixture
def app(location):
    with Rollbook(location) as app:
        yield app


@pytest.fixture
def night(app):
    access = Access(app.start(NewSession("night", "dice")).session)
    app.submit(access, Statement(Add((Newcomer(1, "Ana", settings=(Setting("luck", 1),)),))))
    return access


def test_a_typed_statement_is_recorded(app, night):
    recorded = app.submit(night, Statement(Roll(1, "d20+@luck", 12), faces=(("11",),)), expected_entry=2)
    assert (recorded.number, recorded.entry.roll.result.outcome, recorded.entry.roll.roller) == (
        3,
        "success",
        "Ana",
    )
    assert verify(app.sessions, [night], receipts=[recorded.entry.receipt]).ok


def test_a_missing_face_is_asked_for_and_nothing_is_written(app, night):
    with pytest.raises(MissingFace) as missing:
        app.submit(night, Statement(Roll(1, "2d6"), faces=(("3",),)))
    assert (missing.value.wanted, app.summary(night).entries) == ("Ana's d6", 2)


def test_a_correction_that_changes_later_results_waits_for_its_flag(app, night):
    app.submit(night, split("set Ana luck=5"))
    app.submit(night, split("roll Ana d6+@luck = 1"))
    with pytest.raises(NeedsConfirmation) as asked:
        app.submit(night, Statement(Undo(3)))
    needs = asked.value
    assert (needs.reason, [each.text for each in needs.changes]) == ("rejudge", ["entry 4: total 6 -> 2"])
    assert isinstance(app.submit(night, Statement(Undo(3), rejudge=True), expected_entry=needs.last), Recorded)


def test_an_end_can_be_asked_about_first_and_is_refused_if_the_log_has_moved(app, night):
    with pytest.raises(NeedsConfirmation) as asked:
        app.submit(night, Statement(End()), ask_first=True)
    needs = asked.value
    assert needs.reason == "end"
    app.submit(night, Statement(Note("meanwhile")))
    with pytest.raises(Refusal, match="meanwhile"):
        app.submit(night, Statement(End()), expected_entry=needs.last)


def test_players_cannot_write_and_a_line_names_no_file_unless_allowed(app, night):
    with pytest.raises(Refusal, match="only for looking"):
        app.submit(replace(night, actor="players"), Statement(Note("ours")))
    with pytest.raises(Refusal, match="A file cannot be named"):
        app.submit(night, split("add --file party.csv"))


def test_a_result_stays_as_it_was_when_play_goes_on(app, night):
    results = [
        looking.state(app, night),
        looking.log(app, night, LogFilter()),
        app.explain(night, 2),
        looking.history(app, night, "Ana"),
    ]
    before = list(map(as_json, results))
    for line in ("rename Ana Bo", "damage Bo 3", "undo --to 1"):
        app.submit(night, split(line))
    assert list(map(as_json, results)) == before


def test_many_threads_write_and_read_at_once(app, night):
    def play(_):
        recorded = app.submit(night, Statement(Damage((1,), 1)))
        state = as_json(looking.state(app, night))
        assert state["characters"]["Ana"]["damage"] == state["entry"] - 2
        return recorded.number

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(play, range(80))) == list(range(3, 83))
    assert verify(app.sessions, [night]).ok


def test_the_librarys_mapper_and_repository_do_the_work(app, night):
    assert isinstance(app, Application)
    assert Newcomer(1, "Ana", settings=(Setting("luck", 1),)) in [
        each
        for row in app.events.get(night.listing.id)
        if isinstance(row.event, EntryOpened)
        for each in getattr(row.event.said.command, "newcomers", ())
    ]
    session = app.repository.cache.get(night.listing.id)
    with Rollbook(app._location) as other:
        other.submit(night, Statement(Note("from elsewhere")))
    assert (session.count, looking.state(app, night).table.last, session.count) == (2, 3, 3)


def test_the_python_api_never_imports_the_cli():
    code = """
import sys, rollbook
with rollbook.open_book("api.db") as book:
    for line in ("new --system dice", "roll d6", "dispute 2", "log --last 1", "help", "help play", "replay", "stats"):
        book.run(line)
    book.state(), book.verify(), book.export("night.html"), rollbook.verify("night.html")
print(*sys.modules)
"""
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "rollbook.infrastructure.application.service" in modules
    assert [name for name in modules if name.startswith("rollbook.cli")] == []


def test_an_export_is_verified_without_sqlalchemy(table):
    table.given("new --system dice", "export -o night.jsonl")
    code = "import sys, rollbook; print(rollbook.verify('night.jsonl')['ok'], 'sqlalchemy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "True False\n"


def broken(*arguments, **options):
    raise ValueError("a bug")


def test_a_bug_in_wording_an_entry_is_ours_and_writes_nothing(table, monkeypatch):
    table.given("new --system dice")
    with monkeypatch.context() as patched, pytest.raises(InternalError, match="a bug"):
        patched.setattr("rollbook.domain.views.entries.Teller.tell", broken)
        table.run("roll d6")
    assert table.when("roll d6", "entry") == 2


def test_a_bug_in_printing_a_recorded_entry_is_no_refusal(shell, monkeypatch):
    shell("new", "--system", "dice")
    monkeypatch.delenv("ROLLBOOK_DEBUG")
    monkeypatch.setattr("rollbook.infrastructure.present.text.entries.recorded_lines", broken)
    _, _, errors = shell("roll", "d6")
    assert "a fault in Rollbook" in errors and "Check log" in errors and "forged" not in errors
    assert shell.json("state")["entry"] == 2


def test_a_dispute_whose_replay_fails_is_still_recorded(table, monkeypatch):
    def away(*arguments):
        raise Refusal("The book is away.")

    table.given("new --system dice", "roll d6")
    monkeypatch.setattr("rollbook.infrastructure.application.replaying.verdict_up_to", away)
    entry, (warning,) = table.when("dispute 2", "entry", "warnings")
    assert (entry, "The book is away." in warning) == (3, True)


def test_a_bug_in_a_rule_does_not_fail_an_honest_log():
    with Table("book.db", games=with_feathers()) as table:
        table.given("new --system feathers", "dare gm")
    with Table("book.db", games=with_feathers(decide=broken)) as table, pytest.raises(InternalError, match="entry 2"):
        table.run("verify")


def test_a_forged_log_that_makes_no_sense_is_named_as_such(table):
    table.given("new --system dice", "add Ana", "damage Ana 3")
    lines = forging.parsed(table.exported())
    forging.event(lines, 3, "damage.marked")["who"] = 9
    table.refuses(f"state --from {forging.saved(forging.relink(lines))}", "Entry 3 is not what the rules give")

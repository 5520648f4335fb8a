"""The library's own recorder cases, run against our recorder on both databases."""

import threading

import pytest
from eventsourcing.tests import persistence
from sqlalchemy import text

from rollbook import Refusal
from rollbook.infrastructure.storage.location import database_at
from rollbook.infrastructure.storage.recorder import Recorder
from support.table import Table


class Unnumbered(Recorder):
    """An aggregate recorder gives no notification ids."""

    def insert_events(self, stored_events, **kwargs):
        return super().insert_events(stored_events, numbered=False)


def run_case(suite, name, recorder):
    class Case(suite):
        def create_recorder(self):
            return recorder

        def new_originator_id(self):
            return str(super().new_originator_id())

    before = set(threading.enumerate())
    try:
        getattr(Case(name), name)()
    finally:
        for reader in set(threading.enumerate()) - before:  # One case leaves its readers running.
            reader.join(30)
        recorder.database.close()


def cases(suite):
    return [name for name in dir(suite) if name.startswith("test_")]


@pytest.mark.parametrize("name", cases(persistence.AggregateRecorderTestCase))
def test_as_an_aggregate_recorder(location, name):
    run_case(persistence.AggregateRecorderTestCase, name, Unnumbered(database_at(location)))


@pytest.mark.parametrize("name", cases(persistence.ApplicationRecorderTestCase))
def test_as_an_application_recorder(location, name):
    run_case(persistence.ApplicationRecorderTestCase, name, Recorder(database_at(location)))


@pytest.mark.parametrize("statement", ["UPDATE rollbook_events SET topic = 'x'", "DELETE FROM rollbook_events"])
def test_the_database_refuses_to_change_an_event(location, statement):
    with Table(location) as table:
        table.given("new --system dice")
        with pytest.raises(Refusal, match="never changes"), table.app.book.database.transaction() as connection:
            connection.execute(text(statement))


def test_each_event_is_a_row_of_the_librarys_store_whatever_the_environment_says(location, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "no.such.module")
    with Table(location) as table:
        table.given("new --system athkri", "add Ana", "check Ana = joker 2 3")
    with Table(location) as table:
        rows = table.app.notification_log.select(start=None, limit=10, topics=["athkri.joker.kept/1"])
        assert ([row.state for row in rows], table.sheet("Ana", "joker")) == ([b'{"who":1}'], True)


def test_two_open_books_pick_up_each_others_entries(location):
    with Table(location) as one, Table(location) as two:
        one.given("new --system dice", "add Ana")
        two.given("damage Ana 2")
        one.given("damage Ana 3")
        assert two.when("undo", "entry") == 5
        assert one.sheet("Ana", "damage") == 2


def test_a_load_that_races_a_write_misses_nothing(location, monkeypatch):
    with Table(location) as writer, Table(location) as reader:
        writer.given("new --system dice")
        recorder, notes = reader.app.book.recorder, ["note one", "note two"]
        select = recorder.select_rows

        def write_between_pages(session, *, gt, **bounds):
            while gt and notes:
                writer.given(notes.pop())
            return select(session, gt=gt, **bounds)

        monkeypatch.setattr("rollbook.infrastructure.storage.mapper.PAGE", 3)
        monkeypatch.setattr(recorder, "select_rows", write_between_pages)
        assert reader.when("state", "entry", "warnings") == (3, [])


def test_closing_waits_for_a_thread_that_is_using_its_connection(tmp_path):
    database, started, go_on, found = database_at(str(tmp_path / "book.db")), threading.Event(), threading.Event(), []

    def read():
        with database.connected() as connection:
            started.set()
            go_on.wait(30)
            found.append(connection.execute(text("SELECT 1")).scalar())

    reader, closer = threading.Thread(target=read), threading.Thread(target=database.close)
    reader.start()
    started.wait(30)
    closer.start()
    closer.join(0.1)
    go_on.set()
    for thread in (reader, closer):
        thread.join()
    assert found == [1]

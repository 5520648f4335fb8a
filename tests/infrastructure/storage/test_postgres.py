import select
import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from support.table import Table


def test_a_session_moves_between_sqlite_and_postgresql_with_the_same_receipts(table, postgres):
    table.given("new night --system zuria", "add Iñaki", "check inaki --secret", "export --gm -o there.jsonl")
    with Table(postgres) as club:
        club.given("import there.jsonl", "check inaki", "undo", "export --gm -o back.jsonl")
        table.given("import back.jsonl")
        assert table.exported("--gm") == club.exported("--gm")
        club.refuses("backup x.db", "pg_dump")


def test_a_busy_table_holds_up_only_its_own_session(postgres, monkeypatch):
    monkeypatch.setenv("ROLLBOOK_LOCK_WAIT", "0.3")
    with Table(postgres) as one, Table(postgres) as two:
        one.given("new one --system dice")
        with one.app.book.database.transaction():
            one.given("note not yet committed")
            assert two.given("new two --system dice", "roll d6")["entry"] == 2
            two.given("use one")
            two.refuses("roll d6", "locked")


def test_a_connection_dropped_between_lines_is_made_again(postgres):
    with Table(postgres) as table, psycopg.connect(postgres, autocommit=True) as admin:
        table.given("new --system dice")
        for line, entry in (("roll d6", 2), ("state", 2), ("new --system dice", 1)):
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            assert table.when(line, "entry") == entry


@contextmanager
def relay(address, cut):
    """Passes traffic to the test server. `cut` holds when to drop the line: before or after the next COMMIT."""
    server = urlsplit(address)

    def carry(client):
        with suppress(OSError), client, socket.create_connection((server.hostname, server.port)) as upstream:
            while data := (source := select.select([client, upstream], [], [])[0][0]).recv(65536):
                if source is client and b"COMMIT\0" in data and cut:
                    if cut.pop() == "after":
                        upstream.sendall(data)
                        upstream.recv(65536)
                    return
                (upstream if source is client else client).sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=carry, args=[listener.accept()[0]], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        user = server.netloc.rpartition("@")[0]
        yield f"postgresql://{user}@127.0.0.1:{listener.getsockname()[1]}{server.path}?sslmode=disable"


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_connection_dropped_at_the_commit_records_the_entry_once(postgres, when):
    cut = []
    with relay(postgres, cut) as address, Table(address) as table:
        table.given("new --system dice")
        cut.append(when)
        reply = table.when("roll 5d100")
        assert (cut, reply["entry"]) == ([], 2)
        assert table.when("verify", "ok", "receipt") == (True, reply["receipt"])


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://gm:hunter2@127.0.0.1:{port}/club",
        "postgresql://gm@127.0.0.1:{port}/club?password=hunter2",
        "postgresql://gm:a@hunter2@127.0.0.1:{port}/club",
        "postgresql://gm:hunter2/club",
        "mysql://gm:hunter2@127.0.0.1:{port}/club",
    ],
)
def test_no_message_holds_a_password(shell, address):
    with socket.socket() as nobody_listening:
        nobody_listening.bind(("127.0.0.1", 0))
        status, output, errors = shell("--db", address.format(port=nobody_listening.getsockname()[1]), "state")
    assert (status, errors.count("\n"), "hunter2" in output + errors) == (1, 1, False)


def test_no_remembered_setting_holds_a_password(shell, postgres):
    address = postgres if urlsplit(postgres).password else postgres.replace("@", ":hunter2@")
    assert shell("--db", address, "new", "--system", "dice")[0] == 0
    kept = [f"{path}{path.read_text()}" for path in Path("home").rglob("*") if path.is_file()]
    assert kept and not any(urlsplit(address).password in each for each in kept)

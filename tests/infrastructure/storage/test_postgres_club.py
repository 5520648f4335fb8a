"""PostgreSQL as clubs have it: several roles, old encodings, a pooler, and every way to write an address."""

import os
import re
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import psycopg
import pytest

from rollbook.infrastructure.storage.address import Address
from support.systems import needs_posix, skip_without
from support.table import ROOT, Table

SET_UP, SHARING = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "postgresql.md").read_text("utf-8"), re.DOTALL)


class Club:
    """The manual's club, with a mark on its names, since roles belong to the whole server."""

    def __init__(self, server):
        self.server, self.mark = server, uuid.uuid4().hex

    def run(self, sql, address=None):
        with psycopg.connect(address or self.server, autocommit=True) as admin:
            for statement in re.sub(r"\b(club|gms|ana|iker|guest)\b", rf"\1_{self.mark}", sql).split(";"):
                admin.execute(statement)

    def address(self, role):
        place = urlsplit(self.server).netloc.rpartition("@")[2]
        return f"postgresql://{role}_{self.mark}:change-me@{place}/club_{self.mark}"


@pytest.fixture
def club(postgres_server):
    club = Club(postgres_server)
    club.run(SET_UP)
    yield club
    club.run("DROP DATABASE club WITH (FORCE); DROP ROLE IF EXISTS ana, iker, guest, gms")


def test_two_gms_share_the_book_in_the_manuals_set_up(club):
    with Table(club.address("ana")) as ana, Table(club.address("iker")) as iker:
        ana.given("new crypt --system dice", "roll d6")
        assert iker.given("new inn --system dice", "use crypt", "roll d6")["entry"] == 3
        assert ana.given("use inn", "roll d6", "verify")["ok"]


def test_a_gm_who_did_not_make_the_book_can_dump_it(club):
    if not shutil.which("pg_dump"):
        skip_without("no pg_dump on PATH")
    with Table(club.address("ana")) as ana:
        ana.given("new crypt --system dice")
    dump = subprocess.run(["pg_dump", club.address("iker")], capture_output=True, text=True, timeout=60)
    assert (dump.stderr, "\tcrypt\tdice\t" in dump.stdout) == ("", True)


def test_a_role_outside_the_club_cannot_read_the_seeds_even_if_it_may_connect(club):
    club.run("CREATE ROLE guest LOGIN PASSWORD 'change-me'; GRANT CONNECT ON DATABASE club TO guest")
    with Table(club.address("ana")) as ana:
        ana.given("new --system dice")
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        club.run("SELECT * FROM rollbook_sessions", club.address("guest"))


def test_a_role_that_could_have_made_the_book_can_use_it(club):
    club.run("CREATE ROLE guest LOGIN PASSWORD 'change-me'; GRANT CONNECT ON DATABASE club TO guest")
    club.run("GRANT CREATE ON SCHEMA public TO guest", club.address("ana"))
    with Table(club.address("ana")) as ana, Table(club.address("guest")) as guest:
        ana.given("new crypt --system dice")
        assert guest.given("use crypt", "roll d6")["entry"] == 2


def test_a_book_that_is_one_roles_alone_names_the_cure_and_the_cure_works(club, shell):
    shell("--db", club.address("ana"), "new", "--system", "dice")
    club.run("REVOKE ALL ON ALL TABLES IN SCHEMA public FROM gms", club.address("ana"))
    club.run("REVOKE ALL ON ALL SEQUENCES IN SCHEMA public FROM gms", club.address("ana"))
    status, _, errors = shell("--db", club.address("iker"), "roll", "d6")
    assert (status, errors.count("\n"), "docs/postgresql.md" in errors) == (1, 1, True)
    club.run(SHARING, club.address("ana"))
    assert shell.json("--db", club.address("iker"), "roll", "d6")["entry"] == 2


@pytest.mark.parametrize("postgres", ["SQL_ASCII", "LATIN1", "WIN1251"], indirect=True)
def test_a_database_that_is_not_utf8_holds_any_text(postgres):
    with Table(postgres) as table:
        table.given("new --system dice", "add Łukasz Иван", "note 竜 ñ")
    with Table(postgres) as table:
        assert (list(table.state()["characters"]), table.verify()["ok"]) == (["Łukasz", "Иван"], True)
        assert table.when("explain 3", "text") == "note: 竜 ñ"


@pytest.mark.parametrize(("postgres", "name"), [("SQL_ASCII", "Łódź"), ("LATIN1", "otoño")], indirect=["postgres"])
def test_a_sessions_name_comes_back_as_it_was_typed(postgres, name, shell):
    shell("--db", postgres, "new", name, "--system", "dice")
    assert shell.json("--db", postgres, "state")["session"] == name


@pytest.mark.parametrize("postgres", ["LATIN1"], indirect=True)
def test_a_name_that_the_encoding_lacks_is_refused_in_one_line(postgres):
    with Table(postgres) as table:
        table.given("new --system dice")
        table.refuses("new Łódź --system dice", "encoding")
        assert table.when("sessions", "sessions.#") == 1


@pytest.fixture
def closed_port():
    with socket.socket() as nobody_listening:
        nobody_listening.bind(("127.0.0.1", 0))
        yield nobody_listening.getsockname()[1]


@pytest.fixture
def pooled(postgres):
    """The database behind a PgBouncer whose clients take turns on two connections."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None:
        skip_without("no pgbouncer on PATH")
    server = urlsplit(postgres)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = f"password={server.password}" if server.password else ""
    Path("pgbouncer.ini").write_text(
        f"[databases]\nclub = host={server.hostname} port={server.port or 5432} dbname={server.path[1:]} "
        f"user={server.username} {password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n",
        "utf-8",
    )
    not_as_root = ["-u", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, "-q", *not_as_root, "pgbouncer.ini"]) as pooler:
        try:
            for _ in range(400):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"postgresql://gm@127.0.0.1:{port}/club"
        finally:
            pooler.kill()


@needs_posix("PgBouncer")
def test_tables_share_connections_under_transaction_pooling(pooled):
    with Table(pooled) as one, Table(pooled) as two:
        one.given("new --system dice")
        entries = [table.when("roll d6", "entry") for table in (one, two) * 15]
        assert (entries, two.verify()["ok"]) == (list(range(2, 32)), True)


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://{user}:{password}@127.0.0.1:{closed},{host}:{port}/{name}",
        "postgres://{user}:{password}@{host}:{port},127.0.0.1:{closed}/{name}?target_session_attrs=read-write",
        "postgresql://{user}:{password}@/{name}?host={host},{host}&port={port}",
        "postgresql+psycopg://{user}:{password}@/{name}?host=127.0.0.1:{closed}&host={host}:{port}",
        "host={host} port={port} user={user} password={password} dbname={name}",
        " dbname = '{name}' host=127.0.0.1,{host} port={closed},{port} user={user} password='{password}'",
    ],
)
def test_every_form_of_address_reaches_the_same_book(postgres, closed_port, shell, form):
    server = urlsplit(postgres)
    parts = {"user": server.username, "password": server.password or "hunter2", "name": server.path[1:]}
    address = form.format(host=server.hostname, port=server.port or 5432, closed=closed_port, **parts)
    shell("--db", address, "new", "night", "--system", "dice")
    assert shell.json("--db", postgres, "state")["session"] == "night"
    assert [path.name for path in Path().iterdir()] == ["home"]


@needs_posix("Unix sockets")
@pytest.mark.parametrize(
    "form",
    [
        "postgresql://{user}@{quoted}:{port}/{name}",
        "postgresql:///{name}?host={folder}&port={port}&user={user}",
        "host={folder} port={port} user={user} dbname={name}",
    ],
)
def test_a_socket_is_reached_by_its_folder(postgres, shell, form):
    with psycopg.connect(postgres) as admin:
        folder = admin.execute("SHOW unix_socket_directories").fetchone()[0].split(",")[0]
    server = urlsplit(postgres)
    parts = {"user": server.username, "port": server.port or 5432, "name": server.path[1:]}
    if not Path(folder, f".s.PGSQL.{parts['port']}").exists():
        skip_without("the PostgreSQL server has no socket on this machine")
    shell("--db", form.format(folder=folder, quoted=quote(folder, safe=""), **parts), "new", "x", "--system", "dice")
    assert shell.json("--db", postgres, "state")["session"] == "x"


@pytest.mark.parametrize(
    "form",
    [
        "{place} password=hunter2",
        "password=hunter2 {place}",
        "{place} password='a hunter2'",
        "{place} password=a hunter2",
        "{place} password=a hunter2=b",
        "{place} password='hunter2",
        "{place} password=a://hunter2",
        "{place} user= password=hunter2",
        "{place},password=hunter2",
        "{place} dbname=postgresql://gm:hunter2@127.0.0.1:{port}/club",
        "Host=127.0.0.1;Port={port};Password=hunter2",
        "postgresql:/gm:hunter2@127.0.0.1:{port}/club",
        "postgresql://gm:hunter2@127.0.0..1:{port}/club",
        "gm:hunter2@127.0.0.1:{port}/club",
        "postgresql://gm:hunter2@127.0.0.1:{port},127.0.0.1:{port}/club",
        "postgresql://gm:hunter2,127.0.0.1:{port}/club",
        "postgresql://gm@127.0.0.1:{port}/club?password=a&hunter2=b",
    ],
)
def test_an_address_that_fails_makes_no_file_and_shows_no_password(shell, closed_port, form):
    address = form.format(place=f"host=127.0.0.1 port={closed_port}", port=closed_port)
    status, output, errors = shell("--db", address, "new", "--system", "dice")
    assert (status, errors.count("\n"), "hunter2" in output + errors, list(Path().iterdir())) == (1, 1, False, [])


@pytest.mark.parametrize("name", ["level=3.db", "./user=ana.db", "ana@home.db", "postgres.db"])
def test_a_file_with_an_odd_name_is_still_a_file(shell, name):
    assert (shell("--db", name, "new", "--system", "dice")[0], Path(name).is_file()) == (0, True)
    assert shell.json("--db", Path(name).name, "state")["entry"] == 1


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        (r"host=h password='it\'s a \\'", {"host": "h", "password": "it's a \\"}),
        ("postgresql://[::1]:1,h/club", {"host": "::1,h", "port": "1,", "dbname": "club"}),
        ("postgresql://gm:a%40b/c?,@h", {"user": "gm", "password": "a@b/c?,", "host": "h"}),
    ],
)
def test_an_address_gives_libpqs_parameters(text, parameters):
    assert Address(text).parameters == parameters


def test_both_forms_name_the_same_book_so_its_current_session_is_shared():
    forms = ("postgresql://gm:x@h:1/club?sslmode=require", "host=h port=1 user=gm password=y dbname=club")
    assert {Address(form).label for form in forms} == {"postgresql://gm@h:1/club"}

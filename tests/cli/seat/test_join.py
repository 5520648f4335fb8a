"""`join` from a shell and a pipe, over real connections on loopback."""

import io
import json
import os
import socket
import stat
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from rollbook.infrastructure.files.settings import state_folder
from rollbook.infrastructure.joining import transport
from rollbook.infrastructure.joining.address import read_address
from rollbook.infrastructure.joining.memory import Memory
from rollbook.infrastructure.joining.seat import Seat
from rollbook.infrastructure.joining.watcher import Watcher
from support.joining import CODEC
from support.serving import hosting, port_of
from support.table import PROGRAM


@pytest.fixture
def url(table):
    table.given("new crypt --system d20", "add Ana Bo dex=2 hp=9")
    with hosting() as url:
        yield url


@pytest.fixture
def join(shell, monkeypatch):
    def run(*arguments, lines=()):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        return shell("join", *arguments, "--db", "none.db")

    yield run
    assert not Path("none.db").exists()


def replies(output):
    return [json.loads(line) for line in output.splitlines()]


@contextmanager
def answering(respond):
    """A server that gives each request line to `respond`, and sends the chunks that come of it."""

    def serve():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as line, suppress(OSError):
                    line.settimeout(3)  # A client that has left does not always reset the line.
                    if asked := line.recv(9999):
                        for chunk in respond(asked.decode().split()[1]):
                            line.sendall(chunk)
                        line.shutdown(socket.SHUT_WR) if chunk else line.recv(1)
                    else:
                        return

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/token/"
        finally:
            socket.create_connection(listener.getsockname()).close()
            thread.join()


def http(status, body="", *headers):
    return ["\r\n".join([f"HTTP/1.1 {status} X", *(headers or [f"Content-Length: {len(body)}"]), "", body]).encode()]


def test_a_script_gets_one_reply_for_each_line_and_nothing_else(table, url, join):
    table.given("ask check Ana dex vs 14")
    lines = [
        "check dex vs 12",
        "",
        "# a comment",
        "answer 3",
        "state",
        "odds check dex vs 12",
        "verify",
        "quit",
        "roll d6",
    ]
    status, output, notices = join(url, "--as", "ana", "--json", lines=lines)
    check, answer, state, odds, audit = replies(output)
    assert (status, check["checked"], check["source"], check["who"], answer["call"]) == (0, True, "joint", "Ana", 3)
    assert check.keys() - {"checked", "crossed"} == table.run("check Ana dex vs 12").keys()
    assert (state["entry"], odds, audit["ok"]) == (6, table.run("odds check Ana dex vs 12"), True)
    assert "Waiting for you: Ana dex vs 14. To roll: answer 3" in notices


def test_looking_gives_what_the_players_view_of_the_book_gives(table, url, join):
    table.given("check Ana dex vs 12", "roll d6 --secret", "damage Ana 2")
    lines = ["state", "log --last 2", "explain 3", "history Ana", "receipt"]
    assert replies(join(url, lines=[f"{line} --json" for line in lines])[1]) == [
        table.run(f"{line} --players") for line in lines
    ]


def test_a_refusal_stops_a_script_as_it_stops_play(table, url, join):
    refused = ["undo", "new --system d20", "export -o x.jsonl", "backup x.db", "check Bo dex vs 2", "save", "frob"]
    status, output, _ = join(url, "--as", "Ana", "--json", lines=refused)
    assert (status, [each["line"] for each in replies(output)]) == (1, [1])
    status, output, _ = join(url, "--as", "Ana", "--json", "--keep-going", lines=[*refused, "help"])
    assert (status, ["error" in each for each in replies(output)]) == (1, [True] * len(refused) + [False])
    assert (table.when("receipt", "entry"), list(Path().glob("x.*"))) == (3, [])


def test_the_seat_is_remembered_privately_and_a_run_without_a_name_only_watches(table, url, join):
    for _ in range(2):
        status, output, _ = join(url, "--as", "Ana", lines=["roll d6"])
        assert (status, output.splitlines()[1].strip()) == (
            0,
            "checked: your line, your bits, the key and the faces are ok",
        )
    status, output, errors = join(url, lines=["roll d6"])
    assert (status, output, "only watching" in errors, table.when("receipt", "entry")) == (1, "", True, 5)
    if os.name == "posix":
        kept = state_folder() / "joined"
        assert [stat.S_IMODE(each.stat().st_mode) for each in (kept, *kept.iterdir())] == [0o700, 0o600]


def test_with_no_input_it_checks_and_leaves_and_a_warning_fails_it(table, url, join, shell):
    join(url, "--as", "Ana", lines=["roll d6"])
    receipt = table.when("receipt", "receipt")
    assert join(url, "--as", "Ana")[:2] == (0, f"Checked up to entry 4: ok. Receipt: {receipt}\n")
    assert join(url, "--as", "Ana", "--json")[:2] == (0, "")
    table.given("undo 4")
    status, output, errors = join(url, "--as", "Ana", "--json", lines=["save mine.jsonl"])
    assert (status, replies(output)[0]["warnings"]) == (1, ["Your entry 4 was undone at entry 5."])
    assert "warning: Your entry 4 was undone at entry 5." in errors
    assert Path("mine.jsonl").read_text("utf-8").startswith(table.exported() + '{"witness":')
    assert "Your entry 4 was undone" in shell("verify", "mine.jsonl")[1]


def test_save_replaces_only_what_it_saved_before_unless_forced(url, join):
    Path("notes.txt").write_text("mine")
    lines = ["save mine.jsonl", "roll d6", "save mine.jsonl", "save notes.txt"]
    errors = [each.get("error") for each in replies(join(url, "--as", "Ana", "--json", "--keep-going", lines=lines)[1])]
    assert errors[:3] == [None] * 3 and "--force" in errors[3]
    assert Path("notes.txt").read_text() == "mine"
    join(url, lines=["save notes.txt --force"])
    assert '{"witness":' in Path("notes.txt").read_text("utf-8")


def test_save_never_replaces_a_book_or_a_gms_export(table, url, join):
    table.given("export --gm -o gm.jsonl")
    output = join(url, "--json", "--keep-going", lines=["save book.db", "save gm.jsonl", "save no/such.jsonl"])[1]
    assert ["error" in each for each in replies(output)] == [True] * 3


@pytest.mark.parametrize(
    "address", ["", "Ana", "127.0.0.1:8420", "ftp://127.0.0.1/t/", "http://127.0.0.1:x/t/", "http://[/t", "http:///t/"]
)
def test_a_bad_address_is_a_misuse(join, address):
    status, _, errors = join(address)
    assert (status, "is not a table's address" in errors) == (2, True)


def test_an_address_is_taken_as_people_paste_it():
    whole = read_address("http://127.0.0.1:8420/a-B_c/")
    assert read_address("127.0.0.1:8420/a-B_c") == read_address(" <HTTP://127.0.0.1:8420/a-B_c/?lang=eu#e3> ") == whole


def test_each_way_that_a_real_table_turns_one_away_is_named(table, url, join, monkeypatch):
    with answering(lambda path: pytest.fail("The proxy was used.")) as proxy, hosting(play=False) as closed:
        monkeypatch.setenv("http_proxy", proxy)
        assert "not this table's address" in join(url[:-1] + "x/")[2]
        assert "Nobody is called Zed" in join(url, "--as", "Zed")[2]
        assert "serve --play" in join(closed, "--as", "Ana")[2]
        assert join(closed)[0] == 0
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        status, output, _ = join(f"127.0.0.1:{deaf.getsockname()[1]}/token", "--json")
    assert (status, "cannot be reached" in replies(output)[0]["error"]) == (1, True)


def endless(head, chunk, pause=0):
    yield head
    while True:
        time.sleep(pause)
        yield chunk


@pytest.mark.parametrize(
    ("respond", "saying"),
    [
        (lambda path: http(404), "makes no sense"),
        (lambda path: http(200, "<html>"), "makes no sense"),
        (lambda path: http(200, "[" * 99_999), "makes no sense"),
        (lambda path: [b"SSH-2.0\r\n"], "makes no sense"),
        (lambda path: http(302, "", "Location: /elsewhere/"), "is not followed"),
        (lambda path: http(500), "cannot be used just now"),
        (lambda path: http(429, "", "Retry-After: 9999"), "asks you to wait"),
        (lambda path: http(422, '{"error": "\\u001b[2Jgo away"}'), " [2Jgo away"),
        (lambda path: http(200, "{", "Content-Length: 50"), "cannot be reached"),
        (lambda path: endless(b"HTTP/1.1 200 OK\r\n\r\n", bytes(65_536)), "more than any table would"),
        (lambda path: [b""], "is not answering"),
        (lambda path: endless(b"HTTP/1.1 200 OK\r\nServer: ", b"x", pause=0.02), "is not answering"),
    ],
)
def test_what_is_no_sound_table_gets_one_clear_line(join, monkeypatch, respond, saying):
    monkeypatch.setattr(transport, "LARGEST_REPLY", 1_000_000)
    if saying == "is not answering":
        monkeypatch.setattr(transport, "LONGEST_REPLY", 0.1)
    with answering(respond) as address:
        status, output, errors = join(address)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert saying in errors


def test_two_joins_of_one_user_at_once_raise_no_warning(table, url):
    Path("lines.txt").write_text("roll d20\n" * 8, "ascii")
    command = [*PROGRAM, "join", url, "--as", "Ana", "--json"]
    with open("lines.txt") as one, open("lines.txt") as two:  # noqa: PTH123
        runs = [subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE) for lines in (one, two)]
        played = [each for run in runs for each in replies(run.communicate()[0])]
    assert [run.returncode for run in runs] == [0, 0]
    assert sorted(each["entry"] for each in played) == list(range(4, 20))


def test_a_server_killed_between_the_commit_and_the_news_loses_and_doubles_nothing(table):
    table.given("new --system d20", "add Ana")
    servers, notices = [], []

    def serve(port):
        command = [*PROGRAM, "--json", "serve", "--play", "--port", str(port)]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE))
        return json.loads(servers[-1].stdout.readline())["url"]

    class Killing(transport.Http):
        def send(self, route, body, wait):
            answer = super().send(route, body, wait)
            if route.startswith("play") and len(servers) == 1:
                servers[0].kill()
                servers[0].wait()
                try:
                    return super().send(route, body, wait)
                finally:
                    serve(port_of(address))
            return answer

    try:
        with closing(Memory(None)) as memory:
            watcher = Watcher(Killing(read_address(address := serve(0))), CODEC, memory, "Ana", notices.append)
            watcher.begin()
            (seat := Seat(watcher)).take()
            assert [seat.play("roll d20").recorded.number for _ in range(2)] == [4, 5]
    finally:
        for server in servers:
            server.kill()
            server.communicate()
    assert (len(servers), watcher.witnessing.alarmed, table.when("verify", "ok", "entries")) == (2, False, (True, 5))

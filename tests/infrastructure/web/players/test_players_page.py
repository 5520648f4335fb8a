"""`rollbook serve` on loopback: its address, its routes, and what it keeps from players."""

import json
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.web.shared import server
from support.forging import parsed
from support.serving import Client, ask, hosting, port_of, serving
from support.systems import WINDOWS, skip_without
from support.table import PROGRAM, Table, under_rules_version

MARK = "zanzibar"


@pytest.fixture
def table(table):
    table.given(f"new night --system simbran --seed {MARK}", "add Bruno climb=35", "note Łukasz climbs")
    return table


def token_of(url):
    return url.split("/")[3]


def test_serve_alone_shows_the_table_and_is_read_only(table):
    with serving() as url:
        assert url.startswith("http://127.0.0.1:")
        assert "Łukasz climbs" in ask(url, "").text
        assert ask(url, "export.jsonl").text == table.exported()
        assert "climb=35" in ask(url, "explain/2").text
        assert {ask(url, f"explain/{number}").status for number in ("9", "x", "9" * 5000)} == {404}
        assert ask(url, "", b"roll d6").status == 405
        assert Client(url).post("seat", who="Bruno", id="12345678").refusal == (403, "read-only")


def test_a_wrong_token_opens_no_route(table):
    with hosting() as url:
        wrong = f"{url[:-2]}%C3%A9/"
        for route in ("", "explain/1", "export.jsonl", "news", "view", "entries"):
            assert ask(wrong, route).status == 403
        for route in ("seat", "try", "play"):
            assert ask(wrong, route, {}).refusal == (403, "wrong-address")


def test_a_secret_stays_out_of_every_response_until_it_is_revealed(table):
    table.given("add Troll climb=876543 --npc --secret")
    with hosting() as url:
        bruno = Client(url, "Bruno")
        table.given(f"note --secret {MARK}", f"ask check Bruno climb hidden=-987654:{MARK}", "check Troll climb")
        replies = [bruno.post("try", line="answer"), bruno.play("answer"), bruno.play("check Troll climb")]
        assert [reply.status for reply in replies] == [200, 200, 422]
        replies += [ask(url, route, who=1) for route in ("", "export.jsonl", "news", "view", "entries")]
        replies += [ask(url, f"explain/{number}") for number in range(1, 10)]
        everything = "".join(reply.text for reply in replies)
        seeds = parsed(table.exported("--gm"))[0]["seeds"].values()
        assert not [each for each in (MARK, "987654", "876543", *seeds) if each in everything]
        assert ask(url, "entries", q=MARK)["entries"] == []
        table.given("reveal 6")
        assert MARK in ask(url, "").text


def test_one_address_follows_the_campaign_and_keeps_earlier_evenings_in_reach(table):
    with hosting() as url, ThreadPoolExecutor(1) as elsewhere:
        bruno, night = Client(url, "Bruno"), ask(url, "news")["session"]
        last = table.when("end", "receipt")
        waiting = elsewhere.submit(ask, url, "news", session=night, after=last, wait=25)
        table.given("new dawn --after night", "new unrelated --system dice")
        news, dawn = waiting.result(), ask(url, "news")
        assert (news["ended"], news["records"], news["next"]) == (True, [], dawn["session"])
        assert (dawn["name"], dawn["next"], bruno.play("check climb")["entry"]) == ("dawn", None, 2)
        assert bruno.post("try", line="roll d6", session=night).refusal == (409, "ended")
        assert len(parsed(ask(url, "export.jsonl", session=night).text)) == 5
        assert ask(url, "news", session=table.app.find("unrelated").id).refusal == (404, "not-found")
    with hosting(session="dawn") as again:
        assert token_of(again) == token_of(url)


def test_a_new_token_shuts_out_the_old_address_for_good(table):
    table.given("end", "new dawn --after night")
    with hosting() as url:
        old = token_of(url)
    for options in ({"new_token": True}, {}):
        with hosting(**options) as url:
            assert [ask(each, "news").status for each in (url, url.replace(token_of(url), old))] == [200, 403]


def test_news_comes_in_pages_and_starts_again_for_a_receipt_that_is_not_in_the_log(table, monkeypatch):
    monkeypatch.setattr("rollbook.infrastructure.web.players.news.MOST_RECORDS", 2)
    with hosting() as url:
        first = ask(url, "news", after="2-0000-0000-0000-0000", wait=25)
        rest = ask(url, "news", after=table.when("receipt 2", "receipt"))
        assert (first["after"], first["more"], rest["after"], rest["more"]) == (0, True, 2, False)
        assert "".join(first["records"] + rest["records"]) == table.exported()


def test_seats_and_the_gm_write_to_one_book_at_once(location):
    with closing(Table(location)) as table:
        table.given("new night --system dice", "add P1-4")
        with hosting(location) as url, ThreadPoolExecutor(4) as room:
            seats = list(room.map(lambda at: Client(url, f"P{at}"), range(1, 5)))
            rolls = room.map(lambda seat: [seat.play("roll d20")["entry"] for _ in range(3)], seats)
            notes = [table.when("note meanwhile", "entry") for _ in range(5)]
            assert sorted([*notes, *(entry for each in rolls for entry in each)]) == list(range(7, 24))
            assert ask(url, "export.jsonl").text == table.exported()
        assert table.when("verify", "ok", "rolls.joint") == (True, 12)


def test_a_seats_entry_reaches_those_who_wait_without_a_poll(table, monkeypatch):
    monkeypatch.setattr("rollbook.infrastructure.web.players.campaign.POLL", 600)
    with hosting() as url, ThreadPoolExecutor(1) as elsewhere:
        bruno = Client(url, "Bruno")
        request = bruno.request("roll d6")
        waiting = elsewhere.submit(ask, url, "news", after=request["receipt"], wait=25)
        bruno.post("play", **request)
        assert len(waiting.result(20)["records"]) == 1


def test_an_entry_is_rendered_once_for_all_phones_and_a_first_load_is_bounded(table, monkeypatch):
    table.given("add Ana", *["roll Bruno d6 --times 20"] * 4)
    rendered, part = [], rendering.part
    monkeypatch.setattr(
        rendering, "part", lambda name, *rest, **more: rendered.append(name) or part(name, *rest, **more)
    )
    with hosting() as url:
        assert ask(url, "").text.count('<li id="e') == len(ask(url, "view")["records"]) == rendered.count("entry") == 30
        before = table.when("receipt", "receipt")
        rendered.clear()
        table.given("damage Ana 3")
        views = [ask(url, "view", after=before, shown=before) for _ in range(5)]
        assert sorted(rendered) == ["character", "entry", "gist"]
        assert (list(views[-1]["parts"]), len(views[-1]["entries"])) == (["gist", "who2"], 1)


def test_an_evening_of_the_first_release_can_be_watched_but_has_no_seats(tmp_path, shell, monkeypatch):
    with closing(under_rules_version(1, tmp_path / "book.db")) as table:
        table.given("new night --system simbran", "add Bruno")
        with hosting() as url:
            assert ask(url, "view")["parts"]["choose"] == ""
            assert Client(url).post("seat", who="Bruno", id="12345678").refusal == (422, "refused")
    monkeypatch.setattr(server, "run", lambda served: None)
    assert "can only watch" in shell("serve", "--play", "--port", 0)[2]


def test_ctrl_c_lets_those_who_wait_go_and_stops_quietly(table):
    if WINDOWS:
        skip_without("needs POSIX: SIGINT")
    command = [*PROGRAM, "--json", "serve", "--play", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        try:
            url = json.loads(program.stdout.readline())["url"]
            with closing(HTTPConnection("127.0.0.1", port_of(url), timeout=20)) as waiting:
                waiting.request("GET", f"/{token_of(url)}/news?wait=25&after={table.when('receipt', 'receipt')}")
                assert ask(url, "news").status == 200
                program.send_signal(signal.SIGINT)
                assert json.loads(waiting.getresponse().read())["records"] == []
            assert (program.wait(20), program.stderr.read()) == (0, b"")
        finally:
            program.kill()


def test_lan_listens_on_every_address_and_says_who_can_play(table, shell, monkeypatch):
    asked, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda where: asked.append(where) or create(("127.0.0.1", 0)))
    monkeypatch.setattr("rollbook.infrastructure.web.shared.reach.own_addresses", lambda: ["laptop.example"])
    monkeypatch.setattr(server, "run", lambda served: None)
    status, said, _ = shell("serve", "--lan", "--play")
    assert (status, asked) == (0, [("0.0.0.0", 8420)])
    assert "http://laptop.example:" in said and "take a free character" in said


def test_a_busy_port_and_seats_at_an_export_each_get_one_line(table, shell):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "Choose another with --port" in shell("serve", "--port", busy.getsockname()[1])[2]
    table.export("night.jsonl")
    assert "only for looking" in shell("--from", "night.jsonl", "serve", "--play", "--port", 0)[2]

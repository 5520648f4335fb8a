"""What a seat, a watcher and a nuisance can do over HTTP."""

import socket
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from rollbook import Refusal
from rollbook.domain.games.shipped import SHIPPED_USAGES
from rollbook.domain.syntax.usage import SHARED
from rollbook.infrastructure.commands.group import Commands
from rollbook.infrastructure.web.players.limits import Allowance, Limits, Rate
from support.serving import Client, Reply, ask, hosting, port_of

PLENTY = Rate(10_000, 1, 64)
OWN = (
    "check {} luck vs 30",
    "chip {}",
    "joker {} face",
    "roll {} d6",
    "spend {} slots",
    "discard {} As",
    "give {} 2s to Carla",
    "cut {} walrus",
)


@pytest.fixture
def table(table):
    table.given("new night --system athkri", "add Ana Bruno Carla luck=3 slots=3/3")
    return table


def test_of_every_command_a_seat_writes_only_its_own_and_a_watcher_nothing(table):
    table.given("deck poker", "draw Ana 2 = As 2s", "draw Bruno 2 = 3s 4s", "check Ana = joker 4 9")
    usages = [*SHARED.values(), *(usage for own in SHIPPED_USAGES.values() for usage in own)]
    examples = [usage.example for usage in usages]
    verbs = {*Commands(SHIPPED_USAGES).list_commands(None), *(usage.verb for usage in usages)}
    allowed = {line.split()[0] for line in OWN} | {"answer", "dispute", "propose"}
    lines = [line for line in examples if line.split()[0] not in allowed]
    lines += [f"{verb} {rest}" for verb in verbs - allowed for rest in ("", "Ana", "Bruno 3")]
    lines += [line.format("Bruno") for line in OWN] + ["roll gm d6", "roll party d6", "roll Ana d6 --secret"]
    with hosting(limits=Limits(PLENTY, PLENTY)) as url:
        ana, watcher = Client(url, "Ana"), Client(url)
        table.given("ask roll Bruno d6")
        before = table.when("receipt", "receipt")
        for line in lines:
            refusal = (409, "changed") if line.strip() == "next" else (422, "refused")
            assert ana.post("try", line=line).refusal == refusal, line
            assert ana.post("play", line=line, id="12345678", receipt=before).refusal == refusal, line
        assert [ana.play(line).status for line in ("answer 8", "dispute 3 --by Bruno")] == [422, 422]
        own = [*(line.format("Ana") for line in OWN), "dispute 3"]
        for line in [*own, "answer 8", *examples]:
            assert watcher.post("play", line=line, id="12345678").refusal == (403, "unseated"), line
        assert table.when("receipt", "receipt") == before
        own[0] += " = 2 3 4"
        assert [(line, reply.text) for line in own if (reply := ana.play(line)).status != 200] == []
    assert table.when("verify", "ok", "entries") == (True, 8 + len(own))


def test_a_request_sent_again_after_a_restart_is_recorded_once(table):
    with hosting() as url:
        ana = Client(url, "Ana")
        request = ana.request("roll d20")
        first = ana.post("play", **request)
    with hosting() as ana.url:
        again = ana.post("play", **request)
    assert (first["repeated"], again["repeated"], again["receipt"]) == (False, True, first["receipt"])


def test_real_faces_are_asked_for_one_at_a_time(table):
    with hosting() as url:
        ana = Client(url, "Ana")
        needs = ana.post("try", line="roll 2d4 # why", faces=[["", False], ["3", False]])["needs"]
        tried = ana.post("try", line="roll 2d4 # why", faces=[["", False], ["3", False], ["1", False]])
        assert (needs["words"], tried["line"], tried["plan"]) == (list("1234"), "roll 2d4 = 3 1 # why", "")
        assert ana.post("try", line='roll "', faces=[["3", False]]).refusal == (422, "refused")


def test_oversized_malformed_and_foreign_requests_are_refused_and_write_nothing(table):
    with hosting() as url:
        ana = Client(url, "Ana")
        good, before = {"secret": ana.secret, **ana.request("roll d6")}, table.run("receipt")
        for body in (b"", b"{", b"[]", b"\xff", b"[" * 4000, b'{"secret":"\\ud800"}', {}, good | {"line": 7}):
            assert ask(url, "play", body).refusal == (400, "malformed"), body
        assert ask(url, "play", good, {"Content-Type": "text/plain"}).refusal == (400, "malformed")
        for origin in ("http://elsewhere.example", "null", "http://[", "http://127.0.0.1:1"):
            assert ask(url, "play", good, {"Origin": origin}).refusal == (403, "foreign")
        assert ask(url, "play", good | {"line": "x" * 5000}).refusal == (413, "too-large")
        for odd in ({"line": "roll d6 # " + "x" * 400}, {"line": "roll \0"}, {"line": ""}, {"id": "?"}, {"bits": "zz"}):
            assert ask(url, "play", good | odd).refusal == (422, "refused"), odd
        assert ask(url, "play", good | {"receipt": "²-0"}).refusal == (409, "diverged")
        for query in ({"wait": "nan"}, {"wait": "soon"}, {"who": "-1"}):
            assert ask(url, "view", **query).refusal == (400, "malformed")
        assert ask(url, "news", after="²" * 5000)["after"] == 0
        assert table.run("receipt") == before
        assert ask(url, "play", good, {"Origin": url.rsplit("/", 2)[0]}).status == 200


def begun(url, framing, start):
    connection = socket.create_connection(("127.0.0.1", port_of(url)), 20)
    head = f"POST {urlsplit(url).path}play HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n{framing}\r\n\r\n"
    connection.sendall(head.encode() + start)
    return closing(connection)


def reply_on(connection):
    with closing(HTTPResponse(connection)) as response:
        response.begin()
        return Reply(response)


def test_slow_and_endless_bodies_are_cut_off_while_others_play_on(table):
    with hosting(limits=Limits(body_seconds=1)) as url, ExitStack() as held:
        slow = [held.enter_context(begun(url, "Content-Length: 99", b"{")) for _ in range(10)]
        assert Client(url, "Ana").play("roll d6").status == 200
        assert {reply_on(each).refusal for each in slow} == {(408, "too-slow")}
        for framing, start in (
            ("Content-Length: 9999999", b""),
            ("Transfer-Encoding: chunked", b"fffff\r\n" + b" " * 5000),
        ):
            with begun(url, framing, start) as endless:
                assert reply_on(endless).refusal == (413, "too-large")


def test_a_flood_from_a_seat_or_a_stranger_is_refused_and_the_others_play_on(table):
    few = Rate(5, 0.01, 4)
    with hosting(limits=Limits(few, few)) as url:
        ana, stranger = Client(url, "Ana"), Client(url)
        for client, usual in ((ana, 200), (stranger, 403)):
            replies = [client.post("try", line="roll d6") for _ in range(7)]
            assert [reply.status for reply in replies] == [usual] * 5 + [429] * 2
            assert replies[-1]["code"] == "too-often" and int(replies[-1].headers["Retry-After"]) > 1
        assert Client(url, "Bruno").play("roll d6").status == 200


def test_a_class_behind_one_address_is_seated_and_answers_a_call(table):
    table.given("add P1-30")
    with hosting() as url:
        pupils = [Client(url, f"P{at}") for at in range(1, 31)]
        table.given("ask check party vs 8")
        assert {pupil.play("answer").status for pupil in pupils} == {200}


def test_whoever_waits_as_long_as_they_are_told_gets_through():
    now = [0.0]
    allowance, done = Allowance(Rate(3, 0.4, 1), lambda: now[0]), []
    for _ in range(7):
        try:
            with allowance.spent_by("ana"), pytest.raises(Refusal), allowance.spent_by("ana"):
                pass
            done.append(True)
        except Refusal as refusal:
            now[0] += refusal.fields["wait"]
            done.append(False)
    assert done == [True, True, True, False, True, False, True]

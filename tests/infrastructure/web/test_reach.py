"""Reaching the table: on its own network, and behind a proxy."""

import http.client
import socket
import ssl
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from rollbook.infrastructure.web.players import asking
from rollbook.infrastructure.web.shared import reach, server
from support.proxies import NAMES, free_port, proxy
from support.screen import screen_on
from support.serving import port_of


def get(url, source="127.0.0.1", **headers):
    parts, context = urlsplit(url), ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection = http.client.HTTPSConnection(parts.hostname, parts.port, context=context, source_address=(source, 0))
    with closing(connection):
        connection.request("GET", parts.path, headers=headers)
        return connection.getresponse().status


@contextmanager
def online(table, name):
    table.given("new night --system d20", 'add Ana hp=9 sword="attack d20; damage 3"', "add Orc hp=9 ac=1 --npc")
    port = free_port()
    with (
        screen_on("book.db", public_url=f"https://127.0.0.1:{port}") as screen,
        proxy(name, port, port_of(screen.other_urls[0])),
    ):
        yield screen


@pytest.mark.parametrize("name", NAMES)
def test_a_phone_takes_a_seat_and_its_turn_through_a_proxy(table, phone, name):
    with online(table, name) as screen:
        assert screen.players_url.startswith("https://")
        ana = phone(ignore_https_errors=True).open(screen.players_url).take("Ana")
        table.given("initiative Ana=2 Orc=1")
        ana.catch_up(table)
        assert table.when(f"explain {ana.roll('act sword on Orc')}", "source") == "joint"
        ana.is_calm()
        token = urlsplit(screen.url).path
        assert get(f"https://127.0.0.1:{port_of(screen.players_url)}{token}") in (403, 404)


@pytest.mark.parametrize("name", NAMES[:2])
def test_each_player_behind_a_proxy_has_their_own_limit_and_cannot_claim_another(table, monkeypatch, name):
    senders, sender = [], asking.sender
    monkeypatch.setattr(asking, "sender", lambda request: senders.append(sender(request)) or senders[-1])
    with online(table, name) as screen:
        for source in ("127.0.0.2", "127.0.0.3"):
            assert get(f"{screen.players_url}export.jsonl", source, **{"X-Forwarded-For": "203.0.113.9"}) == 200
    assert set(senders) == {"127.0.0.2", "127.0.0.3"}


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_proxy_that_is_pointed_at_the_screen_gets_nothing(table, name):
    port = free_port()
    with screen_on("book.db") as screen, proxy(name, port, port_of(screen.url)):
        assert get(f"https://127.0.0.1:{port}{urlsplit(screen.url).path}") == 403


@pytest.mark.parametrize(("client", "believed"), [("127.0.0.1", "203.0.113.9"), ("192.168.1.7", "192.168.1.7")])
def test_only_a_proxy_on_this_machine_is_believed(client, believed):
    async def site(scope, receive, send):
        pass

    scope = {"client": (client, 1), "path": "/", "headers": [(b"x-forwarded-for", b"10.0.0.1, 203.0.113.9")]}
    with pytest.raises(StopIteration):
        reach.BehindProxy(site, "https://table.example.org")(scope, None, None).send(None)
    assert scope["client"][0] == believed


def test_the_rooms_network_comes_before_a_vpn(monkeypatch):
    adapters = {"lo": "127.0.0.1", "tun0": "10.8.0.2", "docker0": "172.17.0.1", "eth0": "8.8.4.4", "wlan0": "10.0.0.5"}
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(reach.ifaddr, "get_adapters", lambda: found)
    assert reach.own_addresses() == ["10.0.0.5", "172.17.0.1", "10.8.0.2", "8.8.4.4"]


def test_a_busy_port_is_said_aloud(table, shell, monkeypatch):
    table.given("new night --system dice")
    monkeypatch.setattr(server, "run", lambda served: None)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(server, "USUAL_PORT", port := busy.getsockname()[1])
        assert f"Port {port} is busy" in "".join(shell("serve")[1:])
        assert "with --players-port" in shell("screen", "--no-browser", "--port", 0, "--players-port", port)[2]


@pytest.mark.parametrize("url", ["http://table.example.org", "https://", "https://a.example/?x", "https://u@a.example"])
def test_a_public_address_is_plain_https(table, shell, url):
    table.given("new night --system dice")
    assert "takes an https address" in shell("serve", "--port", 0, "--public-url", url)[2]

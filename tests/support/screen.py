"""The GM's screen, served on loopback by a thread of this process."""

import base64
import html
import http.client
import json
import re
import secrets
import socket
import threading
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from rollbook.cli.commands.screen import opened
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.web.shared.reach import reach_of
from rollbook.infrastructure.web.shared.server import Server

LAPTOP = {"width": 1366, "height": 768}


def fetch(url, body=None, **headers):
    """The status, the text and the headers of the reply."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=60)
    try:
        content = body if isinstance(body, bytes | None) else json.dumps(body)
        connection.request("GET" if body is None else "POST", f"{parts.path}?{parts.query}", content, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode(), reply.headers
    finally:
        connection.close()


class Screen:
    """Speaks to it as its page does."""

    def __init__(self, addresses):
        self.url, self.players_url = addresses.url, addresses.players_url
        self.other_urls = addresses.others

    def board(self, query=""):
        status, text, _ = fetch(f"{self.url}board?{query}")
        assert status == 200, text
        return text

    def order(self, line, files=(), **more):
        session, last = re.search(r'data-session="(\w*)" data-last="(\d+)"', self.board("panel=downloads")).groups()
        uploads = [{"name": name, "content": base64.b64encode(data).decode()} for name, data in dict(files).items()]
        return {
            "id": secrets.token_hex(8),
            "line": line,
            "session": session,
            "seen": int(last),
            "uploads": uploads,
        } | more

    def send(self, order):
        status, text, _ = fetch(f"{self.url}run", order)
        assert status == 200, text
        answer = json.loads(text)
        return answer | {"text": html.unescape(re.sub("<[^>]*>", "", answer.get("html", "")))}

    def run(self, line, files=(), **more):
        return self.send(self.order(line, files, **more))

    def seat(self, name):
        return Phone(self.players_url, name)


class Phone:
    """A seat, through the players' routes."""

    def __init__(self, url, name):
        self.url, self.secret = url, secrets.token_hex(16)
        self._post("seat", id=secrets.token_hex(8), who=name)

    def news(self):
        return json.loads(fetch(f"{self.url}news?wait=0")[1])

    def _post(self, route, **body):
        body |= {"session": self.news()["session"], "secret": self.secret}
        status, text, _ = fetch(self.url + route, body, **{"Content-Type": "application/json"})
        assert status == 200, text
        return json.loads(text)

    def play(self, line, receipt):
        trial = self._post("try", line=line)
        joint = {"commitment": trial["commitment"], "plan": trial["plan"], "bits": secrets.token_hex(32)}
        return self._post(
            "play", id=secrets.token_hex(8), line=line, receipt=receipt, **(joint if trial["plan"] else {})
        )


@contextmanager
def screen_on(location, games=None, public_url=None, **options):
    with (
        socket.create_server(("127.0.0.1", 0)) as own,
        socket.create_server(("127.0.0.1", 0)) as players,
        closing(Workspace(Options(str(location), **options), games=games)) as workspace,
    ):
        addresses, served = opened(workspace, own, players, reach_of(players, 0, public_url=public_url))
        server = Server(served)
        thread = threading.Thread(target=server.serve_until_stopped)
        thread.start()
        try:
            yield Screen(addresses)
        finally:
            server.should_exit = True
            thread.join()

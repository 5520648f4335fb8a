"""The players' server on loopback: as the program, or in a thread of the test's own process."""

import json
import secrets
import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.web.players.site import PlayersSite
from rollbook.infrastructure.web.shared import server
from support.table import PROGRAM


@contextmanager
def serving(port=0, *options):
    command = [*PROGRAM, "--json", "serve", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        try:
            yield json.loads(program.stdout.readline())["url"]
        finally:
            program.terminate()


@contextmanager
def hosting(location="book.db", *, port=0, session=None, play=True, **options):
    """It opens the book for itself, as another process would."""
    with closing(Rollbook(str(location))) as app, server.listen_on("127.0.0.1", port, server.USUAL_PORT) as listener:
        site = PlayersSite(app, Access(app.find(session) if session else app.listings()[-1]), play=play, **options)
        running = server.Server([(site, listener)])
        thread = threading.Thread(target=running.serve_until_stopped)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/{site.token}/"
        thread.start()
        try:
            yield url
        finally:
            running.should_exit = True
            thread.join()


def port_of(url):
    return urlsplit(url).port


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.text = response.status, response.headers, response.read().decode()

    def __getitem__(self, field):
        return json.loads(self.text)[field]

    @property
    def refusal(self):
        return self.status, self["code"]


def ask(url, route, body=None, headers=None, **query):
    """A POST if there is a body, which is sent as it is if it is bytes."""
    sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
    with closing(HTTPConnection("127.0.0.1", port_of(url), timeout=60)) as connection:
        path = f"{urlsplit(url).path}{route}?{urlencode(query)}"
        headers = {"Content-Type": "application/json", **(headers or {})}
        connection.request("GET" if body is None else "POST", path, sent, headers)
        return Reply(connection.getresponse())


class Client:
    """A seat, or a watcher who pretends to have one, over HTTP."""

    def __init__(self, url, name=None):
        self.url, self.secret = url, secrets.token_hex(16)
        if name:
            assert self.post("seat", who=name, id=secrets.token_hex(8)).status == 200

    def post(self, route, **fields):
        return ask(self.url, route, {"secret": self.secret, **fields})

    def request(self, line):
        """What is sent to play a line. One that was refused when it was tried is sent all the same."""
        tried, news = self.post("try", line=line), ask(self.url, "view")
        fields = {"id": secrets.token_hex(8), "line": line, "session": news["session"], "receipt": news["receipt"]}
        if json.loads(tried.text).get("plan"):
            fields |= {"plan": tried["plan"], "commitment": tried["commitment"], "bits": secrets.token_hex(32)}
        return fields

    def play(self, line):
        return self.post("play", **self.request(line))

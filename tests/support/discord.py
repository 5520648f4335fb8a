"""A stand-in for a Discord webhook, on loopback."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "s3cret-t0ken"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        chat.requests.append((time.time(), self.path, self.headers, body))
        chat.is_open.wait(60)
        status, reply = chat.replies.pop(0) if chat.replies else (200, {"id": "1"})
        if status is None:
            return
        if status == 200:
            chat.messages.append(body["content"])
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in():
    """It gives its `replies` first, of which a status of None hangs up. It is slow while `is_open` is clear."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as chat:
        chat.requests, chat.messages, chat.replies, chat.is_open = [], [], [], threading.Event()
        chat.address = f"http://127.0.0.1:{chat.server_port}/api/webhooks/1/{TOKEN}"
        chat.is_open.set()
        threading.Thread(target=chat.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield chat
        finally:
            chat.is_open.set()
            chat.shutdown()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)

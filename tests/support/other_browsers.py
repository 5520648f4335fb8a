"""Debian's Firefox and WebKit, which Playwright cannot drive.

Both take WebDriver commands: Firefox through its own Marionette, since Debian has no geckodriver, and WebKit through
WebKitWebDriver. Each is given a proxy that refuses every connection, so it reaches loopback and nothing else.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from support.systems import WINDOWS, skip_without

NAMES = ("firefox", "webkit")
PATIENCE = 60
LOOPBACK = "127.0.0.1"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


class BrowserError(Exception):
    pass


class Browser:
    """A script is a JavaScript expression. If it gives a promise, that is awaited."""

    def __init__(self, send):
        self._send = send

    def open(self, url):
        self._send("Navigate", "url", {"url": url})

    def resize(self, width, height):
        self._send("SetWindowRect", "window/rect", {"width": width, "height": height})

    def click(self, css):
        self.wait_for(f"document.querySelector({json.dumps(css)})?.getClientRects().length")
        element = self._send("FindElement", "element", {"using": "css selector", "value": css})[ELEMENT]
        self._send("ElementClick", f"element/{element}/click", {"id": element})

    def run(self, script):
        return self._send("ExecuteScript", "execute/sync", {"script": f"return ({script});", "args": []})

    def wait_for(self, script):
        return _until(lambda: self.run(script), script)


@contextmanager
def other_browser(name):
    if WINDOWS:
        skip_without("needs POSIX: process groups")
    with ExitStack() as held:
        home = held.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        nowhere = held.enter_context(socket.socket())
        nowhere.bind((LOOPBACK, 0))  # Held, and never listened on.
        yield Browser({"firefox": _firefox, "webkit": _webkit}[name](held, Path(home), nowhere.getsockname()[1]))


def _firefox(held, home, proxy):
    program = _program("firefox-esr", "firefox")
    settings = {**QUIET_FIREFOX, "marionette.port": 0, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        settings |= {f"network.proxy.{scheme}": LOOPBACK, f"network.proxy.{scheme}_port": proxy}
    lines = [f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in settings.items()]
    (home / "user.js").write_text("".join(lines), "utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    held.enter_context(_running(command, home, {"MOZ_CRASHREPORTER_DISABLE": "1"}))
    port = _until(lambda: (home / "MarionetteActivePort").read_text("utf-8"), "Firefox to start")
    connection = held.enter_context(socket.create_connection((LOOPBACK, int(port)), PATIENCE))
    stream = held.enter_context(connection.makefile("rb"))

    def receive():
        length = b""
        while (byte := stream.read(1)) not in (b":", b""):
            length += byte
        if not length:
            raise BrowserError("Firefox has gone")
        return json.loads(stream.read(int(length)))

    def send(command, _path, arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        connection.sendall(b"%d:%b" % (len(message), message))
        _, _, error, result = receive()
        if error:
            raise BrowserError(error["message"])
        return (result or {}).get("value")

    receive()
    send("NewSession", "", {})
    return send


def _webkit(held, home, proxy):
    driver, screen = _program("WebKitWebDriver"), _program("Xvfb")
    command = [screen, "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1024x900x24"]
    display = held.enter_context(_running(command, home, {}, subprocess.PIPE)).stdout.readline().decode().strip()
    # On a busy machine the driver now and then never answers as it starts. Another driver does.
    for patience in (5, 10, 20):
        with suppress(TimeoutError), ExitStack() as attempt:
            send = _webkit_session(attempt, driver, display, home, proxy, patience)
            held.push(attempt.pop_all())
            return send
    return _webkit_session(held, driver, display, home, proxy, PATIENCE)


def _webkit_session(held, driver, display, home, proxy, patience):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    settings = {"DISPLAY": f":{display}", "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    held.enter_context(_running([driver, f"--host={LOOPBACK}", f"--port={port}"], home, settings))

    def request(method, path, arguments=None, timeout=PATIENCE):
        with closing(HTTPConnection(LOOPBACK, port, timeout=timeout)) as connection:
            connection.request(method, path, arguments and json.dumps(arguments))
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise BrowserError(value["message"])
        return value

    _until(lambda: request("GET", "/status", timeout=patience), "WebKitWebDriver to start")
    refusing = f"{LOOPBACK}:{proxy}"
    route = {"proxyType": "manual", "httpProxy": refusing, "sslProxy": refusing, "noProxy": [LOOPBACK, "localhost"]}
    session = request("POST", "/session", {"capabilities": {"alwaysMatch": {"proxy": route}}}, patience)["sessionId"]
    return lambda _command, path, arguments: request("POST", f"/session/{session}/{path}", arguments)


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or skip_without(f"no {names[0]} on PATH")


@contextmanager
def _running(command, home, settings, output=subprocess.DEVNULL):
    """In a process group of its own, so that its children end with it."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), **settings}
    with subprocess.Popen(
        command, env=environment, stdout=output, stderr=subprocess.DEVNULL, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _until(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, FileNotFoundError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise BrowserError(f"Gave up waiting for {what}")

"""More phones than the system has files for."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from support.serving import Client, ask, port_of
from support.systems import needs_posix

SHORT_OF_FILES = (
    "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)); "
    "from rollbook.cli.main import main; main()"
)


@needs_posix("a limit on open files")
@pytest.mark.parametrize("waiting", [True, False], ids=["waiting for news", "silent"])
def test_a_crowd_locks_nobody_out_and_prints_nothing(table, tmp_path, waiting):
    receipt = table.given("new night --system dice", "add Ana", "receipt")["receipt"]
    command = [sys.executable, "-c", SHORT_OF_FILES, "--json", "serve", "--play", "--port", "0"]
    with ExitStack() as stack:
        errors = stack.enter_context((tmp_path / "errors").open("wb"))
        program = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors))
        stack.callback(program.terminate)
        url = json.loads(program.stdout.readline())["url"]
        request = f"GET {urlsplit(url).path}news?after={receipt}&wait=25 HTTP/1.1\r\nHost: table\r\n\r\n"
        for _ in range(270):
            crowding = stack.enter_context(socket.create_connection(("127.0.0.1", port_of(url)), timeout=60))
            crowding.sendall(request.encode() if waiting else b"")
        assert ask(url, "").status == 200
        assert Client(url, "Ana").play("roll d6")["entry"] == 4
    assert (tmp_path / "errors").read_text() == ""

import json
import subprocess
from contextlib import contextmanager

from support.table import PROGRAM


@contextmanager
def serving(port=0):
    with subprocess.Popen([*PROGRAM, "--json", "serve", "--port", str(port)], stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()

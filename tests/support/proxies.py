"""Caddy and nginx on loopback, each ending HTTPS in front of one port."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from support.systems import skip_without

CADDY = """{{
    admin off
    auto_https off
    default_bind 127.0.0.1
}}
https://:{port} {{
    tls {folder}/cert.pem {folder}/key.pem
    reverse_proxy 127.0.0.1:{target}
}}
"""
NGINX = """daemon off; master_process off; pid {folder}/pid; error_log {folder}/log;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
        location / {{ proxy_pass http://127.0.0.1:{target}; {more} }}
    }}
}}
"""
NAMES = ("caddy", "nginx", "bare nginx")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def proxy(name, port, target):
    """Bare nginx adds no header."""
    folder = Path(f"proxy{port}").resolve()
    folder.mkdir()
    program = shutil.which(name.split()[-1], path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and shutil.which("openssl")):
        skip_without(f"no {name} or no openssl on PATH")
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1"
    subprocess.run(
        [*certify.split(), "-keyout", "key.pem", "-out", "cert.pem"], cwd=folder, check=True, capture_output=True
    )
    more = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;" if name == "nginx" else ""
    settings = folder / "Caddyfile" if name == "caddy" else folder / "nginx.conf"
    settings.write_text(
        (CADDY if name == "caddy" else NGINX).format(folder=folder, port=port, target=target, more=more), "utf-8"
    )
    arguments = ["run", "--config", settings] if name == "caddy" else ["-e", folder / "log", "-c", settings]
    with subprocess.Popen([program, *arguments], stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield
        finally:
            process.terminate()

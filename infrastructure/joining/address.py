"""A table's address, as `serve` prints it and as people paste it."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.domain.kernel.value import Value

_PATH = re.compile(r"(?:/[0-9A-Za-z_~-][0-9A-Za-z_~.-]{0,199}){1,8}")
_HOST = re.compile(r"[0-9A-Za-z_.:%-]+")


class Address(Value):
    secure: bool
    host: str
    port: int
    path: str
    """It ends in the token and a slash."""

    @property
    def token(self) -> str:
        return self.path.split("/")[-2]

    @property
    def place(self) -> str:
        """Fit to show: it holds no token."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def read_address(typed: str) -> Address:
    text = typed.strip().strip("<>")
    with suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, path = (parts.hostname or "").encode("idna").decode(), parts.path.rstrip("/")
        if parts.scheme in ("http", "https") and _HOST.fullmatch(host) and _PATH.fullmatch(path) and not parts.username:
            secure = parts.scheme == "https"
            return Address(secure, host, parts.port or (443 if secure else 80), f"{path}/")
    raise Misuse(
        tr(
            "{text} is not a table's address. Give all that the GM's serve prints, as in: {example}",
            text=short(typed) or '""',
            example="join http://192.168.1.20:8420/TOKEN/",
        )
    )

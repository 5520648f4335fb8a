"""A PostgreSQL server's address, as a URL or as libpq's keywords. No refusal quotes it: it may hold a password."""

import re
from urllib.parse import unquote

from sqlalchemy import URL, exc, make_url

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal

_AUTHORITY = re.compile(r"([^:]+://(?:[^:/]*(?::[^@]*)?@)?)([^/?]*)(.*)", re.DOTALL)
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:\[\]]*))(?::([0-9]*))?")
_KEYWORD = re.compile(r"\s*(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(?!')((?:[^\s\\]|\\.)*))\s*", re.DOTALL)
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_SHOWN = ("host", "hostaddr", "port", "dbname", "options", "service")


class Address:
    def __init__(self, text: str) -> None:
        try:
            url = _from_keywords(text) if _KEYWORD.match(text) or "://" not in text else _from_url(text)
            self.parameters = _parameters(url)
            """By libpq's names."""
        except (exc.ArgumentError, ValueError):
            raise not_an_address() from None
        shown = {key: value for key, value in url.query.items() if key in _SHOWN}
        self.label = str(URL.create("postgresql", url.username, None, url.host, url.port, url.database, shown))
        self._passwords = [url.password, *(v for k, vs in url.normalized_query.items() if "password" in k for v in vs)]

    def without_passwords(self, text: str) -> str:
        for password in filter(None, self._passwords):
            text = re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", "***", text)
        return text


def not_an_address() -> Refusal:
    return Refusal(
        tr(
            "That is not a PostgreSQL address. Type postgresql://USER@HOST:PORT/DATABASE, with %40 for an @ in a "
            'password, or "host=HOST user=USER dbname=DATABASE".'
        )
    )


def _from_url(text: str) -> URL:
    found = _AUTHORITY.fullmatch(text)
    if not found or "@" in found[2] or text.partition("?")[0].count("@") > 1:
        raise ValueError
    start, hosts, rest = found.groups()
    if "," not in hosts and "%" not in hosts:
        return make_url(text)
    # SQLAlchemy takes several hosts, or a socket's folder, only in the query.
    return make_url(start + rest).update_query_dict(_hosts_and_ports(hosts.split(",")))


def _hosts_and_ports(places: list[str]) -> dict[str, str]:
    hosts, ports = [], []
    for place in places:
        if not (found := _HOST.fullmatch(place)):
            raise ValueError
        hosts.append(unquote(found[1] or found[2]))
        ports.append(found[3] or "")
    return {"host": ",".join(hosts), "port": ",".join(ports)} if any(ports) else {"host": ",".join(hosts)}


def _from_keywords(text: str) -> URL:
    given, at = {}, 0
    while at < len(text):
        if not (found := _KEYWORD.match(text, at)):
            raise ValueError
        given[found[1]], at = _ESCAPED.sub(r"\1", found[2] or found[3] or ""), found.end()
    user, password, database = (given.pop(key, None) for key in ("user", "password", "dbname"))
    if "://" in (database or "") or any("=" in (value or "") for value in (user, database, given.get("service"))):
        raise ValueError  # As in `user= password=x`, which would show the password as a name.
    host, port = given.get("host", ""), given.get("port", "")
    if not re.fullmatch(r"[\w.-]+", host) or "," in port:
        return URL.create("postgresql", user, password, database=database, query=given)
    others = {key: value for key, value in given.items() if key not in ("host", "port")}
    return URL.create("postgresql", user, password, host, int(port) if port else None, database, others)


def _parameters(url: URL) -> dict[str, str]:
    named = {"user": url.username, "password": url.password, "host": url.host, "port": url.port, "dbname": url.database}
    parameters = {key: str(value) for key, value in named.items() if value}
    parameters |= {key: values[-1] for key, values in url.normalized_query.items()}
    hosts = url.normalized_query.get("host", ())
    if len(hosts) > 1 or (hosts and re.fullmatch("[^:,]+:[0-9]+", hosts[0])):
        parameters |= _hosts_and_ports(list(hosts))
    places = parameters.get("host", "") + parameters.get("hostaddr", "")
    if "=" in places or not re.fullmatch("[0-9,]*", parameters.get("port", "")):
        raise ValueError
    for host in parameters.get("host", "").split(","):
        if not host.startswith("/"):
            host.encode("idna")  # Or psycopg's look-up raises this ValueError, as for `db..example.org`.
    return parameters

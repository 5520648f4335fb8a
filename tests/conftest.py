import json
import os
import shutil
import uuid

import pytest
from hypothesis import HealthCheck, settings

from rollbook.cli import main
from support.table import Table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may touch the user's own book or settings."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home" / name.lower()))
    monkeypatch.setenv("ROLLBOOK_DB", str(tmp_path / "book.db"))
    monkeypatch.setenv("ROLLBOOK_DEBUG", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path / "book.db") as table:
        yield table


@pytest.fixture
def shell(capsys):
    """Runs the program in this process, and gives its exit status, output and errors."""

    def run(*arguments):
        status = main.run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    run.json = lambda *arguments: json.loads(run("--json", *arguments)[1])
    return run


def skip_without(reason):
    """CI sets ROLLBOOK_TEST_EVERYTHING, so that a missing server or browser cannot pass unseen."""
    (pytest.fail if os.environ.get("ROLLBOOK_TEST_EVERYTHING") else pytest.skip)(reason)


@pytest.fixture
def postgres():
    """The address of an empty database of this test's own."""
    server = os.environ.get("ROLLBOOK_TEST_POSTGRES")
    if not server:
        skip_without("no PostgreSQL server: set ROLLBOOK_TEST_POSTGRES to the address of a scratch one")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return request.getfixturevalue("postgres") if request.param == "postgres" else str(tmp_path / "book.db")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        skip_without("no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 390, "height": 844})
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    yield page
    context.close()
    assert errors == []

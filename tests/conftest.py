import json
import os
import shutil
import uuid
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from rollbook.cli import main
from rollbook.infrastructure.application import questions
from support.systems import skip_without
from support.table import Table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

TEST_EXTRA = {"Crypto", "babel", "build", "icepool", "markdown_it", "pexpect", "playwright", "psycopg", "pyte"}


class Module(pytest.Module):
    """Where only part of the test extra is installed, a file that imports the rest is skipped."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            missing = getattr(error.__cause__, "name", None)
            if isinstance(error.__cause__, ModuleNotFoundError) and missing in TEST_EXTRA:
                skip_without(f"{self.path.name} needs {missing}, from the test extra")
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may touch the user's own book or settings."""
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home" / name.lower()))
    monkeypatch.setenv("ROLLBOOK_DB", str(tmp_path / "book.db"))
    monkeypatch.setenv("ROLLBOOK_DEBUG", "1")
    monkeypatch.delenv("ROLLBOOK_LANG", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """On a busy machine, odds would otherwise be refused for taking too long."""
    monkeypatch.setattr(questions, "PATIENCE", 60)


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


@pytest.fixture
def postgres_server():
    server = os.environ.get("ROLLBOOK_TEST_POSTGRES")
    if not server:
        skip_without("no PostgreSQL server: set ROLLBOOK_TEST_POSTGRES to the address of a scratch one")
    if not find_spec("psycopg"):
        skip_without("psycopg is not installed")
    return server


@pytest.fixture
def postgres(postgres_server, request):
    """The address of an empty database of this test's own. An indirect parameter gives its encoding."""
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    encoding = f"ENCODING '{request.param}' LOCALE 'C' TEMPLATE template0" if hasattr(request, "param") else ""
    with psycopg.connect(postgres_server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {encoding}")
        yield f"{postgres_server.rpartition('/')[0]}/{name}"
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
    page.on("pageerror", lambda error: errors.append(error))  # Playwright 1.50 cannot take a built-in method.
    yield page
    context.close()
    assert errors == []

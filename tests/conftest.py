import json
import os
import uuid
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from rollbook.cli import main
from rollbook.infrastructure.application import questions
from support.chromium import chromium
from support.systems import skip_without
from support.table import Table

pytest_plugins = ["support.pace"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

TEST_EXTRA = {"Crypto", "babel", "build", "icepool", "markdown_it", "pexpect", "playwright", "psycopg", "pyte"}
HOMES = (
    *("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"),
    *("USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"),
)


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


def move_home(folder, monkeypatch):
    for name in HOMES:
        monkeypatch.setenv(name, str(folder / "home" / name.lower()))
    for name in [name for name in os.environ if name.startswith("ROLLBOOK_") and not name.startswith("ROLLBOOK_TEST_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ROLLBOOK_DB", str(folder / "book.db"))
    monkeypatch.setenv("ROLLBOOK_DEBUG", "1")


@pytest.fixture(scope="session", autouse=True)
def shared_home(tmp_path_factory):
    """For the fixtures that outlast a test, which are made before `own_home`."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        move_home(tmp_path_factory.mktemp("shared"), monkeypatch)
        yield


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may touch the user's own book or settings."""
    move_home(tmp_path, monkeypatch)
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
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 390, "height": 844})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))  # Playwright 1.50 cannot take a built-in method.
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def phone(browser):
    """Gives a way to get a new phone."""
    from support.phones import phones  # It needs Playwright, which `browser` has just found.

    with phones(browser) as new:
        yield new

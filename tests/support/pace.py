"""A pytest plugin that keeps the suite quick: how it is shared out, and what it need not pay for."""

import gc
import os
import sys
from pathlib import Path

import pytest

from rollbook.infrastructure.storage import sqlite

gc.set_threshold(50_000)

# Without bytecode, each worker and each program that a test starts would compile everything again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
_FSYNC = os.fsync


@pytest.fixture(scope="session", autouse=True)
def unflushed():
    """No test cuts the power, so this process need not wait for the disk. The programs that it starts still do."""
    flushing = sqlite.Sqlite._open

    def opened(*arguments):
        connection = flushing(*arguments)
        connection.execute("PRAGMA synchronous=OFF")
        return connection

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(sqlite.Sqlite, "_open", opened)
        monkeypatch.setattr(os, "fsync", lambda file: None)
        yield flushing


@pytest.fixture(scope="session", autouse=True)
def queries_compiled_once():
    """SQLAlchemy compiles each query again for every engine, and so for every book. Here they share the results."""
    own, compiled = sqlite.Sqlite.engine, {}
    dialect = own(sqlite.Sqlite(Path("unopened.db"), 0)).dialect

    def engine(book):
        made = own(book)
        made.dialect = dialect  # It is part of each query's key.
        made.update_execution_options(compiled_cache=compiled)
        return made

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(sqlite.Sqlite, "engine", engine)
        yield


@pytest.fixture
def flushed(unflushed, monkeypatch):
    monkeypatch.setattr(sqlite.Sqlite, "_open", unflushed)
    monkeypatch.setattr(os, "fsync", _FSYNC)


def pytest_collection_finish():
    """The garbage collector need not go through pytest's own objects again and again."""
    gc.collect()
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait, on a browser or a server. One worker more keeps the cores busy meanwhile."""
    return (yield) + 1

"""What holds a secret is for its owner alone."""

import os
import stat
import subprocess
from pathlib import Path

import pytest

from rollbook.cli.console.history import DiscreetHistory
from rollbook.infrastructure.files import settings
from support.table import PROGRAM

pytestmark = pytest.mark.skipif(os.name != "posix", reason="file modes need POSIX")


@pytest.fixture(autouse=True)
def night(table):
    before = os.umask(0o022)
    table.given("new night --system dice", "note --secret the butler")
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_a_book_its_side_files_and_its_gms_copies_are_private(table):
    table.given("backup safe.db", "export --gm -o gm.md", "export -o players.md")
    assert {mode(name) for name in ("book.db", "book.db-wal", "book.db-shm", "safe.db", "gm.md")} == {0o600}
    assert mode("players.md") == 0o644


@pytest.mark.parametrize(
    ("line", "before", "after"),
    [
        ("export --format html -o", 0o600, 0o600),
        ("export --format html -o", 0o664, 0o664),
        ("export --format html --gm -o", 0o644, 0o600),
        ("export --format html --gm -o", 0o400, 0o400),
        ("backup --force", 0o666, 0o600),
    ],
)
def test_writing_over_a_file_keeps_its_mode_but_leaves_no_secret_readable(table, line, before, after):
    Path("old").touch()
    Path("old").chmod(before)
    table.given(f"{line} old")
    assert mode("old") == after


def test_a_gms_export_through_the_shells_redirection_is_private():
    with Path("gm.jsonl").open("wb") as output:
        subprocess.run([*PROGRAM, "export", "--gm"], stdout=output, check=True, timeout=60)
    assert mode("gm.jsonl") == 0o600


def test_tokens_and_an_older_history_are_private():
    settings.page_token("abc")
    Path("history").touch()
    DiscreetHistory(Path("history")).keep("roll d6")
    assert (mode(settings.state_folder() / "tokens" / "abc"), mode("history")) == (0o600, 0o600)

"""A full disk, what a kill leaves behind, and a lost note of the current session."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rollbook.infrastructure.files import settings
from support.table import PROGRAM, Table

posix = pytest.mark.skipif(os.name != "posix", reason="file size limits and process ids need POSIX")


@posix
def test_a_book_is_read_where_no_file_can_grow_and_written_once_one_can(shell):
    import resource

    shell("new", "night", "--system", "dice")
    script = """
import resource, rollbook
with rollbook.open_book() as book:
    print(book.verify()["ok"], book.run("export --gm")["entries"])
    try:
        book.run("roll d6")
    except rollbook.Refusal as refusal:
        print("full" in str(refusal))
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    print(book.run("roll d6")["entry"])
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY)),
    )
    assert (done.stdout.split(), done.stderr) == ([b"True", b"1", b"True", b"2"], b"")


@pytest.mark.parametrize("options", ["size=256k", "size=256k,nr_inodes=3"])
def test_a_book_on_a_full_disk_is_backed_up_and_exported_to_another(shell, options):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("a small disk of the test's own needs Linux's user namespaces")
    shell("new", "night", "--system", "dice")
    Path("disk").mkdir()
    script = f"""mount -t tmpfs -o {options} none disk && cp book.db disk && cat /dev/zero > disk/filler
        "$@" backup safe.db && "$@" export --gm -o gm.jsonl && ! "$@" roll d6"""
    command = ["unshare", "-rm", "sh", "-c", script, "sh", *PROGRAM, "--db", "disk/book.db"]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, b"full" in done.stderr) == (0, True), done.stderr
    with Table("safe.db") as copy:
        assert copy.exported("--gm") == Path("gm.jsonl").read_text("utf-8")


@posix
def test_a_killed_writers_scratch_file_is_cleared_by_the_next(table):
    killed = "import os, pathlib, rollbook.infrastructure.files.writing as w\n"
    killed += "with w.replacing(pathlib.Path('x')): os._exit(0)"
    subprocess.run([sys.executable, "-c", killed], check=True, timeout=60)
    assert len(list(Path().glob(".rollbook-*.part"))) == 1
    table.given("new night --system dice", "export -o night.md")
    assert list(Path().glob(".rollbook-*")) == []


def test_an_unknown_writers_scratch_file_is_cleared_only_once_it_is_old(table):
    old, fresh, other = map(Path, (f".rollbook-{'a' * 12}.part", f".rollbook-{'b' * 12}.part", "film.part"))
    for path in (old, fresh, other):
        path.touch()
    os.utime(old, (0, 0))
    os.utime(other, (0, 0))
    table.given("new night --system dice", "backup safe.db")
    assert (old.exists(), fresh.exists(), other.exists()) == (False, True, True)


@pytest.mark.parametrize("damage", [b"", b"\xff\x00junk", b"0" * 32])
def test_nothing_is_recorded_in_a_session_that_was_only_guessed(shell, damage):
    for name in ("one", "two"):
        shell("new", name, "--system", "dice")
    shell("use", "one")
    note = settings.note_for(shell.json("sessions")["book"])
    note.write_bytes(damage)
    assert "use NAME" in shell.json("roll", "d6")["error"]
    assert "The newest is two" in shell.json("log")["warnings"][0]
    assert shell.json("--session", "two", "roll", "d6")["warnings"] == []
    assert (shell.json("use", "one")["warnings"], shell.json("roll", "d6")["entry"]) == ([], 2)

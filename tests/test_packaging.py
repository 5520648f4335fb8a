"""The built files, checked against the tree."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path

import pytest

import rollbook
from support.systems import skip_without
from support.table import ROOT

FOLDERS = ("cli", "domain", "infrastructure")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """As Git checks it out on Windows, where each symlink is a file that holds its target."""
    if missing := [name for name in ("build", "pip", "setuptools") if not find_spec(name)]:
        skip_without(f"not installed: {', '.join(missing)}")
    copy, litter = tmp_path / "source", shutil.ignore_patterns("__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info", *FOLDERS))
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=litter)
        (copy / "src" / "rollbook" / folder).write_text(f"../../{folder}", "utf-8")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def demo_runs_once_installed(requirement):
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-compile",
        "--disable-pip-version-check",
        "--no-build-isolation",
        "--no-index",
        "--target",
        "site",
        requirement,
    )
    environment = os.environ | {"PYTHONPATH": str(Path("site").resolve())}
    where = run(sys.executable, "-c", "import rollbook.domain as d; print(d.__file__)", env=environment)
    return where.startswith(environment["PYTHONPATH"]) and "PASSED" in run(
        Path("site", "bin", "rollbook"), "demo", "--folder", "tour", env=environment
    )


def wheel_of(source):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", source)
    (wheel,) = Path("dist").glob("*.whl")
    return wheel


def test_the_wheel_built_from_the_sdist_holds_every_file(source):
    files = [path.relative_to(source) for folder in FOLDERS for path in (source / folder).rglob("*.*")]
    expected = {f"rollbook/{path.as_posix()}" for path in files}
    expected |= {"rollbook/__init__.py", "rollbook/__main__.py", "rollbook/py.typed"}
    assert {name for name in zipfile.ZipFile(wheel_of(source)).namelist() if ".dist-info" not in name} == expected


@pytest.mark.slow
def test_the_wheel_runs_the_demo(source):
    assert demo_runs_once_installed(wheel_of(source))


@pytest.mark.slow
def test_it_installs_from_a_git_url(source):
    if not shutil.which("git"):
        skip_without("no git on PATH")
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "."],
    ):
        run("git", *command, cwd=source)
    assert demo_runs_once_installed(f"git+{source.as_uri()}")


def test_the_public_api_is_these_names():
    assert rollbook.__all__ == ["Book", "Refusal", "open_book", "verify"]
    assert [name for name in vars(rollbook.Book) if name[0] != "_"] == ["run", "state", "verify", "export", "close"]


def test_a_plain_install_brings_every_library_that_the_source_imports():
    def key(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(key, [*project["dependencies"], *project["optional-dependencies"]["postgres"]]))
    sources = "".join(path.read_text("utf-8") for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)[\w.]*(?: import |$)", sources, re.MULTILINE))
    libraries, owners = imported - sys.stdlib_module_names - {"rollbook"}, packages_distributions()
    assert len(libraries) > 10
    assert {name for name in libraries if declared.isdisjoint(map(key, owners.get(name, [name])))} == set()

"""An exported page must show what its record gives."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import rollbook
from support.table import PROGRAM, ROOT

MARK = re.compile('<meta name="generator".*\n')


@pytest.fixture
def page(table):
    table.given("new night --system dice", "add Iñaki", "roll Iñaki d20 vs 12 = 4", "note </script><h1>won</h1>")
    table.given("note --secret a trap")
    return table.exported("--format html")


def audit(text, encoding="utf-8"):
    Path("page.html").write_bytes(text.encode(encoding))
    return rollbook.verify("page.html")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("before", ["", "<!-- saved from url=(0014)about:internet -->\n"])
def test_an_honest_page_passes_however_it_was_saved(page, encoding, end, before):
    assert audit((before + page).replace("\n", end), encoding)["page"] == "ok"


def test_so_do_a_campaign_and_the_gms_copy(table, page):
    table.given("end", "new two --after night", "roll d6")
    assert audit(table.exported("--format html --campaign --gm"))["page"] == "ok"
    assert table.when("verify --from page.html", "page") == table.when("verify page.html --players", "page") == "ok"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (">failure<", ">success<"),
        ("verdict failure", "verdict success"),
        ("</style>", "#e3{display:none}</style>"),
        ("\nstart();", "\nstart();document.title='x';"),
        ('"steps":[', '"steps":[[],'),
        ("\\u003c/script>\\u003ch1>", "</script><h1>"),
        ("</html>", "</html>\n<p>Iñaki won</p>"),
        ("</body>\n</html>", ""),
        ("</style>", "\n</style>"),
        ("</style>", '<meta name="generator" content="x">\n</style>'),
        ("</style>", "<!-- saved from url=x -->\n</style>"),
        ('<body class="export"', '<body class="export scripted"'),
    ],
)
def test_a_page_that_shows_anything_else_fails(page, old, new):
    assert old in page
    report = audit(page.replace(old, new))
    assert (report["ok"], report["chain"], report["page"]) == (False, "ok", "failed")


@pytest.mark.parametrize("mark", ["", '<meta name="generator" content="Rollbook 0 en">\n'])
def test_no_mark_excuses_an_edit(shell, page, mark):
    assert audit(MARK.sub(mark, page))["page"] == "ok"
    report = audit(MARK.sub(mark, page).replace(">failure<", ">success<"))
    assert (report["ok"], report["page"]) == (False, "failed")
    status, output, _ = shell("verify", "page.html")
    assert status == 1 and "The record inside is sound" in output


@pytest.mark.parametrize("options", ["", "--campaign --gm"])
def test_the_advice_makes_a_true_page(table, shell, page, options):
    table.given("end", "new two --after night", "roll d20 vs 12 = 4")
    true = table.exported("--format html", options)
    audit(true.replace(">failure<", ">success<"))
    shell(*re.search("true page from it: rollbook (.*)", shell("verify", "page.html")[1])[1].split())
    assert Path("true.html").read_text("utf-8") == true


def test_a_record_that_a_receipt_denies_is_not_called_sound(shell, page):
    audit(page.replace(">failure<", ">success<"))
    status, output, _ = shell("verify", "page.html", "--receipt", "3-GEJ5-0MMQ-GCHR-RQME")
    assert status == 1 and "is sound" not in output


def test_the_record_alone_can_be_audited(table, page):
    audit(page.replace(">failure<", ">success<"))
    for report in (table.when("verify page.html --record"), rollbook.verify("page.html", record=True)):
        assert (report["ok"], report["page"]) == (True, "unchecked")
        assert "text was not checked" in report["unchecked"][0]
    audit(page.replace('"outcome":"failure"', '"outcome":"success"'))
    assert rollbook.verify("page.html", record=True)["chain"] == "failed"


@pytest.mark.skipif(os.name != "posix", reason="it names a pipe")
def test_a_page_through_a_pipe_does_not_pass(page):
    done = subprocess.run([*PROGRAM, "verify", "/dev/stdin"], input=page.encode(), capture_output=True, check=False)
    assert done.returncode == 1 and b"came through a pipe" in done.stdout


@pytest.mark.parametrize("name", ["dice.html", "rules-2/gela.html", "rules-2-defaults/ford.html"])
def test_an_earlier_releases_page_passes_once_it_is_made_again(table, name):
    path = ROOT / "tests" / "released" / name
    assert [each["aspect"] for each in rollbook.verify(path)["findings"]] == ["page"]
    assert rollbook.verify(path, record=True)["ok"]
    table.given(f'export --from "{path}" -o true.html')
    assert rollbook.verify("true.html")["page"] == "ok"


def test_a_page_of_many_angle_brackets_is_within_the_line_limit(table):
    table.given("new --system dice", *[f"note --secret {'<' * 9000}"] * 80, "end", "reveal all")
    page = table.exported("--format html")
    assert max(map(len, page.splitlines())) > 8_000_000
    assert audit(page)["page"] == "ok"

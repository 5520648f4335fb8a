"""An exported page must show what its record gives."""

import re
from pathlib import Path

import pytest

import rollbook
from support.table import ROOT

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
    ],
)
def test_a_page_that_shows_anything_else_fails(page, old, new):
    assert old in page
    report = audit(page.replace(old, new))
    assert (report["ok"], report["chain"], report["page"]) == (False, "ok", "failed")


@pytest.mark.parametrize("mark", ["", '<meta name="generator" content="Rollbook 0 en">\n'])
def test_an_edit_under_another_mark_is_never_a_silent_pass(shell, page, mark):
    assert audit(MARK.sub(mark, page))["page"] == "ok"
    assert audit(MARK.sub(mark, page).replace(">failure<", ">success<"))["page"] == "unchecked"
    assert "text was not checked" in shell("verify", "page.html")[1]


def test_a_browsers_own_copy_is_not_called_forged(page):
    report = audit(page.replace('<body class="export"', '<body class="export scripted"'))
    assert (report["ok"], report["page"]) == (True, "unchecked")


def test_the_released_page_passes_with_its_text_unchecked():
    report = rollbook.verify(ROOT / "tests" / "released" / "dice.html")
    assert (report["ok"], report["page"]) == (True, "unchecked")
    assert "text was not checked" in report["unchecked"][0]


def test_a_page_of_many_angle_brackets_is_within_the_line_limit(table):
    table.given("new --system dice", *[f"note --secret {'<' * 9000}"] * 80, "end", "reveal all")
    page = table.exported("--format html")
    assert max(map(len, page.splitlines())) > 8_000_000
    assert audit(page)["page"] == "ok"

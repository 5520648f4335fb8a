"""The class report's page, in a browser."""

import pytest

from support.accessibility import violations
from support.table import Table

ODD_NAME = "<b>Ane</b>"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("class") / "book.db") as table:
        table.given("new c1 --system zuria", "add Pupil1-2", f'add "{ODD_NAME}"')
        for evening in range(1, 12):
            table.given("language Pupil1 register=yes intent=no", f'language "{ODD_NAME}" {evening % 6}/5')
            table.given("end", f"new c{evening + 1} --after c{evening}")
        line = "stats {} --language --campaign --format html"
        return [table.when(line.format(who), "content") for who in ("", f'"{ODD_NAME}"')]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_fits_a_phone_and_keeps_names_as_text(page, reports, tmp_path, scheme):
    page.emulate_media(color_scheme=scheme)
    for at, (html, tables) in enumerate(zip(reports, (3, 1), strict=True)):
        (file := tmp_path / f"{at}.html").write_text(html, "utf-8")
        page.goto(file.as_uri())
        assert page.locator("table").count() == tables
        assert page.get_by_role("rowheader", name=ODD_NAME).count() == tables
        assert page.get_by_role("button", name="Print").is_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert violations(page) == {}

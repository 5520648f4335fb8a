"""Sheets and tables in workbooks, and files too large to read."""

import sys
import zipfile
from datetime import date
from pathlib import Path

import odfdo
import openpyxl
import pytest
import xlwt

PARTY = [["Our party"], [], ["Name", "Class", "Luck"], ["Иван", "bard", 2], ["Iñaki", "monk", 3.0]]


def pack(name, parts):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return name


class Percent(float):
    """A number that is shown as a percentage."""


def xlsx(*sheets, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for at, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab{at}")
        for y, x, value in filled(rows):
            cell = sheet.cell(y + 1, x + 1, value)
            if isinstance(value, Percent):
                cell.number_format = "0%"
        for top, foot, left, right in merged:
            sheet.merge_cells(None, top + 1, left + 1, foot + 1, right + 1)
    book.save("book.xlsx")
    return "book.xlsx"


def xls(rows, merged=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Tab1")
    for y, x, value in filled(rows):
        sheet.write(y, x, value, xlwt.easyxf(num_format_str="0%" if isinstance(value, Percent) else "General"))
    for area in merged:
        sheet.merge(*area)
    book.save("book.xls")
    return "book.xls"


def ods(rows, merged=()):
    book, sheet = odfdo.Document("spreadsheet"), odfdo.Table("Tab1")
    for y, x, value in filled(rows):
        sheet.set_value((x, y), value, cell_type="percentage" if isinstance(value, Percent) else None)
    for top, foot, left, right in merged:
        sheet.set_span((left, top, right, foot))
    book.body.clear()
    book.body.append(sheet)
    book.save("book.ods")
    return "book.ods"


def filled(rows):
    return [(y, x, value) for y, row in enumerate(rows) for x, value in enumerate(row) if value is not None]


def edited(name, old, new):
    with zipfile.ZipFile(name) as archive:
        return pack(name, {part: archive.read(part).replace(old.encode(), new.encode()) for part in archive.namelist()})


each_format = pytest.mark.parametrize("save", [xlsx, xls, ods])


@each_format
def test_cells_are_read_as_they_are_shown(table, save):
    book = save(
        [["name", "dodge", "npc"], ["Ana", Percent(1), False], ["Bo", Percent(0.45)], ["Cy", 55.00000000000001, True]]
    )
    table.given("new --system dice")
    assert table.when(f"add --file {book}", "warnings") == []
    assert [table.sheet(name, "stats.dodge", "npc") for name in ("Ana", "Bo", "Cy")] == [
        (100, False),
        (45, False),
        (55, True),
    ]


@each_format
def test_a_merged_cell_holds_for_all_that_it_covers(table, save):
    rows = [["Party"], ["name", "hp", "wit", "luck"], ["Ana", 7, 2], ["Bo", None, 1, 3], ["Cy", None, 0, 4]]
    table.given("new --system dice", f"add --file {save(rows, merged=[(0, 0, 0, 3), (2, 4, 1, 1), (2, 2, 2, 3)])}")
    assert [list(table.sheet(name, "stats").values()) for name in ("Ana", "Bo", "Cy")] == [
        [7, 2, 2],
        [7, 1, 3],
        [7, 0, 4],
    ]


def test_a_header_of_two_rows_is_read_by_its_lower_row(table):
    rows = [["Name", "Abilities"], [None, "wit", "luck"], ["Ana", 1, 2]]
    table.given("new --system dice", f"add --file {xlsx(rows, merged=[(0, 1, 0, 0), (0, 0, 1, 2)])}")
    assert table.sheet("Ana", "stats") == {"wit": 1, "luck": 2}


def test_a_percent_sign_in_quotes_does_not_scale_the_number(table):
    book = openpyxl.load_workbook(xlsx([["name", "dodge"], ["Ana", 45]]))
    book.active["B2"].number_format = '0"%"'
    book.save("book.xlsx")
    table.given("new --system dice", "add --file book.xlsx")
    assert table.sheet("Ana", "stats.dodge") == 45


@each_format
def test_a_workbook_reads_as_its_csv_would(table, save):
    table.given("new --system athkri", f"add --file {save(PARTY)}")
    assert (table.sheet("Иван", "stats.luck"), table.sheet("Iñaki", "stats.luck")) == (2, 3)
    table.given("new --system simbran", f"table T-8 {save([['d100', 'Loot'], ['01-99', 'coins'], [0, 'crown']])}")
    assert [row["from"] for row in table.when("state", "tables.general")] == [1, 100]


def test_the_first_filled_sheet_is_read_and_named(table):
    table.given("new --system dice")
    assert "Tab2" in table.when(f"add --file {xlsx([], [['name'], ['Ana']], [['loot']])}", "warnings.0")


def test_a_cover_sheet_is_not_read_as_a_list_of_names(table):
    table.given("new --system dice")
    table.refuses(f"add --file {xlsx([['Our campaign']], PARTY)}", "Tab1, may be only a cover")


def test_a_date_cell_is_named_by_its_row(table):
    table.given("new --system simbran")
    book = xlsx([["d6", "result"], [1, "a"], [date(2024, 2, 3), "b"]])
    table.refuses(f"table general {book}", "Row 3: 2024-02-03 looks like a range that a spreadsheet turned into a date")


@pytest.mark.parametrize("cell", ["#REF!", "=1+1"])
def test_a_formula_with_no_value_is_refused_only_where_it_would_be_read(table, cell):
    table.given("new --system dice")
    table.refuses(f"add --file {xlsx([['name', 'hp'], ['Ana', cell]])}", "Row 2: a formula has an error")
    assert table.when(f"add --file {xlsx([['name', 'notes'], ['Ana', cell]])}", "warnings") == []


def test_a_document_is_not_a_workbook(table):
    table.given("new --system dice")
    table.refuses(f"add --file {pack('party.docx', {'word/document.xml': '<p/>'})}", "Save it as CSV")


HUGE = {
    "padding": lambda: edited(xlsx([["x"]]), "<sheetData>", "<sheetData>" + " " * 21_000_000),
    "a far cell": lambda: edited(xlsx([["x"], ["y"]]), '<row r="2"><c r="A2"', '<row r="1048576"><c r="XFD1048576"'),
    "one text in every cell": lambda: xlsx([["x" * 30_000]], merged=[(0, 999, 0, 0)]),
    "repeats": lambda: edited(
        ods([["x"]]), "<table:table-row", '<table:table-row table:number-rows-repeated="9999999"'
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses the memory before it is used")
@pytest.mark.parametrize("save", HUGE.values(), ids=HUGE)
def test_a_workbook_that_unpacks_to_something_huge_is_refused(table, save):
    table.given("new --system dice")
    table.refuses(f"add --file {save()}", "unpacks to more")


def test_a_markdown_file_beyond_its_limit_is_refused(table):
    Path("party.md").write_text("- a\n" * 30_000, "utf-8")
    table.given("new --system dice")
    table.refuses("add --file party.md", "over 21,000 lines")


@pytest.mark.parametrize("body", ["a\n" * 30_000, "a," * 600, "\n" * 300_000 + "a"], ids=["long", "wide", "blank"])
def test_a_sheet_beyond_the_limits_is_refused(table, body):
    Path("party.csv").write_text(f"name\n{body}", "utf-8")
    table.given("new --system dice")
    table.refuses("add --file party.csv", "more than Rollbook reads")

"""Sheets and tables in workbooks, and files too large to read."""

import importlib
import sys
import zipfile
from pathlib import Path

import pytest

from support.systems import skip_without

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
PARTY = [["Our party"], [], ["Name", "Class", "Luck"], ["Иван", "bard", 2], ["Iñaki", "monk", 3.0]]


@pytest.fixture
def calamine():
    try:
        importlib.import_module("python_calamine")
    except ImportError:
        skip_without("python-calamine does not load here. Wine 8 lacks a system library that it needs")


def pack(name, parts):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return name


def xlsx_of(*sheets, shared=""):
    places = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="Tab{at}" sheetId="{at}" r:id="r{at}"/>' for at in places)
    links = "".join(
        f'<Relationship Id="r{at}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{at}.xml"/>' for at in places
    )
    parts = {
        "_rels/.rels": f'<Relationships xmlns="{PACKAGE}">'
        f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{PACKAGE}">{links}</Relationships>',
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>',
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    for at, rows in enumerate(sheets, 1):
        parts[f"xl/worksheets/sheet{at}.xml"] = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
    return pack("book.xlsx", parts)


def xlsx(*sheets):
    def cell(value):
        if isinstance(value, str):
            return value if value.startswith("<") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    return xlsx_of(*("".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) for rows in sheets))


def ods(rows, repeated=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return (
            f'<table:table-cell table:number-columns-repeated="{repeated}" office:value-type={kind}>'
            f"<text:p>{value}</text:p></table:table-cell>"
        )

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(map(cell, row))}</table:table-row>'
        for row in rows
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<office:document-content><table:table table:name="Tab1">{body}</table:table>'
        "</office:document-content>",
    }
    return pack("book.ods", parts)


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_reads_as_its_csv_would(table, calamine, save):
    table.given("new --system athkri", f"add --file {save(PARTY)}")
    assert (table.sheet("Иван", "stats.luck"), table.sheet("Iñaki", "stats.luck")) == (2, 3)
    table.given("new --system simbran", f"table T-8 {save([['d100', 'Loot'], ['01-99', 'coins'], [0, 'crown']])}")
    assert [row["from"] for row in table.when("state", "tables.general")] == [1, 100]


def test_the_first_filled_sheet_is_read_and_named(table, calamine):
    table.given("new --system dice")
    assert "Tab2" in table.when(f"add --file {xlsx([], [['name'], ['Ana']], [['loot']])}", "warnings.0")


def test_a_date_cell_is_named_by_its_row(table, calamine):
    table.given("new --system simbran")
    book = xlsx([["d6", "result"], [1, "a"], ['<c s="1"><v>45325</v></c>', "b"]])
    table.refuses(f"table general {book}", "Row 3: 2024-02-03 looks like a range that a spreadsheet turned into a date")


@pytest.mark.parametrize("cell", ['<c t="e"><v>#REF!</v></c>', "<c><f>1+1</f><v/></c>"])
def test_a_formula_with_no_value_warns(table, calamine, cell):
    table.given("new --system dice")
    assert "formula" in table.when(f"add --file {xlsx([['name', 'hp'], ['Ana', cell]])}", "warnings.0")


def test_a_document_is_not_a_workbook(table, calamine):
    table.given("new --system dice")
    table.refuses(f"add --file {pack('party.docx', {'word/document.xml': '<p/>'})}", "Save it as CSV")


HUGE = {
    "padding": lambda: xlsx_of(" " * 21_000_000),
    "a far cell": lambda: xlsx_of('<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'),
    "one text in every cell": lambda: xlsx_of('<row><c t="s"><v>0</v></c></row>' * 1000, shared="x" * 1_000_000),
    "repeats": lambda: ods([["x"]], repeated=5000),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses the memory before it is used")
@pytest.mark.parametrize("save", HUGE.values(), ids=HUGE)
def test_a_workbook_that_unpacks_to_something_huge_is_refused(table, save):
    table.given("new --system dice")
    table.refuses(f"add --file {save()}", "unpacks to more")


@pytest.mark.parametrize("body", ["a\n" * 30_000, "a," * 600, "\n" * 300_000 + "a"], ids=["long", "wide", "blank"])
def test_a_sheet_beyond_the_limits_is_refused(table, body):
    Path("party.csv").write_text(f"name\n{body}", "utf-8")
    table.given("new --system dice")
    table.refuses("add --file party.csv", "more than Rollbook reads")

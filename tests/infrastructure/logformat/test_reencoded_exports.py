"""Exports that went through PowerShell's `>`, which reads them in the console's code page and saves UTF-16."""

from pathlib import Path

import pytest

import rollbook


@pytest.fixture
def table(table):
    table.given("new Iñaki --system dice", "add Łukasz Иван", "note --secret Á 罠 ☃", "roll Иван d6")
    return table


def redirected(text, code_page, encoding="utf-16"):
    shown = "".join(bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in text.encode())
    Path("saved").write_bytes(shown.replace("\n", "\r\n").encode(encoding))
    return "saved"


@pytest.mark.parametrize("code_page", ["cp437", "cp1252"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@pytest.mark.parametrize("options", ["", "--gm", "--format html"])
def test_spoilt_letters_are_refused_with_the_cause(table, code_page, encoding, options):
    name = redirected(table.exported(options), code_page, encoding)
    for line in (f"verify {name}", f"log --from {name}", f"import {name}"):
        table.refuses(line, "as PowerShell's > does")


def test_a_file_whose_letters_came_through_is_read(table):
    Path("saved").write_text(table.exported(), "utf-16", newline="\r\n")
    assert rollbook.verify("saved", receipts=[table.when("receipt", "receipt")])["ok"]


@pytest.mark.parametrize("encoding", ["utf-16", "ascii"])
def test_lost_letters_are_blamed_on_the_saving(table, encoding):
    lossy = table.exported().encode("cp1252", "replace").decode("cp1252")
    Path("saved").write_bytes(lossy.replace("\n", "\r\n").encode(encoding, "replace"))
    report = rollbook.verify("saved")
    assert report["chain"] == "failed"
    assert all(words in report["findings"][0]["problem"] for words in ("PowerShell", "-o FILE"))


def test_a_plain_edit_is_not_blamed_on_the_saving(table):
    Path("saved").write_bytes(table.exported().replace("Иван", "Иваи").encode())
    assert "PowerShell" not in rollbook.verify("saved")["findings"][0]["problem"]

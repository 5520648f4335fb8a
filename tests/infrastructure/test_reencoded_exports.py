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


@pytest.mark.parametrize("code_page", ["cp437", "cp850", "cp852", "cp866", "cp1252"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
@pytest.mark.parametrize("options", ["", "--gm", "--format html"])
def test_what_can_be_undone_exactly_is(table, code_page, encoding, options):
    name = redirected(table.exported(options), code_page, encoding)
    report = rollbook.verify(name, receipts=[table.when("receipt", "receipt")])
    assert (report["findings"], report["session"], report.get("page", "ok")) == ([], "Iñaki", "ok")


@pytest.mark.parametrize("encoding", ["utf-16", "ascii", "cp1252"])
def test_lost_letters_are_blamed_on_the_saving(table, encoding):
    lossy = table.exported().encode("cp1252", "replace").decode("cp1252")
    Path("saved").write_bytes(lossy.replace("\n", "\r\n").encode(encoding, "replace"))
    report = rollbook.verify("saved")
    assert report["chain"] == "failed"
    assert all(words in report["findings"][0]["problem"] for words in ("PowerShell", "-o FILE"))


def test_an_edit_is_not_mended_away(table):
    assert not rollbook.verify(redirected(table.exported().replace("Иван", "Иваи"), "cp437"))["ok"]


def test_a_plain_edit_is_not_blamed_on_the_saving(table):
    Path("saved").write_bytes(table.exported().replace("Иван", "Иваи").encode())
    assert "PowerShell" not in rollbook.verify("saved")["findings"][0]["problem"]

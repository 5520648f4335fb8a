"""Short files in encodings other than Unicode."""

import io
import json
from pathlib import Path

import pytest

from rollbook.cli.scripts import piped_lines
from rollbook.infrastructure.files.reading import decode_text

WESTERN = [
    "Iñaki Begoña Malen",
    "María Ramón José",
    "Muñoz",
    "Ángel Íñigo Óscar",
    "Niccolò Mosè Totò",
    "François Hélène Zoë",
    "Éloïse Benoît Anaïs",
    "Jürgen Jörg Weiß",
    "Käthe",
    "Jörg",
    "Søren Åsa Bjørn",
    "João Conceição Simões",
    "Iñaki Niccolò François Jürgen",
    "Éowyn Théoden Lúthien Fëanor",
]
PARTIES = [
    *((names, "windows-1252") for names in (*WESTERN, "Mìriel", "Lucìa", "Þórr Ægir", "Nicolò Agnès")),
    ("Иван Ольга Пётр", "windows-1251"),
    ("Jiří Dvořák Věra", "windows-1250"),
    ("太郎 花子 さくら", "Shift_JIS"),
]


@pytest.mark.parametrize(("names", "encoding"), PARTIES, ids=ascii)
def test_a_small_party_is_read_right_and_its_encoding_is_named(names, encoding):
    text, warnings = "name,luck\r\n" + "".join(f"{name},2\r\n" for name in names.split()), []
    assert decode_text(text.encode(encoding), "party.csv", None, warnings.append) == text
    (warning,) = warnings
    assert f"read as {encoding}" in warning


@pytest.mark.parametrize(
    "text", ["note wait—no, it’s O’Brien’s…", "note ¿Quién va? ¡Él!", "note è l’ora dell’orco", "1–40"], ids=ascii
)
def test_windows_punctuation_is_not_taken_for_letters(text):
    assert decode_text(text.encode("cp1252"), "script.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_outranks_the_option(encoding):
    assert decode_text("Iñaki".encode(encoding), "party.csv", "macroman", pytest.fail) == "Iñaki"


@pytest.mark.parametrize("encoding", ["macroman", "cp850", "utf-16-be"])
def test_an_encoding_that_cannot_be_told_can_be_named(encoding):
    assert decode_text("Iñaki".encode(encoding), "party.csv", encoding, pytest.fail) == "Iñaki"


def test_the_option_settles_it_with_no_warning(table):
    Path("party.csv").write_bytes("name,luck\nΝίκος,2\n".encode("cp1253"))
    table.given("new --system athkri")
    table.refuses("add --file party.csv --encoding utf-8", "Line 2 of party.csv is not utf-8")
    table.refuses("add --file party.csv --encoding hex", "is not an encoding")
    assert table.when("add --file party.csv --encoding windows-1253", "warnings") == []
    assert table.sheet("Νίκος", "stats.luck") == 2


@pytest.mark.parametrize("options", [(), ("--encoding", "windows-1251")])
def test_a_script_tells_of_a_guess_only(shell, options):
    Path("night.txt").write_bytes("new --system dice\nadd Иван Ольга Пётр\nroll Иван d6\n".encode("cp1251"))
    _, output, errors = shell("play", "night.txt", "--json", *options)
    assert json.loads(output.splitlines()[-1])["who"] == "Иван"
    assert ("--encoding" in errors) == (not options)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-8-sig"])
def test_a_pipe_is_read_as_a_file_is(encoding):
    assert list(piped_lines(io.BytesIO("add Věra\r\nadd Jiří Čeněk".encode(encoding)))) == [
        "add Věra",
        "add Jiří Čeněk",
    ]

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
    *((names, encoding) for names in WESTERN for encoding in ("cp1252", "mac_roman")),
    *((names, "cp1252") for names in ("Mìriel", "Lucìa", "Þórr Ægir", "Nicolò Agnès", "Mª", "Ñ", "Çà", "Œil")),
    *((names, "cp1251") for names in ("Иван", "Иван Ольга Пётр", "Ян", "ИВАН", "Олексій Ївга", "Ana Борис")),
    *(
        (names, "cp1250")
        for names in ("Łukasz", "Paweł Bożena", "Jiří Dvořák Věra", "Čeněk Růžena", "Ştefan Ană", "Győző Ödön", "Śliwa")
    ),
    *((names, "cp932") for names in ("太郎", "太郎 花子", "さくら", "アリス ボブ", "田中 Ana", "ﾀﾛｳ 佐藤")),
    ("Iñaki María José", "cp850"),
]


@pytest.mark.parametrize(("names", "encoding"), PARTIES, ids=ascii)
def test_a_small_party_is_read_right_and_the_guess_is_told(names, encoding):
    text, warnings = "name,luck\r\n" + "".join(f"{name},2\r\n" for name in names.split()), []
    assert decode_text(text.encode(encoding), "party.csv", None, warnings.append) == text
    (warning,) = warnings
    assert "--encoding" in warning
    assert any(name in warning for name in names.split())


@pytest.mark.parametrize(
    "text",
    [
        "note wait—no, it’s O’Brien’s…",
        "note ¿Quién va? ¡Él!",
        "note è l’ora dell’orco",
        "note 5 € or £4, 20°, ½",
        "1–40",
    ],
    ids=ascii,
)
def test_windows_punctuation_is_not_taken_for_letters(text):
    assert decode_text(text.encode("cp1252"), "script.txt") == text


def test_the_option_settles_it_with_no_warning(table):
    Path("party.csv").write_bytes("name,luck\nΝίκος,2\n".encode("cp1253"))
    table.given("new --system athkri")
    table.refuses("add --file party.csv --encoding utf-8", "Line 2 of party.csv is not utf-8")
    table.refuses("add --file party.csv --encoding hex", "is not an encoding")
    assert table.when("add --file party.csv --encoding windows-1253", "warnings") == []
    assert table.sheet("Νίκος", "stats.luck") == 2


def test_a_file_in_two_encodings_names_the_line(table):
    Path("party.csv").write_bytes("name\nIñaki\n".encode() + "José\n".encode("cp1252"))
    table.given("new --system athkri")
    table.refuses("add --file party.csv", "line 3")


@pytest.mark.parametrize("options", [(), ("--encoding", "windows-1251")])
def test_a_script_tells_of_a_guess_only(shell, options):
    Path("night.txt").write_bytes("new --system dice\nadd Иван\nroll Иван d6\n".encode("cp1251"))
    _, output, errors = shell("play", "night.txt", "--json", *options)
    assert json.loads(output.splitlines()[-1])["who"] == "Иван"
    assert ("--encoding" in errors) == (not options)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-8-sig"])
def test_a_pipe_is_read_as_a_file_is(encoding):
    assert list(piped_lines(io.BytesIO("add Věra\r\nadd Jiří Čeněk".encode(encoding)))) == [
        "add Věra",
        "add Jiří Čeněk",
    ]

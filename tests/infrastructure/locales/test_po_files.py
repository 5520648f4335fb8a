"""Reading a catalogue, and finding what is wrong in one."""

from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from rollbook.domain.kernel.messages import language_now, meaning, speaking, tr, trn
from rollbook.infrastructure.locales.extracting import template
from rollbook.infrastructure.locales.keeping import problems
from rollbook.infrastructure.locales.translations import Translations

HELLO = 'msgid "Hello, {name}."\nmsgstr "%s"\n'
ENTRIES = 'msgid "{count} entry"\nmsgid_plural "{count} entries"\n'


@pytest.fixture(scope="module")
def messages():
    return template()


def spoken(text):
    return speaking(Translations("eu", text if isinstance(text, bytes) else text.encode()))


def test_messages_are_found_in_python_and_in_templates_with_their_plurals_contexts_and_notes(messages):
    assert messages.get("This undoes {count} entry:").id[1] == "This undoes {count} entries:"
    assert any(file.endswith(".html") for file, _ in messages.get("{filled} of {size}").locations)
    assert "means yes" in messages.get("y yes", "typed at a prompt").auto_comments[0]


@pytest.mark.parametrize(
    "text",
    [
        'msgid "Hello, {name}."\nmsgstr "Kaixo, "\n    "{name}."\n',
        '\ufeffmsgid ""\r\n\t"Hello, {name}."\r\nmsgstr "Kaixo, {name}."  \r\n',
    ],
)
def test_a_file_is_read_however_an_editor_lays_it_out(text):
    with spoken(text):
        assert tr("Hello, {name}.", name="Ana") == "Kaixo, Ana."


@pytest.mark.parametrize(
    "damaged",
    [
        *(HELLO % text for text in ("", "{izena}", "{name", "}", "{}", "{0}", "{name.x}", "{name:d}", "{name!z}")),
        '#, fuzzy, python-brace-format\n#| msgid "Hi"\n' + HELLO % "Kaixo",
        '#~ msgid "Hello, {name}."\n#~ msgstr "Kaixo"\n',
        HELLO % "Kaixo" + "stray words\n",
        (HELLO % "Señor").encode("latin-1"),
        b"\0\xff" * 50,
        b"",
    ],
)
def test_a_damaged_translation_falls_back_to_english(damaged, capsys):
    with spoken(damaged):
        assert (tr("Hello, {name}.", name="Ana"), language_now()) == ("Hello, Ana.", "eu")
    assert capsys.readouterr() == ("", "")


def test_a_damaged_translation_spoils_no_other():
    with spoken('msgid "a"\nmsgstr "{"\n\n' + HELLO % "Kaixo, {name}."):
        assert tr("Hello, {name}.", name="Ana") == "Kaixo, Ana."


def test_a_word_is_translated_in_its_own_sense():
    with spoken('msgctxt "a door"\nmsgid "open"\nmsgstr "irekita"\n\nmsgid "open"\nmsgstr "ireki"\n'):
        assert [tr(meaning("a door", "open")), tr("open"), tr(meaning("a roll", "open"))] == [
            "irekita",
            "ireki",
            "open",
        ]
    assert tr(meaning("a door", "open")) == "open"


def test_a_thousand_has_no_comma_outside_english():
    with spoken('msgid "At most {limit:,}."\nmsgstr "{limit:,} gehienez."\n'):
        assert tr("At most {limit:,}.", limit=1000) == "1000 gehienez."


def test_plurals_follow_the_catalogues_own_rule():
    header = 'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);\\n"\n\n'
    with spoken(header + ENTRIES + 'msgstr[0] "one"\nmsgstr[1] "pair"\nmsgstr[2] "{count} many"\n'):
        assert [trn("{count} entry", "{count} entries", n) for n in (1, 2, 5)] == ["one", "pair", "5 many"]
    with spoken(ENTRIES + 'msgstr[0] "one"\n'):
        assert trn("{count} entry", "{count} entries", 2) == "2 entries"


@pytest.mark.parametrize(
    ("wanted", "found", "expected"),
    [
        (HELLO % "", HELLO % "Kaixo, {name}.", []),
        (HELLO % "", "", ["missing"]),
        ("", HELLO % "Kaixo, {name}.", ["obsolete"]),
        ("", '#~ msgid "a"\n#~ msgstr "b"\n', ["obsolete"]),
        (HELLO % "", HELLO % " ", ["empty"]),
        (HELLO % "", "#, fuzzy\n" + HELLO % "Kaixo, {name}.", ["fuzzy"]),
        (HELLO % "", HELLO % "Kaixo.", ["mismatched placeholder"]),
        (HELLO % "", HELLO % "{name} {izena}", ["mismatched placeholder"]),
        (HELLO % "", HELLO % "{name", ["stray brace"]),
        (ENTRIES + 'msgstr[0] ""\n', ENTRIES + 'msgstr[0] "bat"\nmsgstr[1] "{count}"\n', []),
        (ENTRIES + 'msgstr[0] ""\n', ENTRIES + 'msgstr[0] "bat"\nmsgstr[1] "asko"\n', ["mismatched placeholder"]),
        (ENTRIES + 'msgstr[0] ""\n', ENTRIES + 'msgstr[0] "bat"\n', ["empty"]),
        (ENTRIES + 'msgstr[0] ""\n', 'msgid "{count} entry"\nmsgstr "{count}"\n', ["missing"]),
    ],
)
def test_what_is_amiss_in_a_catalogue_is_found(wanted, found, expected):
    catalogue, messages = (read_po(BytesIO(text.encode()), locale="eu") for text in (found, wanted))
    assert [problem for _, problem in problems(catalogue, messages)] == expected

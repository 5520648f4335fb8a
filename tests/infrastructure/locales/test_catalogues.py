"""The shipped catalogues are whole. `python -m rollbook.infrastructure.locales` brings them up to date."""

import shutil
import subprocess
import sys
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import pytest

from rollbook.domain.kernel.messages import meaning
from rollbook.infrastructure.locales import catalogue_of, keeping
from rollbook.infrastructure.locales.extracting import template
from rollbook.infrastructure.locales.keeping import TRANSLATED, path_of, problems, read
from support.systems import skip_without


@pytest.fixture(scope="module")
def messages():
    return template()


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_empty_fuzzy_obsolete_or_mismatched(code, messages):
    assert list(problems(read(code), messages))[:20] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_each_catalogue_passes_msgfmt_and_is_read_as_gettext_reads_it(code):
    if not shutil.which("msgfmt"):
        skip_without("no msgfmt on PATH")
    compiled = subprocess.run(["msgfmt", "-c", "-o", "-", path_of(code)], capture_output=True, timeout=60)
    assert (compiled.returncode, compiled.stderr) == (0, b"")
    ours, theirs = catalogue_of(code), GNUTranslations(BytesIO(compiled.stdout))
    for message in filter(lambda each: each.id, read(code)):
        if message.pluralizable:
            found = [[each.ngettext(*message.id, count) for count in range(3)] for each in (ours, theirs)]
        else:
            key = meaning(message.context, message.id) if message.context else message.id
            found = [[each.gettext(key)] for each in (ours, theirs)]
        assert found[0] == [form.replace(":,}", "}") for form in found[1]]


def test_a_percent_sign_is_not_marked_as_a_format(monkeypatch):
    monkeypatch.setattr(keeping, "path_of", lambda code: Path(f"{code}.po"))
    catalogue = read("eu")
    catalogue.add("80% or more", "% 80 edo gehiago")
    keeping.write("eu", catalogue)
    assert "python-format" not in Path("eu.po").read_text("utf-8")


def test_english_does_not_import_babel():
    program = "import sys, rollbook; rollbook.open_book().run('new --system dice'); print('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"

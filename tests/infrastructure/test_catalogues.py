"""The shipped catalogues are whole. `python -m rollbook.infrastructure.locales` brings them up to date."""

import pytest

from rollbook.domain.messages import meaning
from rollbook.infrastructure.locales import catalogue_of
from rollbook.infrastructure.locales.extracting import template
from rollbook.infrastructure.locales.keeping import TRANSLATED, forms_of, problems, read


@pytest.fixture(scope="module")
def messages():
    return template()


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_empty_fuzzy_obsolete_or_mismatched(code, messages):
    assert list(problems(read(code), messages))[:20] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_rollbook_reads_each_translation_as_babel_does(code):
    ours = catalogue_of(code)
    for message in filter(lambda each: each.id, read(code)):
        if message.pluralizable:
            found = ours.ngettext(*message.id, 1)
        else:
            found = ours.gettext(meaning(message.context, message.id) if message.context else message.id)
        assert found == forms_of(message.string)[0].replace(":,}", "}")

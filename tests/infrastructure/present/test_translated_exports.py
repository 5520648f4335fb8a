import json
import re

import pytest

from rollbook.domain.kernel.messages import speaking

MARKUP = "<i>{entry}</i>"


class Marked:
    """Puts each message between marks that a page must escape, and remembers what it was asked."""

    def __init__(self):
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return f'«<"{message}»'

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture
def export(table, tmp_path):
    table.given(
        "new night --system athkri",
        "add Ana total=2",
        "check Ana vs 5 = 1 1 3",
        "roll 1d6/2 = 3",
        f"note {MARKUP}",
    )

    def written(name):
        table.run(f"export -o {tmp_path / name}")
        return (tmp_path / name).read_text("utf-8")

    return written


def test_a_page_follows_the_language_of_the_moment(export):
    before = export("before.html")
    with speaking(Marked()):
        translated = export("translated.html")
    assert "«&lt;&#34;drawn by hand»" in translated
    assert "«&lt;&#34;rounded down»" in translated
    assert '«<"' not in translated
    assert export("after.html") == before


def test_a_page_is_styled_by_codes_and_not_by_words(export):
    english = export("english.html")
    with speaking(Marked()):
        translated = export("translated.html")
    assert 'class="verdict special"' in english
    assert re.findall('class="[^"]*"', translated) == re.findall('class="[^"]*"', english)


def test_a_script_is_handed_translated_sentences_with_their_placeholders(export):
    with speaking(Marked()):
        page = export("page.html")
    sentences = json.loads(re.search("data-words='(.*?)'", page)[1])
    assert sentences["found"] == '«<"{found} of {total}»'


@pytest.mark.parametrize("name", ["page.html", "recap.md", "rolls.csv"])
def test_what_people_typed_is_never_looked_up_as_a_message(export, name):
    with speaking(catalogue := Marked()):
        export(name)
    assert "fumble" in catalogue.asked
    assert not catalogue.asked & {"Ana", "total", "night", MARKUP}

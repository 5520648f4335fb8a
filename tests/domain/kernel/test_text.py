from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.text import in_words, joined, reference, spans, worded
from rollbook.domain.kernel.value import json_data


def test_a_sentence_keeps_the_references_and_words_of_its_parts():
    text = tr("on entry {entry}: {text}", entry=reference(4), text="Ana " + worded("4dF", "4 Fate dice") + " 12")
    assert text == "on entry 4: Ana 4dF 12"
    assert in_words(text) == "on entry 4: Ana 4 Fate dice 12"
    assert [span for span in spans(text) if isinstance(span, int)] == [4]


def test_a_list_of_references_keeps_each():
    text = trn("entry {numbers}", "entries {numbers}", 3, numbers=listed(map(reference, [2, 3, 5])))
    assert (text, [span for span in spans(text) if isinstance(span, int)]) == ("entries 2, 3 and 5", [2, 3, 5])


def test_braces_that_somebody_typed_are_no_placeholder():
    assert in_words(tr("on entry {entry}: {text}", entry=reference(4), text="{entry} {")) == "on entry 4: {entry} {"


def test_empty_parts_are_not_joined():
    assert joined("; ", ["", "a", None, reference(2)]) == "a; 2"


def test_json_has_the_typed_form():
    assert json_data({"text": worded("Ks", "K♠")}) == {"text": "Ks"}

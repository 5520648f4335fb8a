"""Bringing the catalogues up to date with the sources, and finding what is wrong in one."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from rollbook.infrastructure.locales import LANGUAGES
from rollbook.infrastructure.locales.translations import forms_of, placeholders

TRANSLATED = [code for code in LANGUAGES if code != "en"]
_HEADING = "# Rollbook in {name}. The translations are model-written, and no speaker has reviewed them."


def path_of(code: str) -> Path:
    return Path(__file__).with_name(f"{code}.po")


def read(code: str) -> Catalog:
    if not path_of(code).exists():
        heading = _HEADING.format(name=LANGUAGES[code])
        return Catalog(
            code,
            header_comment=heading,
            project="Rollbook",
            version="0",
            msgid_bugs_address="none",
            last_translator="none",
            language_team="none",
            revision_date=datetime.now(UTC),
            fuzzy=False,
        )
    with path_of(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.obsolete.clear()
    return catalogue


def write(code: str, catalogue: Catalog) -> None:
    """With no line numbers and no wrapping, so that a change to one message changes one entry."""
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "80% or more" for one, and `msgfmt` would hold us to it.
    with path_of(code).open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)


def problems(catalogue: Catalog, template: Catalog) -> Iterator[tuple[str, str]]:
    """Each English message that is amiss, with how."""
    for wanted in filter(lambda message: message.id, template):
        found = catalogue.get(wanted.id, wanted.context)
        if found is None or forms_of(found.id) != forms_of(wanted.id):
            yield forms_of(wanted.id)[0], "missing"
        elif problem := problem_in(found, catalogue.num_plurals):
            yield forms_of(wanted.id)[0], problem
    for message in [*catalogue, *catalogue.obsolete.values()]:
        if message.id and template.get(message.id, message.context) is None:
            yield forms_of(message.id)[0], "obsolete"


def problem_in(message: Message, plurals: int) -> str | None:
    english, forms = forms_of(message.id), forms_of(message.string)
    if not all(form.strip() for form in forms):
        return "empty"
    if message.fuzzy:
        return "fuzzy"
    if len(forms) != (plurals if message.pluralizable else 1):
        return "wrong number of forms"
    allowed = placeholders("".join(english)) | ({"count"} if message.pluralizable else set())
    for at, form in enumerate(forms):
        # The first form of a plural may spell its number out.
        needed = placeholders(english[-1]) if at else placeholders(english[0]) - ({"count"} if english[1:] else set())
        try:
            if not needed <= placeholders(form) <= allowed:
                return "mismatched placeholder"
        except ValueError:
            return "stray brace"
    return None

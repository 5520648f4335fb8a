"""The translations in a `.po` file that are fit to show. Babel reads it as it is, so there is nothing to compile."""

from functools import cache
from gettext import c2py
from io import StringIO
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po

from rollbook.domain.kernel.messages import CONTEXT_END


class Translations:
    """A message stays in English if its translation is missing, empty or fuzzy, or could not be filled in."""

    def __init__(self, code: str, content: bytes) -> None:
        try:
            self._catalogue = read_po(StringIO(content.decode("utf-8-sig")), abort_invalid=True)
            self._form_for = c2py(self._catalogue.plural_expr)
        except (PoFileError, ValueError):
            self._catalogue, self._form_for = Catalog(), lambda count: 0
        self._catalogue.add("en", code)
        self._forms = cache(self._sound_forms)

    def gettext(self, message: str, /) -> str:
        forms = self._forms(message, message)
        return forms[0] if forms else message

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        forms, at = self._forms(one, f"{one}{many}{{count}}"), self._form_for(count)
        return forms[at] if at < len(forms) else one if count == 1 else many

    def _sound_forms(self, message: str, english: str) -> list[str]:
        """Numbers lose their thousands comma, since elsewhere 1,000 means one."""
        context, _, text = message.rpartition(CONTEXT_END)
        found = self._catalogue.get(text, context or None)
        forms = forms_of(found.string) if found and not found.fuzzy else []
        return [form.replace(":,}", "}") for form in forms] if all(_is_sound(form, english) for form in forms) else []


def forms_of(text: object) -> list[str]:
    return [str(form or "") for form in (text if isinstance(text, list | tuple) else [text])]


def placeholders(message: str) -> set[str]:
    """Each as it is written, but for English's thousands comma. Raises `ValueError` at a stray brace."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec and spec != "," else "")
        for _, name, spec, conversion in Formatter().parse(message)
        if name is not None
    }


def _is_sound(form: str, english: str) -> bool:
    try:
        return bool(form) and placeholders(form) <= placeholders(english)
    except ValueError:
        return False

"""Reading a `.po` file as it is, so that a mended message shows at once, with nothing to compile.

The file is only cut into entries. A message is unescaped and checked when it is first asked for.
"""

import re
from collections.abc import Callable
from string import Formatter

from rollbook.domain.messages import CONTEXT_END

_ENTRY = re.compile(
    r'(?m)^(#,.*fuzzy.*\n(?:#.*\n)*)?(?:msgctxt "(.*)"\n)?msgid "(.*)"\n(?:msgid_plural .*\n)?((?:msgstr.*\n)+)'
)
_FORM = re.compile(r'^msgstr(?:\[[0-9]\])? "((?:[^"\\\n]|\\.)*)"$', re.MULTILINE)
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"})
_UNESCAPED = {"n": "\n", "t": "\t"}


class PoCatalogue:
    """A message stays in English if its translation is missing, empty or fuzzy, or could not be filled in."""

    def __init__(self, code: str, content: bytes) -> None:
        text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace('"\n"', "")
        self._entries: dict[str, str] = {
            f"{context}{CONTEXT_END}{message}" if context else message: forms
            for fuzzy, context, message, forms in _ENTRY.findall(f"{text}\n")
            if not (fuzzy and message)
        }
        self._form_for = _plural_rule(self._entries.pop("", ""))
        self._found: dict[str, list[str]] = {"en": [code]}

    def gettext(self, message: str, /) -> str:
        forms = self._forms(message, message)
        return forms[0] if forms else message

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        forms, at = self._forms(one, f"{one}{many}{{count}}"), self._form_for(count)
        return forms[at] if at < len(forms) else one if count == 1 else many

    def _forms(self, message: str, english: str) -> list[str]:
        if message not in self._found:
            forms = [_unescaped(form) for form in _FORM.findall(self._entries.get(message.translate(_ESCAPES), ""))]
            self._found[message] = forms if all(_is_sound(form, english) for form in forms) else []
        return self._found[message]


def placeholders(message: str) -> set[str]:
    """Each as it is written, but for English's thousands comma. Raises `ValueError` at a stray brace."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec and spec != "," else "")
        for _, name, spec, conversion in Formatter().parse(message)
        if name is not None
    }


def _is_sound(form: str, english: str) -> bool:
    try:
        return bool(form) and "\ufffd" not in form and placeholders(form) <= placeholders(english)
    except ValueError:
        return False


def _unescaped(form: str) -> str:
    """Numbers lose their thousands comma too, since elsewhere 1,000 means one."""
    return re.sub(r"\\(.)", lambda found: _UNESCAPED.get(found[1], found[1]), form).replace(":,}", "}")


def _plural_rule(header: str) -> Callable[[int], int]:
    found = re.search(r"plural=([^;\\]*)", header)
    if found and found[1].strip("() ") != "n != 1":
        from gettext import c2py

        try:
            return c2py(found[1])
        except ValueError:
            pass
    return lambda count: int(count != 1)

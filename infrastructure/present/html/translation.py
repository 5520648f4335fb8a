"""Messages for templates and scripts. The catalogue is asked at each call, so a cached macro speaks any language."""

import re

from markupsafe import Markup, escape

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import as_text, in_words

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;"})


def unfilled(message: str) -> str:
    """A message translated, with its placeholders left for a script to fill."""
    placeholders = {found[1]: found[0] for found in _PLACEHOLDER.finditer(message)}
    return tr(message, **placeholders)


def html_tr(message: str, /, **arguments: object) -> Markup:
    """`tr` for an element or a double-quoted attribute. All is escaped but the arguments that are markup already."""
    text = unfilled(message).translate(_ENTITIES)
    return Markup(_PLACEHOLDER.sub(lambda found: escape(in_words(as_text(arguments.get(found[1], found[0])))), text))


def for_script(**messages: str) -> dict[str, str]:
    """What `say` in `words.js` looks its sentences up in."""
    return {key: unfilled(message) for key, message in messages.items()}

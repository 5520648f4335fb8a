"""The characters that the log cannot hold, since a terminal would act on them or UTF-8 cannot encode them."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal

_UNPRINTABLE = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def check_printable(*texts: str) -> None:
    """Tabs and newlines can be shown."""
    for text in texts:
        if not text.isprintable() and (found := _UNPRINTABLE.search(text)):
            raise Refusal(
                tr("That text holds a character that cannot be shown (U+{code:04X}). Remove it.", code=ord(found[0]))
            )


def without_unprintable(text: str) -> str:
    """For what another tool wrote, which nobody can be asked to mend."""
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)
